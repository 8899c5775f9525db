"""All the artwork of one split, fetched and drawn once and then kept in the cache folder."""

import hashlib
import random
import re
import tomllib
from collections.abc import Iterator
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from tqdm import tqdm

from vision.dice import SYMBOLS, UNKNOWN
from vision.training.art import fonts, icons, npm
from vision.training.art.tiles import Mask, Tile

_CATALOGUE = Path(__file__).with_name("catalogue.toml")
_MOST_FROM_ONE_SET = {"sword": 30, "shield": 24, "bag": 12}
_MOST_COUSINS = 6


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
            partial = kept.with_suffix(".partial.npz")
            np.savez(partial, **{field.name: getattr(library, field.name) for field in fields(cls)})
            partial.replace(kept)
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
                drawn.append((icon_set.draw(name), f"{icon_set.name}:{name}", face))
        for face, name in _cousins(icon_set.names, split.get("cousins", {})):
            cousins.append((icon_set.draw(name), f"{icon_set.name}:{name}", face))
    # An icon's place is its class in a checkpoint, so cousins come last and shift no other.
    tiles, names, faces = zip(*drawn, *cousins, strict=True)
    typefaces = [face for font in split["fonts"] for face in fonts.weights(font, folder)]
    digits, pick = [fonts.digit_set(face) for face in typefaces], random.Random(0)
    prose = [fonts.prose(face, pick) for face in typefaces]
    return Library(*map(np.array, (tiles, names, faces, digits, prose)))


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
