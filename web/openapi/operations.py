"""The offered routes. A route that is not here, or on its own part's page, is internal."""

from dataclasses import dataclass, field

from web.openapi.schemas import GIVEN_DICE, PLAYER, VERSION
from web.openapi.shapes import OBJECT, TEXT, TRUTH, WHOLE, Schema, about, fields, list_of, named

JSON = "application/json"
GAME = named("Game")
DELETED = named("Deleted")
SEEN = fields("version", version=VERSION)


@dataclass(frozen=True)
class Operation:
    name: str
    route: str
    summary: str
    gives: Schema
    takes: Schema | None = None
    status: int = 200
    gives_type: str = JSON
    takes_types: tuple[str, ...] = (JSON,)
    query: Schema = field(default_factory=fields)


PLAY = (
    Operation("getDashboard", "GET /", "The current game, as a page", TEXT, gives_type="text/html"),
    Operation("getHealth", "GET /api/health", "The state of the devices", named("Health")),
    Operation("describeApi", "GET /api/openapi.json", "This description", OBJECT),
    Operation(
        "startGame", "POST /api/games", "Make a record the table's game", GAME, named("Record"), 201
    ),
    Operation("getGame", "GET /api/games/{id}", "A game as it stands", GAME),
    Operation("play", "POST /api/games/{id}/moves", "Play one move", GAME, named("Move")),
    Operation("undo", "POST /api/games/{id}/undo", "Take back the last tap or throw", GAME, SEEN),
    Operation("tap", "POST /api/games/{id}/taps/{name}", "Play a shared tap", GAME, SEEN),
    Operation("getRecord", "GET /api/games/{id}/record", "The game's record", named("Record")),
    Operation("rematch", "POST /api/games/{id}/rematch", "Start the same again", GAME, status=201),
    Operation(
        "playPhoto",
        "POST /api/games/{id}/photo",
        "Play a picture as the roll now awaited, if every die is sure",
        named("Photo"),
        takes={},
        takes_types=("application/octet-stream", "image/*"),
        query=fields(
            *("move", "box", "faces", "missed", "version"),
            player=PLAYER,
            move=about("Insists on this type of move.", TEXT),
            box=about("The face of the game box.", TEXT),
            faces=about(
                "The true faces, with commas, in the order of the `dice` that this picture gave "
                "before. They are played and learned. An empty one leaves its die out.",
                TEXT,
            ),
            missed=about("With `faces`: the faces of dice that were not found.", TEXT),
            version=VERSION,
        ),
    ),
    Operation(
        "playDice",
        "POST /api/games/{id}/rolls",
        "Play these dice as the roll now awaited",
        GAME,
        fields("version", player=PLAYER, dice=GIVEN_DICE, version=VERSION),
    ),
    Operation(
        "throwDice",
        "POST /api/games/{id}/throws",
        "Have the table throw the roll now awaited",
        GAME,
        fields(
            *("again", "version"),
            player=PLAYER,
            again=about("For a re-roll, the places of the dice to throw.", list_of(WHOLE)),
            version=VERSION,
        ),
    ),
    Operation(
        "correctRoll",
        "POST /api/games/{id}/steps/{step}/correction",
        "Change the roll that made a version, and play on from it",
        GAME,
        fields("rewind", dice=GIVEN_DICE, rewind=TRUTH),
    ),
    Operation(
        "followChanges",
        "GET /api/events",
        "The whole state on connecting, then each change",
        about("The `data` of each message is a `Change`, in JSON.", TEXT),
        gives_type="text/event-stream",
    ),
)

HISTORY = (
    Operation(
        "listGames",
        "GET /api/history",
        "The games played last, and the players' records",
        named("History"),
        query=fields("after", after=TEXT),
    ),
    Operation("exportGames", "GET /api/history.json", "Every game's record", named("Export")),
    Operation("exportResults", "GET /api/history.csv", "All results", TEXT, gives_type="text/csv"),
    Operation("exportLog", "GET /api/games/{id}/log.csv", "Its log", TEXT, gives_type="text/csv"),
    Operation("resumeGame", "POST /api/games/{id}/resume", "Make it the table's game", GAME),
    Operation("deleteGame", "DELETE /api/games/{id}", "Delete it and its pictures", DELETED),
    Operation("deletePictures", "DELETE /api/games/{id}/pictures", "Delete its pictures", DELETED),
    Operation("deleteAllPictures", "DELETE /api/pictures", "Delete all pictures", DELETED),
)

WEBHOOKS = (
    Operation(
        "listWebhooks",
        "GET /api/webhooks",
        "The webhooks, without their addresses",
        fields(webhooks=list_of(named("Webhook"))),
    ),
    Operation(
        "addWebhook", "POST /api/webhooks", "Add one", named("Webhook"), named("Subscription"), 201
    ),
    Operation("removeWebhook", "DELETE /api/webhooks/{id}", "Remove one", DELETED),
    Operation(
        "testWebhook",
        "POST /api/webhooks/{id}/test",
        "Send it a test",
        fields(queued=TRUTH),
        status=202,
    ),
)

BY_TAG = {"Play": PLAY, "History": HISTORY, "Webhooks": WEBHOOKS}
