"""Draws one die with OpenGL. No graphics card is needed: Mesa's software driver will do."""

import math
import os
import sys
from dataclasses import dataclass
from pathlib import Path
from random import Random
from typing import Any

import cv2
import moderngl
import numpy as np

from dicekeeper.vision.training.art.tiles import Tile, is_plain
from dicekeeper.vision.training.render import textures
from dicekeeper.vision.training.render.dice.designs import Design
from dicekeeper.vision.training.render.dice.materials import Material
from dicekeeper.vision.training.render.dice.solids import Vectors, mesh, solid
from dicekeeper.vision.training.render.sprite import Sprite

SPRITE = 96
_FILL = 0.94
# Sharpness and corner ball, from casino-sharp to tumbled.
_CUBES = [(90, 2), (40, 2), (22, 2), (14, 2), (9, 2), (40, 0.82), (25, 0.8), (18, 0.85), (30, 0.77)]
_OTHERS = [(160, 2), (70, 2), (70, 0.95), (40, 2)]
_TUMBLED = [(26, 0.9), (18, 2), (30, 0.88)]
_D4S = [(60, 2), (20, 2), (12, 2), (25, 0.85)]


class NoOpenGL(OSError):
    """The message says what to install."""


@dataclass(frozen=True)
class View:
    tilt: float
    """Degrees off vertical."""
    spin: float
    """Of the die on the table, in degrees."""
    distance: float = 30.0
    """In radii of the die."""
    one_lamp: bool = False
    """In a dark room, where the sides that it misses are black."""


