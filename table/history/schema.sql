-- Sums over the games, kept so that no page has to read them all. They hold nothing of their own:
-- a release that wants them otherwise drops them, and they are made again from the games.

CREATE VIEW results AS
SELECT
    games.id,
    json_extract(setup, '$.game') AS game,
    player.value AS name,
    player.key IN (SELECT value FROM json_each(winners)) AND json_array_length(winners) = 1 AS won,
    player.key IN (SELECT value FROM json_each(winners)) AND json_array_length(winners) > 1 AS drawn
FROM games, json_each(setup, '$.players') AS player
WHERE winners IS NOT NULL;

CREATE TABLE standings (
    game   TEXT NOT NULL,
    name   TEXT NOT NULL COLLATE NOCASE,
    played INTEGER NOT NULL,
    won    INTEGER NOT NULL,
    drawn  INTEGER NOT NULL,
    PRIMARY KEY (game, name)
);
CREATE INDEX standings_by_games ON standings (played);

-- Inserting here adds to a player's standing, or takes from it.
CREATE VIEW standing_changes AS SELECT * FROM standings WHERE false;
CREATE TRIGGER change_standing INSTEAD OF INSERT ON standing_changes BEGIN
    INSERT INTO standings VALUES (NEW.game, NEW.name, NEW.played, NEW.won, NEW.drawn)
    ON CONFLICT (game, name) DO UPDATE
    SET played = played + NEW.played, won = won + NEW.won, drawn = drawn + NEW.drawn;
    DELETE FROM standings WHERE game = NEW.game AND name = NEW.name AND played = 0;
END;

INSERT INTO standing_changes SELECT game, name, 1, won, drawn FROM results;

CREATE TRIGGER count_result AFTER UPDATE OF winners ON games WHEN OLD.winners IS NOT NEW.winners
BEGIN
    INSERT INTO standing_changes SELECT game, name, 1, won, drawn FROM results WHERE id = NEW.id;
END;

CREATE TRIGGER undo_result BEFORE UPDATE OF winners ON games WHEN OLD.winners IS NOT NEW.winners
BEGIN
    INSERT INTO standing_changes SELECT game, name, -1, -won, -drawn FROM results WHERE id = OLD.id;
END;

CREATE TRIGGER forget_result BEFORE DELETE ON games BEGIN
    INSERT INTO standing_changes SELECT game, name, -1, -won, -drawn FROM results WHERE id = OLD.id;
END;

-- The fresh throws of each game, as they stood at one version of it.
CREATE TABLE throw_counts (
    game    TEXT PRIMARY KEY REFERENCES games ON DELETE CASCADE,
    version INTEGER NOT NULL,
    counts  TEXT NOT NULL
);
