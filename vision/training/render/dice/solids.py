"""The seven solids, as face planes one unit from the centre, and their rounded meshes."""

from dataclasses import dataclass
from functools import cache, cached_property
from itertools import combinations, product
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

Vectors: TypeAlias = NDArray[np.float64]

_PHI = (1 + 5**0.5) / 2
# Where a face's rings of vertices lie, from its centre to its edge. Only the rim is curved.
_RINGS = (0.0, 0.62, 0.8, 0.91, 1.0)


@dataclass(frozen=True)
class Solid:
    normals: Vectors
    corners: list[Vectors]
    """Each face's corners, anticlockwise from the one that its numeral points at."""
    centres: Vectors
    """Where each face's print is centred."""

    @cached_property
    def face_radius(self) -> float:
        """Of the largest circle around the print's centre that fits the face."""
        corners = self.corners[0] - self.centres[0]
        edges = np.roll(corners, -1, axis=0) - corners
        return float(min(_length(np.cross(corners, edges)) / _length(edges)))

    @cached_property
    def resting(self) -> Vectors:
        """The rotation that lays the solid on a table, with face 0 up or, for a d4, down."""
        up = -self.normals[0] if len(self.normals) == 4 else self.normals[0]
        forward = _unit(self.corners[0][0] - self.centres[0])
        return np.stack([np.cross(forward, up), forward, up])


@cache
def solid(kind: str) -> Solid:
    normals = _unit(_normals(kind))
    trios = normals[np.array(list(combinations(range(len(normals)), 3)))]
    trios = trios[abs(np.linalg.det(trios)) > 1e-6]
    points = np.linalg.solve(trios, np.ones((len(trios), 3, 1)))[..., 0]
    vertices = np.unique(points[(points @ normals.T).max(1) < 1 + 1e-6].round(7) + 0.0, axis=0)
    corners = [_in_order(vertices[vertices @ normal > 1 - 1e-5], normal) for normal in normals]
    return Solid(normals, corners, np.array([face.mean(0) for face in corners]))


def mesh(kind: str, sharpness: float, ball: float) -> tuple[NDArray[np.float32], NDArray[np.int32]]:
    """Vertices (position, normal, place on the face, face number) and triangles.

    Edges round off as `sharpness` falls. A ball, measured in longest radii, cuts the corners.
    """
    shape = solid(kind)
    steps = np.linspace(0, 1, {"d4": 7, "d6": 7, "d8": 5, "d10": 4}.get(kind, 3), endpoint=False)
    ball_radius = ball * max(_length(shape.corners[0]))
    vertices, triangles = [], []
    for number, (corners, centre) in enumerate(zip(shape.corners, shape.centres, strict=True)):
        edges = np.roll(corners, -1, axis=0) - corners
        rim = (corners[:, None] + steps[:, None] * edges[:, None]).reshape(-1, 3)
        flat = np.concatenate([centre + ring * (rim - centre) for ring in _RINGS])
        planes = np.concatenate(
            [
                np.broadcast_to(shape.normals, (len(flat), *shape.normals.shape)),
                _unit(flat)[:, None] / ball_radius,
            ],
            axis=1,
        )
        reach = np.maximum(0, np.einsum("vpc,vc->vp", planes, flat))
        points = flat / (reach**sharpness).sum(1, keepdims=True) ** (1 / sharpness)
        normals = _unit(np.einsum("vp,vpc->vc", reach ** (sharpness - 1), planes))
        up = _unit(corners[0] - centre if kind != "d6" else corners[:2].mean(0) - centre)
        axes = np.stack([np.cross(up, shape.normals[number]), -up])
        place = (points - centre) @ axes.T / shape.face_radius
        tangent = np.broadcast_to(axes[0], points.shape)
        vertices.append(np.c_[points, normals, tangent, place, np.full(len(points), number)])
        triangles.append(_ring_triangles(len(rim)) + number * len(points))
    return np.concatenate(vertices).astype(np.float32), np.concatenate(triangles).astype(np.int32)


def _ring_triangles(around: int) -> NDArray[np.intp]:
    here = np.arange(around * (len(_RINGS) - 1))
    beside = here // around * around + (here + 1) % around
    outward = np.c_[here, here + around, beside + around]
    return np.concatenate([outward, np.c_[here, beside + around, beside][around:]])


def _normals(kind: str) -> Vectors:
    if kind == "d10":
        turns = np.arange(10) * np.pi / 5
        return np.asarray(np.c_[np.cos(turns), np.sin(turns), 0.82 * (-1.0) ** np.arange(10)])
    if kind == "d4":
        return np.array([signs for signs in product((1.0, -1.0), repeat=3) if np.prod(signs) > 0])
    seeds: dict[str, list[tuple[float, float, float]]] = {
        "d6": [(1, 0, 0)],
        "d8": [(1, 1, 1)],
        "d12": [(0, 1, _PHI)],
        "d20": [(1, 1, 1), (0, 1 / _PHI, _PHI)],
        "d30": [(0, 0, _PHI), (0.5, _PHI / 2, _PHI**2 / 2)],
    }
    images = [
        np.roll(np.multiply(seed, signs), shift) + 0.0
        for seed, signs, shift in product(seeds[kind], product((1, -1), repeat=3), range(3))
    ]
    return np.unique(images, axis=0)


def _in_order(corners: Vectors, normal: Vectors) -> Vectors:
    spokes = corners - corners.mean(0)
    first = spokes[np.argmax(_length(spokes).round(5))]
    angles = np.arctan2(np.cross(first, spokes) @ normal, spokes @ first)
    return corners[np.argsort((angles + 1e-4) % (2 * np.pi))]


def _length(vectors: Vectors) -> Vectors:
    return np.asarray(np.linalg.norm(vectors, axis=-1))


def _unit(vectors: Vectors) -> Vectors:
    return np.asarray(vectors / np.linalg.norm(vectors, axis=-1, keepdims=True))