class DieRenderer:
    def __init__(self, random: Random, icons: Tile) -> None:
        # A sprite is too small to be worth sharing out between threads.
        os.environ.setdefault("LP_NUM_THREADS", "0")
        backend: dict[str, Any] = {"backend": "egl"} if sys.platform == "linux" else {}
        try:
            self._gl: Any = moderngl.create_context(standalone=True, **backend)
        except Exception as error:  # moderngl raises nothing more specific.
            raise NoOpenGL(
                f"Rendering needs OpenGL 3.3 ({error}). On Debian: libegl1 libgl1-mesa-dri."
            ) from error
        self._random, self._icons = random, icons
        self._meshes: dict[tuple[str, float, float], tuple[Any, Vectors]] = {}
        self._atlases: dict[tuple[int, ...], Any] = {}
        self._program: Any = self._gl.program(_shader("die.vert"), _shader("die.frag"))
        noise = np.dstack([textures.noise(128, cells, random) for cells in (6, 8, 7, 64)])
        self._gl.texture((128, 128), 4, noise.tobytes()).use(1)
        self._filigree = self._gl.texture((textures.FILIGREE, textures.FILIGREE), 1)
        self._filigree.use(2)
        self._set(tiles=0, noise=1, filigree=2)
        targets = [self._gl.texture((SPRITE, SPRITE), channels) for channels in (4, 2)]
        self._frame = self._gl.framebuffer(targets)
        self._frame.use()
        self._gl.enable(moderngl.CULL_FACE)
        self._gl.front_face = "cw"

    def render(self, design: Design, material: Material, view: View) -> Sprite:
        with self._gl:
            shape, points = self._mesh(design)
            outline = self._aim(design.kind, points, view)
            self._dress(design, material)
            self._light(view)
            self._frame.clear()
            shape.render()
            pixels = self._frame.read(components=4)
            marks = self._frame.read(components=2, attachment=1)
        return Sprite(
            np.frombuffer(pixels, np.uint8).reshape(SPRITE, SPRITE, 4),
            outline,
            design.print,
            design.kind,
            design.icon,
            np.frombuffer(marks, np.uint8).reshape(SPRITE, SPRITE, 2),
            view.tilt,
            upright=view.tilt > {"d6": 33, "d4": 33, "d8": 26}.get(design.kind, 22),
        )

    def _mesh(self, design: Design) -> tuple[Any, Vectors]:
        others = _TUMBLED if design.tumbled else _OTHERS
        edges = self._random.choice({"d6": _CUBES, "d4": _D4S}.get(design.kind, others))
        key = (design.kind, *edges)
        if key not in self._meshes:
            vertices, triangles = mesh(*key)
            names = "position", "normal", "tangent", "place", "face"
            content = [(self._gl.buffer(vertices), "3f 3f 3f 2f 1f", *names)]
            shape = self._gl.vertex_array(self._program, content, self._gl.buffer(triangles))
            self._meshes[key] = shape, np.unique(vertices[:, :3].round(3), axis=0).astype(float)
        return self._meshes[key]

    def _aim(self, kind: str, points: Vectors, view: View) -> np.ndarray:
        """Fits the die into the sprite, and gives its outline there."""
        resting = solid(kind).resting
        to_camera = _about_x(-view.tilt) @ _about_z(view.spin) @ resting
        seen = points @ to_camera.T
        distance = view.distance * abs(seen).max()
        flat = (seen[:, :2] / (1 - seen[:, 2:] / distance)).astype(np.float32)
        hull = cv2.convexHull(flat)[:, 0]
        low, high = hull.min(0), hull.max(0)
        centre, zoom = (low + high) / 2, 2 * _FILL / (high - low).max()
        self._set(
            to_camera=tuple(to_camera.T.flat),
            upward=tuple(resting[2]),
            distance=distance,
            framing=(*centre, zoom),
        )
        return np.asarray(((hull - centre) * zoom * (1, -1) + 1) * SPRITE / 2, np.float32)

    def _dress(self, design: Design, material: Material) -> None:
        random, tiles = self._random, np.stack(design.tiles)
        if tiles.shape not in self._atlases:
            atlas = self._gl.texture_array((*tiles.shape[1:3], len(tiles)), 4)
            atlas.repeat_x = atlas.repeat_y = False
            self._atlases[tiles.shape] = atlas
        self._atlases[tiles.shape].write(tiles)
        self._atlases[tiles.shape].use(0)
        if material.ornament:
            self._filigree.write(textures.filigree(self._icons, random).tobytes())
        to_tile = _about_z(design.turn)[:2, :2] / (2 * design.span)
        counted = (0.0, 0.0, 9.0)
        if design.kind == "d4":
            counted = (-1, 0, 1.15) if design.read_at_base else (-1, 1.6, 9)
        is_numeral = design.print.startswith(("numeral", "tens")) and design.kind != "d4"
        self._set(**vars(material))
        self._set(
            to_tile=tuple(to_tile.flat),
            face_count=len(tiles),
            counted=counted,
            coloured=(not is_plain(tiles[0]), not is_plain(tiles[1])),
            clearing=design.span * 0.72 if is_numeral else 1.7 if design.kind == "d4" else 1.1,
            grain=tuple(random.gauss(0, 0.7) for _ in range(9)),
        )

    def _light(self, view: View) -> None:
        random, to_camera = self._random, _about_x(-view.tilt)

        def above(lowest: float) -> tuple[float, ...]:
            leaning = _about_x(random.uniform(0, lowest))[:, 2]
            return tuple(to_camera @ _about_z(random.uniform(0, 360)) @ leaning)

        lamp = random.uniform(0.95, 1.12) if view.one_lamp else random.uniform(0.1, 0.75)
        self._set(
            lamp=above(40 if view.one_lamp else 70),
            window=above(85),
            sky=tuple(to_camera[:, 2]),
            strengths=(random.uniform(0.9, 1.15) - 0.8 * lamp, lamp, random.triangular(0, 0.6, 0)),
        )

    def _set(self, **uniforms: object) -> None:
        for name, value in uniforms.items():
            self._program[name].value = value


def _shader(name: str) -> str:
    return Path(__file__).with_name(name).read_text(encoding="utf-8")


def _about_z(degrees: float) -> Vectors:
    cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    return np.array([[cos, -sin, 0], [sin, cos, 0], [0, 0, 1]])


def _about_x(degrees: float) -> Vectors:
    cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    return np.array([[1, 0, 0], [0, cos, -sin], [0, sin, cos]])
