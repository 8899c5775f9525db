"""What live play keeps over a restart: open throws, whose dice lie where, and what was played."""

import logging
import operator
from collections.abc import Sequence
from dataclasses import fields, replace
from functools import lru_cache
from typing import Any, Literal, Self

import numpy as np
from pydantic import BaseModel, ConfigDict

from dicekeeper.engine.refusals import Refusal
from dicekeeper.system.files import write_atomically
from dicekeeper.table.camera.scoring.proposals import Counted
from dicekeeper.table.camera.scoring.throws import Landing, Played, Throw
from dicekeeper.table.camera.scoring.zone_state import Restarted, ZoneState
from dicekeeper.table.camera.zones import Zone
from dicekeeper.table.game.corrections import past_roll
from dicekeeper.table.game.snapshot import Snapshot
from dicekeeper.table.table import Table
from dicekeeper.vision.dice import Box, Die, Guess, Lean
from dicekeeper.vision.frames import Frame
from dicekeeper.vision.pictures import BadPicture, decode_picture, encode_jpeg
from dicekeeper.vision.settling import DieAtRest, Doubt, Origin

FILE = "camera-play.json"

log = logging.getLogger(__name__)


class _Stored(BaseModel):
    model_config = ConfigDict(defer_build=True, ser_json_bytes="base64", val_json_bytes="base64")


class _Die(_Stored):
    identity: int
    origin: Origin
    box: Box
    kind: str
    face: str
    colour: str
    confidence: float
    sure: bool
    guesses: tuple[Guess, ...]
    cocked: bool
    die_chance: float
    lean: Lean | None
    appearance: list[float] | None

    @classmethod
    def of(cls, lying: DieAtRest) -> Self:
        die: dict[str, Any] = {each.name: getattr(lying.die, each.name) for each in fields(Die)}
        wanted = not lying.die.sure and lying.die.appearance is not None
        die["appearance"] = die["appearance"].tolist() if wanted else None
        return cls(identity=lying.identity, origin=lying.origin, **die)

    def lying(self) -> DieAtRest:
        die = {name: value for name, value in self if name not in ("identity", "origin")}
        die["appearance"] = self.appearance and np.array(self.appearance, np.float32)
        return DieAtRest(Die(**die), self.identity, self.origin)


class _Throw(_Stored):
    jpeg: bytes
    photo: bool
    dice: list[_Die]
    landings: tuple[Landing, ...]
    unread: tuple[Box, ...]
    number: int
    doubt: Doubt | None
    unasked: bool
    told: dict[int, str | None]
    set_apart: frozenset[int]
    confirmed: bool
    thrower: int | None
    amends: int | None

    @classmethod
    def of(cls, throw: Throw) -> Self:
        values: dict[str, Any] = {name: getattr(throw, name, None) for name in cls.model_fields}
        values["jpeg"], values["photo"] = _jpeg(throw.frame), throw.frame.photo
        values["dice"] = [_Die.of(each) for each in throw.dice]
        values["amends"] = throw.amends and throw.amends.step
        return cls(**values)

    def throw(self, table: Table, game: Snapshot) -> Throw:
        values = dict(self)
        frame = Frame(decode_picture(values.pop("jpeg"), FILE), 0, values.pop("photo"))
        values["dice"] = tuple(each.lying() for each in self.dice)
        if step := self.amends:
            values["amends"] = Played(step, past_roll(table.games, game, step).expected)
        return Throw(frame, **values)


class _Zone(_Stored):
    players: tuple[int, ...]
    lying: list[_Die]
    throw: _Throw | None
    held: dict[int, _Throw]
    rolls: dict[int, dict[int, Counted]]
    stock: frozenset[int]


class _Play(_Stored):
    format: Literal[1] = 1
    game: str | None = None
    version: int = 0
    zones: list[_Zone] = []
    photos: dict[str, set[str]] = {}
    """For each folder, those that have been played."""
    videos: dict[str, float] = {}
    """For each video, the second up to which this game has seen it."""


