"""Painted polygons that can be moved, mirrored and joined, and the node tree of a model."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from math import cos, radians, sin

import numpy as np
from numpy.typing import NDArray

from modelling.paint import Paint

Floats = NDArray[np.float64]
Point = tuple[float, float, float]


def rotation(x: float = 0, y: float = 0, z: float = 0) -> Floats:
    """Roll about Z, then pitch about X, then yaw about Y, in degrees."""
    (cx, sx), (cy, sy), (cz, sz) = ((cos(radians(a)), sin(radians(a))) for a in (x, y, z))
    pitch = np.array([[1, 0, 0], [0, cx, -sx], [0, sx, cx]])
    yaw = np.array([[cy, 0, sy], [0, 1, 0], [-sy, 0, cy]])
    roll = np.array([[cz, -sz, 0], [sz, cz, 0], [0, 0, 1]])
    return np.asarray(yaw @ pitch @ roll, dtype=np.float64)


@dataclass(frozen=True)
class Face:
    """A flat polygon, anticlockwise from outside. `swing` and `phase` drive an enemy's gait."""

    corners: Floats
    paint: Paint
    swing: Floats | None = None
    phase: float = 0.0

    @property
    def normal(self) -> Floats:
        spokes = self.corners - self.corners[0]
        area = np.cross(spokes[:-1], spokes[1:]).sum(axis=0)
        return np.asarray(area / max(float(np.linalg.norm(area)), 1e-12))


@dataclass(frozen=True)
class Shape:
    faces: tuple[Face, ...] = ()

    def __add__(self, other: "Shape") -> "Shape":
        return Shape(self.faces + other.faces)

    def map(self, change: Callable[[Face], Face]) -> "Shape":
        return Shape(tuple(change(face) for face in self.faces))

    def transformed(self, matrix: Floats) -> "Shape":
        return self.map(lambda face: replace(face, corners=face.corners @ matrix.T))

    def at(self, x: float = 0, y: float = 0, z: float = 0) -> "Shape":
        return self.map(lambda face: replace(face, corners=face.corners + (x, y, z)))

    def turned(self, x: float = 0, y: float = 0, z: float = 0) -> "Shape":
        return self.transformed(rotation(x, y, z))

    def scaled(self, factor: float) -> "Shape":
        return self.stretched(factor, factor, factor)

    def stretched(self, x: float = 1, y: float = 1, z: float = 1) -> "Shape":
        return self.transformed(np.diag([x, y, z]))

    def paired(self, lag: float = 0.5) -> "Shape":
        """This and its mirror image across X, whose gait is `lag` of a stride behind."""

        def mirror(face: Face) -> Face:
            swing = None if face.swing is None else face.swing[::-1]
            return Face(face.corners[::-1] * (-1, 1, 1), face.paint, swing, (face.phase + lag) % 1)

        return self + self.map(mirror)

    def ring(self, count: int, start: float = 0) -> "Shape":
        """Copies spaced evenly round the Y axis."""
        return join(self.turned(y=start + 360 * index / count) for index in range(count))

    def swinging(self, root: Point, phase: float = 0, amount: float = 1) -> "Shape":
        """Makes a limb of this: still at `root`, swinging by `amount` at its far end."""
        reach = max(np.linalg.norm(face.corners - root, axis=1).max() for face in self.faces)

        def weigh(face: Face) -> Face:
            swing = amount * np.linalg.norm(face.corners - root, axis=1) / reach
            return replace(face, swing=swing, phase=phase)

        return self.map(weigh)

    def topped(self, paint: Paint, flatness: float = 0.7) -> "Shape":
        """Repaints the faces that look up, as snow would."""
        return self.map(lambda f: replace(f, paint=paint) if f.normal[1] > flatness else f)

    def without_underside(self) -> "Shape":
        """Drops what lies on or under the ground, where no camera goes."""
        return Shape(tuple(face for face in self.faces if face.corners[:, 1].max() > 1e-4))


def join(shapes: Iterable[Shape]) -> Shape:
    return sum(shapes, Shape())


@dataclass(frozen=True)
class Node:
    """A named part of a model. Its shape and its children are relative to `origin`."""

    name: str
    shape: Shape
    origin: Point = (0, 0, 0)
    children: tuple["Node", ...] = ()

    def whole(self) -> Shape:
        return (self.shape + join(child.whole() for child in self.children)).at(*self.origin)


Catalogue = Iterator[tuple[str, Node]]
"""Models, each with its path under assets/models less the extension."""
Portraits = Iterator[tuple[str, Shape]]
"""Shapes posed to be seen from +Z, each with its path under assets/icons less the extension."""
