"""One live table. Every move, wherever it comes from, is refereed, saved and announced here."""

import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from random import Random, SystemRandom
from secrets import token_hex
from typing import Self, TypeVar

from dicekeeper.system.threads import JobQueue, failure_listeners
from engine.moves import Move
from engine.record import Record, replay
from engine.rolls import Rolled
from engine.text import Text
from table.branch import Branch, opening
from table.changes import Cause, Change, Listener, Listeners
from table.correcting import corrected, past_roll
from table.devices import Device
from table.dice_sets.learner import Learner
from table.dice_sets.reading import Reading
from table.recent_photos import RecentPhotos
from table.refusals import NotFound
from table.seats import Seats
from table.settings import Settings
from table.sightings import Sighting
from table.signals import FAILURES, GAME, Signals
from table.snapshot import Snapshot
from table.steps import Source, Step
from table.store.database import Database
from table.store.games import Games
from table.store.pictures import Pictures, PictureSettings
from table.store.rule_data import RuleStore
from table.undoing import public_steps, taken_back

DeviceT = TypeVar("DeviceT", bound=Device)


class Table:
    """Safe to call from any thread. A `version` is the one that the caller judged by."""

    def __init__(self, folder: Path, chance: Random | None = None) -> None:
        self.folder = folder
        self.chance = chance or SystemRandom()
        self.settings = Settings(folder / "settings")
        self.signals = Signals()
        self.seats = Seats(self.settings, self.signals)
        self.learning = JobQueue("learning")
        """Saves what play teaches, in the order of the moves, so that no move waits for it."""
        self.reading = Reading(folder / "sets", self.settings, self.signals, self.learning)
        self.rule_data = RuleStore(folder, self.learning)
        room = self.settings.load(PictureSettings).megabytes * 2**20
        self.pictures = Pictures(folder / "pictures", room)
        self.recent_photos = RecentPhotos()
        self.devices: list[Device] = []
        self.last_change: Change | None = None
        self._listeners = Listeners()
        self._lock = threading.RLock()
        self.games = Games(Database(folder))
        self.learner = Learner(self.reading, self.games, self.pictures, self.signals)
        failure_listeners.append(self._announce_failure)
        try:
            self.current = self.games.current()
        except BaseException:
            self.close()
            raise
        self.reading.follow(self.current.game if self.current else None)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        with suppress(ValueError):  # It is closed already.
            failure_listeners.remove(self._announce_failure)
        self.signals.close()
        while self.devices:
            self.devices.pop().stop()
        self.learning.wait()
        self.learning.stop()
        self.games.database.close()

    def attach(self, device: DeviceT) -> DeviceT:
        self.devices.append(device)
        return device

    def device(self, kind: type[DeviceT]) -> DeviceT:
        for device in self.devices:
            if isinstance(device, kind):
                return device
        raise NotFound(Text("This table has no such device."))

    def listen(self, listener: Listener) -> Callable[[], None]:
        """Returns the way to stop. A listener runs under the table's lock, so it must not wait."""
        return self._listeners.add(listener)

    def snapshot(self, game_id: str) -> Snapshot:
        current = self.current
        return current if current and current.id == game_id else self.games.load(game_id)

    def log(self, game_id: str, limit: int = 50) -> list[Step]:
        """Newest first. Its events are public, but its moves may be secret."""
        return self.games.line(self.snapshot(game_id), limit=limit)

    def record(self, game_id: str) -> Record:
        snapshot = self.snapshot(game_id)
        steps = public_steps(self.games, snapshot)
        return Record.of(snapshot.game, (move for step in steps for move in step.moves))

    def start(self, record: Record) -> Snapshot:
        game = record.create_game()
        root = opening(game)
        snapshot = Snapshot(token_hex(6), 0, game, root, (0,) * len(game.players))
        branch = Branch(game, root, version=0)
        for move, outcome in replay(game, record.moves):
            branch.add(outcome.state, [move], outcome.events, Source.IMPORT)
            snapshot = snapshot.moved_to(branch.tip, {move.player})
        with self._lock:
            self.games.add(snapshot, [root, *branch.grown])
            return self._announce(Change(Cause.START, snapshot))

    def resume(self, game_id: str) -> Snapshot:
        with self._lock:
            snapshot = self.snapshot(game_id)
            self.games.make_current(game_id)
            return self._announce(Change(Cause.START, snapshot))

    def play(
        self, game_id: str, move: Move, *, version: int | None = None, source: Source = Source.HAND
    ) -> Snapshot:
        return self.play_together(game_id, [move], version=version, source=source)

    def play_together(
        self,
        game_id: str,
        moves: Sequence[Move],
        *,
        version: int | None = None,
        source: Source = Source.HAND,
    ) -> Snapshot:
        """All of the moves or none, as one step."""
        with self._lock:
            now = self.snapshot(game_id)
            for move in moves:
                now.check_fresh(version, move.player)
            branch = Branch(now.game, now.head, now.version)
            branch.play(moves, source, self.chance)
            return self._commit(Cause.MOVE, now, branch)

    def tap(self, game_id: str, name: str, *, version: int | None = None) -> Snapshot:
        """Plays one of the game's shared taps, such as "Fight!"."""
        with self._lock:
            now = self.snapshot(game_id)
            for tap in now.game.shared_taps(now.state):
                if tap.name == name:
                    return self.play_together(game_id, tap.moves, version=version)
            raise now.stale()

    def roll(
        self,
        game_id: str,
        player: int,
        dice: Sequence[Rolled],
        *,
        version: int | None = None,
        source: Source = Source.HAND,
        sighting: Sighting | None = None,
    ) -> Snapshot:
        """Plays dice as the roll that the game awaits from this player.

        The game's dice set learns each die of the sighting that was unsure or is played otherwise.
        """
        with self._lock:
            now = self.snapshot(game_id)
            now.check_fresh(version, player)
            expected = now.awaited_roll(player)
            move = now.game.roll_move(now.state, expected, dice)
            evidence, jpeg = sighting.as_evidence(expected, dice) if sighting else (None, b"")
            branch = Branch(now.game, now.head, now.version)
            branch.play([move], source, self.chance, evidence)
            if evidence:
                self.pictures.add(evidence.picture, jpeg)
            after = self._commit(Cause.MOVE, now, branch)
            if sighting:
                seen = sighting.in_order(expected.order(dice))
                self.learner.saw(after, sighting.image, [die.box if die else None for die in seen])
            return after

    def undo(self, game_id: str, *, version: int | None = None) -> Snapshot:
        with self._lock:
            now = self.snapshot(game_id)
            if version not in (None, now.version):
                raise now.stale()
            after = self._commit(Cause.UNDO, now, taken_back(self.games, now))
        # Once an undo is acknowledged, not even a power cut may bring back what the move taught.
        self.learning.wait()
        return after

    def correct(
        self, game_id: str, step: int, dice: Sequence[Rolled], *, rewind: bool = False
    ) -> Snapshot:
        """Changes the dice of an earlier roll. Raises `Conflict` if a later move cannot stand."""
        with self._lock:
            now = self.snapshot(game_id)
            roll = past_roll(self.games, now, step)
            after = self._commit(Cause.CORRECTION, now, corrected(now, roll, dice, rewind=rewind))
        self.learning.wait()
        return after

    def _commit(self, cause: Cause, before: Snapshot, branch: Branch) -> Snapshot:
        undone = before.step if cause is Cause.UNDO else None
        step = undone or branch.tip.step
        touched = step.players if step.moves else range(len(before.game.players))
        after = before.moved_to(branch.tip, touched)
        self.games.save(after, branch.grown, undone)
        if cause is not Cause.MOVE:
            self.learner.went_back(before, after)
        if self.current is None or self.current.id != after.id:
            return after
        self.rule_data.learn_from(before, after)
        if undone:
            return self._announce(Change(cause, after, undone=(undone,)))
        return self._announce(Change(cause, after, step.events, source=step.source))

    def _announce(self, change: Change) -> Snapshot:
        self.current, self.last_change = change.snapshot, change
        if change.cause is Cause.START:
            self.reading.follow(change.snapshot.game)
        self._listeners.tell(change)
        self.signals.send(GAME)
        return change.snapshot

    def _announce_failure(self) -> None:
        self.signals.send(FAILURES)
