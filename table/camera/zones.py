"""Who throws where."""

import itertools
import math
from collections.abc import Sequence
from dataclasses import dataclass

from dicekeeper.engine.game import AnyGame
from dicekeeper.table.camera.settings import CameraSettings, Edges, Layout
from dicekeeper.vision.dice import Box
from dicekeeper.vision.settling import WHOLE_PICTURE, Area
from dicekeeper.vision.sources import Kind

USUAL_PLAYERS = 2


@dataclass(frozen=True)
class Zone:
    area: Area
    players: tuple[int, ...]
    """Several for a shared tray, and none for whatever lies outside all zones."""


def preset_areas(players: int, *, upright: bool = False) -> tuple[Area, ...]:
    """Side by side, and from four players on in two rows that run clockwise round the table."""
    far = players if players < 4 else math.ceil(players / 2)
    near, middle = players - far, 1 if players < 4 else 0.5
    areas = [Area(n / far, 0, (n + 1) / far, middle) for n in range(far)]
    areas += [Area(n / near, middle, (n + 1) / near, 1) for n in reversed(range(near))]
    if upright:
        return tuple(Area(top, left, bottom, right) for left, top, right, bottom in areas)
    return tuple(areas)


def areas_for(players: int, settings: CameraSettings, *, upright: bool) -> tuple[Area, ...]:
    saved = next((zones for zones in settings.zones if len(zones) == players), None)
    return tuple(Area(*zone) for zone in saved) if saved else preset_areas(players, upright=upright)


def zones_for(
    game: AnyGame | None, settings: CameraSettings, kind: Kind, *, upright: bool
) -> tuple[Zone, ...]:
    seats = tuple(range(len(game.players) if game else USUAL_PLAYERS))
    if kind is Kind.PRACTICE and settings.layout is Layout.TRAY:
        # Its players all throw at once, so each gets a part of the tray.
        areas = tuple(_within(Area(*settings.tray), each) for each in preset_areas(len(seats)))
    elif kind is not Kind.PRACTICE and _shares_a_tray(game, len(seats), settings, kind):
        return _with_outside((Zone(Area(*settings.tray), seats),))
    else:
        areas = areas_for(len(seats), settings, upright=upright)
    return _with_outside(tuple(Zone(areas[seat], (seat,)) for seat in seats))


def overlap(areas: Sequence[Edges]) -> bool:
    """By more than a slip of the finger."""
    pairs = itertools.combinations((Box(*area) for area in areas), 2)
    return any(a.shared_area(b) > 0.03 * min(a.area, b.area) for a, b in pairs)


def _shares_a_tray(game: AnyGame | None, seats: int, settings: CameraSettings, kind: Kind) -> bool:
    if settings.layout is not Layout.AUTO:
        return settings.layout is Layout.TRAY
    drawn = any(len(zones) == seats for zones in settings.zones)
    if drawn and (seats == 1 or kind.recorded):
        return False
    return kind.recorded or (game is not None and len(game.expected_rolls(game.start())) < 2)


def _within(whole: Area, part: Area) -> Area:
    box = Box(*whole)
    across = (box.left + box.width * share for share in (part.left, part.right))
    down = (box.top + box.height * share for share in (part.top, part.bottom))
    (left, right), (top, bottom) = across, down
    return Area(left, top, right, bottom)


def _with_outside(zones: tuple[Zone, ...]) -> tuple[Zone, ...]:
    """A die that rolls out of its zone is still seen."""
    areas = [zone.area for zone in zones]
    tilings = (preset_areas(len(areas)), preset_areas(len(areas), upright=True))
    return zones if tuple(areas) in tilings else (*zones, Zone(WHOLE_PICTURE, ()))
