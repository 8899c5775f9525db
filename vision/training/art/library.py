"""All the artwork of one split, fetched and drawn once and then kept in the cache folder."""

import hashlib
import random
import re
import tomllib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from tqdm import tqdm

from dicekeeper.system.files import atomic_file
from dicekeeper.vision.dice import SYMBOLS, UNKNOWN
from dicekeeper.vision.training.art import fonts, icons, npm
from dicekeeper.vision.training.art.look_alikes import look_alikes
from dicekeeper.vision.training.art.tiles import Mask, Tile, is_plain

_CATALOGUE = Path(__file__).with_name("catalogue.toml")
_MOST_FROM_ONE_SET = {"sword": 30, "shield": 24, "bag": 12}
_MOST_COUSINS = 6
_BOLD = 90
"""The least mean ink of an icon that still shows at half its size."""


class _Icon(NamedTuple):
    tile: Tile
    name: str
    face: str


@dataclass(frozen=True)
class Library:
    tiles: Tile
    names: NDArray[np.str_]
    """`set:icon` for each tile."""
    faces: NDArray[np.str_]
    """What each tile should be read as."""
    digits: Mask
    """Typeface x digit x height x width."""
    prose: Mask
    """A line of text in each typeface."""

    @classmethod
    def load(cls, split: str, cache: Path) -> "Library":
        text = _CATALOGUE.read_text(encoding="utf-8")
        kept = cache / f"art-{split}-{hashlib.sha256(text.encode()).hexdigest()[:8]}.npz"
        if not kept.exists():
            catalogue = tomllib.loads(text)
            library = _build(catalogue[split], catalogue["symbols"], cache / "npm")
            with atomic_file(kept) as file:
                np.savez(file, **{each.name: getattr(library, each.name) for each in fields(cls)})
        with np.load(kept) as arrays:
            return cls(**arrays)

    def showing(self, face: str) -> NDArray[np.intp]:
        return np.flatnonzero(self.faces == face)


def _build(split: dict[str, Any], patterns: dict[str, Any], folder: Path) -> Library:
    npm.fetch([icons.PACKAGE, *map(fonts.package, split["fonts"])], folder)
    drawn, cousins = [], []
    sets = icons.icon_sets(split["symbol_sets"], folder)
    for icon_set in tqdm(sets, "Drawing icons", len(split["symbol_sets"]), disable=None):
        others = split["other_icons"].get(icon_set.name, 0)
        for face, name in _chosen(icon_set.names, patterns, others):
            if f"{icon_set.name}:{name}" not in patterns["misnamed"]:
                drawn.append(_Icon(icon_set.draw(name), f"{icon_set.name}:{name}", face))
        for face, name in _cousins(icon_set.names, split.get("cousins", {})):
            cousins.append(_Icon(icon_set.draw(name), f"{icon_set.name}:{name}", face))
    drawn += cousins
    if additions := split.get("additions"):
        known = {icon.name for icon in drawn}
        drawn += _unlike(drawn, _added(additions, patterns, known, folder))
        drawn += _unlike(drawn, _families(drawn, additions["look_alike_families"]))
    tiles, names, faces = zip(*drawn, strict=True)
    typefaces = [face for font in split["fonts"] for face in fonts.weights(font, folder)]
    digits, pick = [fonts.digit_set(face) for face in typefaces], random.Random(0)
    prose = [fonts.prose(face, pick) for face in typefaces]
    return Library(*map(np.array, (tiles, names, faces, digits, prose)))


def _added(
    additions: dict[str, Any], patterns: dict[str, Any], known: set[str], folder: Path
) -> Iterator[_Icon]:
    counts = additions["other_icons"]
    symbols = [(f, *name.split(":")) for f, names in additions["symbols"].items() for name in names]
    for icon_set in icons.icon_sets(sorted({*counts, *(each[1] for each in symbols)}), folder):
        others = [
            (face, name)
            for face, name in _chosen(icon_set.names, patterns, len(icon_set.names))
            if face == UNKNOWN
            and f"{icon_set.name}:{name}" not in known
            and not re.search("loot|money", name)
        ]
        named = [(face, name) for face, owner, name in symbols if owner == icon_set.name]
        for face, name in named + others[: counts.get(icon_set.name, 0)]:
            yield _Icon(icon_set.draw(name), f"{icon_set.name}:{name}", face)


def _families(drawn: list[_Icon], count: int) -> Iterator[_Icon]:
    tiles = [tile for tile, _, face in drawn if face == UNKNOWN and is_plain(tile)]
    bold, pick = [tile for tile in tiles if tile[..., 3].mean() > _BOLD], random.Random(0)
    for family in range(count):
        for member, tile in enumerate(look_alikes(family, bold, pick)):
            yield _Icon(tile, f"made:{family}-{member}", UNKNOWN)


def _unlike(known: list[_Icon], more: Iterable[_Icon]) -> list[_Icon]:
    """One drawing under two names would be two classes that nothing tells apart."""

    def outline(icon: _Icon) -> bytes:
        return (icon.tile[::3, ::3, 3] // 96).tobytes()

    seen, new = set(map(outline, known)), []
    for icon in more:
        if icon.tile.any() and outline(icon) not in seen:
            seen.add(outline(icon))
            new.append(icon)
    return new


def _cousins(names: list[str], patterns: dict[str, str]) -> Iterator[tuple[str, str]]:
    for face, pattern in patterns.items():
        fitting = [name for name in names if re.fullmatch(pattern, name)]
        for name in random.Random(0).sample(fitting, min(len(fitting), _MOST_COUSINS)):
            yield face, name


def _chosen(names: list[str], patterns: dict[str, Any], others: int) -> Iterator[tuple[str, str]]:
    style = re.compile(rf"-({patterns['styles']})(?=-|$)")
    subjects = {name: style.sub("", name) for name in names}
    pick = random.Random(0)
    for face in SYMBOLS:
        fitting = [name for name in names if re.fullmatch(patterns[face], subjects[name])]
        for name in pick.sample(fitting, min(len(fitting), _MOST_FROM_ONE_SET[face])):
            yield face, name
    one_per_subject = {subjects[name]: name for name in pick.sample(names, len(names))}
    unlike = [n for n in one_per_subject.values() if not re.search(patterns["not_unknown"], n)]
    for name in unlike[:others]:
        yield UNKNOWN, name
