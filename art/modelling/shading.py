"""Bakes ambient occlusion into triangles, so that models have depth with no shadow map."""

from dataclasses import dataclass
from math import pi, sqrt

import numpy as np
from mathutils import Vector
from mathutils.bvhtree import BVHTree
from mathutils.geometry import tessellate_polygon

from modelling.shape import Floats, Shape

RAYS = 14
DARKEST = 0.42
# A corner is often buried in the next part, so it is sampled this far toward the face's middle.
INSET = 0.3


@dataclass(frozen=True)
class Triangles:
    """Arrays indexed by triangle and corner. Alpha is 1 - glow; gait is (swing, phase)."""

    positions: Floats
    colours: Floats
    gait: Floats


def _hemisphere() -> list[Vector]:
    """Cosine-weighted directions about +Z, on a golden-angle spiral."""
    share = (np.arange(RAYS) + 0.5) / RAYS
    angle = np.arange(RAYS) * pi * (3 - sqrt(5))
    spiral = np.sqrt(share) * np.cos(angle), np.sqrt(share) * np.sin(angle), np.sqrt(1 - share)
    return [Vector(direction) for direction in zip(*spiral, strict=True)]


class Occluder:
    """A whole model on the ground, as the thing that keeps sky light from its own faces."""

    def __init__(self, model: Shape, grounded: bool) -> None:
        polygons = [face.corners for face in model.faces]
        self.reach = 0.25 * float(np.ptp(np.concatenate(polygons), axis=0).max())
        if grounded:
            polygons.append(np.array([(-9, 0, -9), (-9, 0, 9), (9, 0, 9), (9, 0, -9)], dtype=float))
        ends = np.cumsum([len(polygon) for polygon in polygons])
        loops = [list(range(end - len(p), end)) for p, end in zip(polygons, ends, strict=True)]
        self.tree = BVHTree.FromPolygons(np.concatenate(polygons).tolist(), loops)
        self.directions = _hemisphere()

    def light(self, corners: Floats, normal: Floats) -> Floats:
        turn = Vector(normal).to_track_quat("Z", "Y")
        rays = [turn @ direction for direction in self.directions]
        samples = corners + (corners.mean(axis=0) - corners) * INSET + normal * 0.004
        blocked = [
            sum(self.tree.ray_cast(point, ray, self.reach)[0] is not None for ray in rays)
            for point in map(Vector, samples)
        ]
        return 1 - (1 - DARKEST) * np.array(blocked, dtype=np.float64) / RAYS


def bake(shape: Shape, occluder: Occluder, origin: Floats) -> Triangles:
    """Shades `shape`, which sits at `origin` within the occluder's model."""
    rows = []
    for face in shape.faces:
        glow, count = face.paint.glow, len(face.corners)
        light = glow + (1 - glow) * occluder.light(face.corners + origin, normal := face.normal)
        swing = np.zeros(count) if face.swing is None else face.swing
        colour = np.outer(light, face.paint.rgb)
        corners = np.column_stack(
            [face.corners, colour, np.full(count, 1 - glow), swing, np.full(count, face.phase)]
        )
        for indices in tessellate_polygon([face.corners.tolist()]):
            a, b, c = face.corners[list(indices)]
            facing = float(np.cross(b - a, c - a) @ normal)
            if abs(facing) > 1e-8:
                rows.append(corners[list(indices if facing > 0 else indices[::-1])])
    table = np.array(rows)
    return Triangles(table[..., :3], table[..., 3:7], table[..., 7:])
