"""What the routes take and give. Each game's moves are described by the game itself."""

from engine.catalogue import all_games
from engine.record import MAX_MOVES, MAX_NAME_LENGTH
from table.changes import Cause
from table.game.steps import Source
from table.webhooks import Topic
from table.webhooks.notices import TEST
from web.openapi.shapes import (
    MOMENT,
    OBJECT,
    TEXT,
    TRUTH,
    WHOLE,
    Schema,
    about,
    fields,
    list_of,
    named,
    one_of,
    or_null,
)

PLAYER = about("Players count from 0.", WHOLE)
VERSION = about("The version that the sender saw. A stale one is refused with 409.", WHOLE)
WINNERS = about("Null until the end. Several for a draw, none for a loss.", or_null(list_of(WHOLE)))
KIND = about("d4, d6, d8, d10, d12, d20, d30, or d00 for a tens die.", TEXT)
SHOWN = about("A number, 00 to 90 on a tens die, a symbol, or `blank`.", TEXT)
FACE: Schema = {"type": ["string", "integer"]}
GIVEN_DICE = list_of({"anyOf": [FACE, fields("kind", "large", face=FACE, kind=KIND, large=TRUTH)]})


def all_schemas() -> dict[str, Schema]:
    return {**_play(), **_history(), **_webhooks(), **_moves()}


def _play() -> dict[str, Schema]:
    game = {"id": TEXT, "version": WHOLE, "state": named("State")}
    names = one_of(each.name for each in all_games())
    return {
        "Error": fields(error=fields(code=TEXT, message=TEXT)),
        "Health": fields(
            status=TEXT, game=or_null(TEXT), camera=fields(state=TEXT), leds=fields(state=TEXT)
        ),
        "Game": fields(**game),
        "State": about(
            "Each game adds fields of its own.",
            fields(
                game=names,
                players=list_of(fields(name=TEXT)),
                waiting=list_of(fields(player=PLAYER, moves=list_of(TEXT))),
                winners=WINNERS,
            ),
        ),
        "Record": fields(
            *("format", "players", "options", "rules_version", "rules", "moves"),
            format=WHOLE,
            game=names,
            players=list_of({**TEXT, "minLength": 1, "maxLength": MAX_NAME_LENGTH}),
            options=or_null(OBJECT),
            rules_version=or_null(WHOLE),
            rules=or_null(OBJECT),
            moves={**list_of(named("Move")), "maxItems": MAX_MOVES},
        ),
        "Die": fields(face=SHOWN, kind=KIND, large=TRUTH),
        "Photo": fields(
            **game,
            applied=TRUTH,
            reason=about("Why it was not played.", or_null(TEXT)),
            question=about("The dashboard's dialog that asks about it.", or_null(TEXT)),
            faces=about("From left to right. Null for an unsure die.", list_of(or_null(TEXT))),
            dice=list_of(
                fields(
                    box=about("Left, top, right and bottom, in pixels.", list_of(WHOLE)),
                    kind=KIND,
                    face=SHOWN,
                    colour=TEXT,
                    confidence={"type": "number"},
                    sure=TRUTH,
                    cocked=about("It leans on something, and is never sure.", TRUTH),
                )
            ),
        ),
        "Change": fields(
            **{name: or_null(schema) for name, schema in game.items()},
            cause=one_of(("connect", *Cause)),
            events=list_of(
                fields(
                    kind=TEXT,
                    text=TEXT,
                    player=or_null(PLAYER),
                    dice=list_of(named("Die")),
                    figures=OBJECT,
                    ruling=or_null(TEXT),
                )
            ),
        ),
    }


def _history() -> dict[str, Schema]:
    summary = {
        "id": TEXT,
        "game": TEXT,
        "players": list_of(TEXT),
        "winners": WINNERS,
        "started": MOMENT,
        "played": MOMENT,
        "moves": WHOLE,
    }
    return {
        "History": fields(
            games=list_of(fields(**summary)),
            next=about("Pass it as `after` for older games.", or_null(TEXT)),
            standings=list_of(fields(game=TEXT, name=TEXT, played=WHOLE, won=WHOLE, drawn=WHOLE)),
        ),
        "Export": fields(format=WHOLE, games=list_of(fields(**summary, record=named("Record")))),
        "Deleted": fields(deleted=WHOLE),
    }


def _webhooks() -> dict[str, Schema]:
    topics = list_of(one_of(Topic))
    return {
        "Subscription": fields("events", url=TEXT, events=topics),
        "Webhook": fields(
            id=TEXT, host=TEXT, events=topics, delivered=WHOLE, failed=WHOLE, trouble=or_null(TEXT)
        ),
        "Notice": fields(
            id=about("The same in every attempt to deliver it.", TEXT),
            event=one_of((*Topic, TEST)),
            time=MOMENT,
            text=TEXT,
            player=or_null(PLAYER),
            name=or_null(TEXT),
            dice=list_of(named("Die")),
            figures=OBJECT,
            source=or_null(one_of(Source)),
            game=or_null(named("Game")),
        ),
    }


def _moves() -> dict[str, Schema]:
    moves: dict[str, Schema] = {}
    parts: dict[str, Schema] = {}
    for game in all_games():
        for kind in game.move_types:
            schema = kind.model_json_schema(ref_template=named(f"{game.name}.{{model}}")["$ref"])
            parts |= {f"{game.name}.{name}": part for name, part in schema.pop("$defs", {}).items()}
            schema["required"] = ["type", *schema["required"]]
            schema["properties"]["version"] = VERSION
            moves[f"{game.name}.move.{kind.model_fields['type'].default}"] = schema
    return {"Move": {"anyOf": [named(name) for name in moves]}, **moves, **parts}