class PlayStore:
    """A file that cannot be read or written costs an open question at most, and stops no game."""

    def __init__(self, table: Table) -> None:
        self._table, self._path = table, table.folder / FILE
        self._saved: list[object] = []
        try:
            self._play = _Play.model_validate_json(self._path.read_bytes())
        except FileNotFoundError:
            self._play = _Play()
        except (OSError, ValueError):
            log.warning("%s cannot be read, so the camera starts afresh.", self._path)
            self._play = _Play()

    def photos_played(self, folder: str) -> set[str]:
        """Whatever is added to it is saved with the zones."""
        return self._play.photos.setdefault(folder, set())

    def second_of(self, video: str, game: Snapshot | None) -> float:
        return self._play.videos.get(video, 0) if game and game.id == self._play.game else 0

    def note_second(self, video: str, second: float) -> None:
        self._play.videos[video] = second

    def zones(self, zones: Sequence[Zone], game: Snapshot | None) -> list[ZoneState]:
        """As they were left in this game. Each goes to the zone that now has its players."""
        states = [ZoneState(zone) for zone in zones]
        if game is None or game.id != self._play.game:
            photos, self._play = self._play.photos, _Play(game=game.id if game else None)
            # The constructor would copy the sets, which a folder goes on adding to.
            self._play.photos = photos
            return states
        try:
            for stored in self._play.zones:
                homes = (n for n, z in enumerate(zones) if set(z.players) & set(stored.players))
                if (home := next(homes, None)) is not None:
                    states[home] = self._restored(states[home], stored, game)
        except (BadPicture, Refusal):
            log.warning("%s does not fit the game, so the camera starts afresh.", self._path)
        return [state.after(Restarted()) for state in states]

    def save(self, zones: Sequence[ZoneState], game: Snapshot | None) -> None:
        """Only if anything has changed."""
        parts: list[object] = [part for z in zones for part in (z.lying, z.throw, z.held, z.rolls)]
        same = len(parts) == len(self._saved) and all(map(operator.is_, parts, self._saved))
        if same or game is None:
            return
        self._saved, self._play.version = parts, game.version
        self._play.zones = [_stored(state) for state in zones]
        try:
            write_atomically(self._path, self._play.model_dump_json().encode())
        except OSError as error:
            log.warning("%s cannot be written: %s.", self._path, error.strerror)

    def _restored(self, state: ZoneState, stored: _Zone, game: Snapshot) -> ZoneState:
        table, version = self._table, self._play.version
        since = [step for step in table.log(game.id) if step.number > version and step.dice]
        # The program may have stopped between a move and the saving of this file.
        rolled = {player for step in since for player in step.players}
        throw = None
        if stored.throw and rolled.isdisjoint(stored.players):
            throw = stored.throw.throw(table, game)
            if any(game.asked_since[player] > version for player in stored.players):
                throw = throw.reopened(throw.doubt or Doubt.EARLY)
        held = {p: each.throw(table, game) for p, each in stored.held.items() if p not in rolled}
        return replace(
            state,
            lying=(*state.lying, *(each.lying() for each in stored.lying)),
            throw=state.throw or throw,
            held={**state.held, **held},
            rolls={**state.rolls, **{p: d for p, d in stored.rolls.items() if p not in rolled}},
            stock=state.stock | stored.stock,
        )


def _stored(state: ZoneState) -> _Zone:
    return _Zone(
        players=state.zone.players,
        lying=[_Die.of(each) for each in state.lying],
        throw=_Throw.of(state.throw) if state.throw else None,
        held={player: _Throw.of(throw) for player, throw in state.held.items()},
        rolls={player: dict(dice) for player, dice in state.rolls.items()},
        stock=state.stock,
    )


@lru_cache(maxsize=2)
def _jpeg(frame: Frame) -> bytes:
    return encode_jpeg(frame.image, quality=92)
