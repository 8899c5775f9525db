"""Icons out of Iconify's package, as tiles."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import cv2
import numpy as np
import resvg_py

from dicekeeper.vision.training.art import npm
from dicekeeper.vision.training.art.tiles import Tile, fitted

PACKAGE = "@iconify/json@2.2.562"
_DRAWN_AT = 96


@dataclass(frozen=True)
class IconSet:
    data: dict[str, Any]

    @property
    def name(self) -> str:
        return str(self.data["prefix"])

    @property
    def names(self) -> list[str]:
        return sorted(name for name, icon in self.data["icons"].items() if not icon.get("hidden"))

    def draw(self, name: str) -> Tile:
        icon = {"left": 0, "top": 0, "width": 16, "height": 16} | self.data
        icon |= self.data["icons"][name]
        svg = (
            '<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" '
            'width="{side}" height="{side}" color="#fff" viewBox="{left} {top} {width} {height}">'
            "{body}</svg>"
        ).format(side=_DRAWN_AT, **icon)
        png = bytes(resvg_py.svg_to_bytes(svg_string=svg, skip_system_fonts=True))
        straight = np.asarray(cv2.imdecode(np.frombuffer(png, np.uint8), cv2.IMREAD_UNCHANGED))
        return fitted(np.asarray(cv2.cvtColor(straight, cv2.COLOR_RGBA2mRGBA), np.uint8))


def icon_sets(names: Sequence[str], folder: Path) -> Iterator[IconSet]:
    for file in npm.files(PACKAGE, [f"json/{name}.json" for name in names], folder):
        yield IconSet(json.loads(file))
