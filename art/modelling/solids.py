"""The solids that every model is assembled from."""

from collections.abc import Sequence
from math import cos, pi, sin
from random import Random
from typing import Any

import bmesh
import numpy as np
from mathutils import Vector

from modelling.paint import Paint
from modelling.shape import Face, Point, Shape

Profile = Sequence[tuple[float, float] | tuple[float, float, Paint]]
"""(radius, distance along the axis) pairs. A third item repaints from that point on."""


def _finish(mesh: Any, paint: Paint, bevel: float) -> Shape:
    bmesh.ops.recalc_face_normals(mesh, faces=mesh.faces)
    bmesh.ops.dissolve_limit(mesh, angle_limit=0.01, verts=mesh.verts, edges=mesh.edges)
    worn = set()
    if bevel:
        sharp = [edge for edge in mesh.edges if edge.calc_face_angle(0) > 0.5]
        cut = bmesh.ops.bevel(mesh, geom=sharp, offset=bevel, affect="EDGES", clamp_overlap=True)
        worn = set(cut["faces"])
    faces = tuple(
        Face(np.array([vert.co[:] for vert in face.verts]), paint.worn() if face in worn else paint)
        for face in mesh.faces
    )
    mesh.free()
    return Shape(faces)


def hull(points: Sequence[Point], paint: Paint, bevel: float = 0) -> Shape:
    """The tightest convex solid round the points."""
    mesh = bmesh.new()
    bmesh.ops.convex_hull(mesh, input=[mesh.verts.new(point) for point in sorted(set(points))])
    for vert in [vert for vert in mesh.verts if not vert.link_faces]:
        mesh.verts.remove(vert)
    return _finish(mesh, paint, bevel)


def body(half: Sequence[Point], paint: Paint, bevel: float = 0) -> Shape:
    """A hull round the points and their mirror images across X."""
    return hull([(side * x, y, z) for x, y, z in half for side in (1, -1)], paint, bevel)


def box(size: Point, paint: Paint, bevel: float = 0, taper: float = 1) -> Shape:
    """Centred on the origin. Its top is `taper` times as wide as its bottom."""
    x, y, z = (length / 2 for length in size)
    half = [(x, -y, -z), (x, -y, z), (x * taper, y, -z * taper), (x * taper, y, z * taper)]
    return body(half, paint, bevel)


def block(size: Point, paint: Paint, bevel: float = 0, taper: float = 1) -> Shape:
    """A box that stands on the origin."""
    return box(size, paint, bevel, taper).at(y=size[1] / 2)


def slab(
    outline: Sequence[tuple[float, float]], thickness: float, paint: Paint, bevel: float = 0
) -> Shape:
    """A flat (x, z) outline, which may be concave, given thickness in Y."""
    mesh = bmesh.new()
    low, high = ([mesh.verts.new((x, y * thickness, z)) for x, z in outline] for y in (-0.5, 0.5))
    mesh.faces.new(low)
    mesh.faces.new(high)
    for index in range(len(outline)):
        mesh.faces.new((low[index - 1], low[index], high[index], high[index - 1]))
    return _finish(mesh, paint, bevel)


def lathe(profile: Profile, paint: Paint, sides: int = 8) -> Shape:
    """A profile, listed from the bottom, spun round Y. It is open unless it reaches the axis."""
    angles = [2 * pi * (index + 0.5) / sides for index in range(sides)]
    rings = [[(p[0] * sin(a), p[1], p[0] * cos(a)) for a in angles] for p in profile]
    faces = []
    for start, end, low, high in zip(profile, profile[1:], rings, rings[1:], strict=False):
        paint = start[2] if len(start) == 3 else paint
        if start[1] == end[1] and 0 in (start[0], end[0]):
            faces.append(Face(np.array(low if end[0] == 0 else high[::-1]), paint))
            continue
        for index in range(sides):
            quad = (low[index - 1], low[index], high[index], high[index - 1])
            faces.append(Face(np.array(list(dict.fromkeys(quad))), paint))
    return Shape(tuple(faces))


def tube(profile: Profile, paint: Paint, sides: int = 8) -> Shape:
    """A lathe whose axis points forward."""
    return lathe(profile, paint, sides).turned(x=-90)


def drum(radius: float, height: float, paint: Paint, sides: int = 8, bevel: float = 0) -> Shape:
    """A closed cylinder that stands on the origin."""
    rim: Profile = [(radius, height - bevel, paint.worn())] if bevel else []
    top: Profile = [(radius - bevel, height, paint), (0, height)]
    return lathe([(0, 0), (radius, 0), *rim, *top], paint, sides)


def hoop(radius: float, width: float, height: float, paint: Paint, sides: int = 8) -> Shape:
    """A ring round Y, centred on the origin."""
    outer, inner, y = radius + width / 2, radius - width / 2, height / 2
    return lathe([(inner, -y), (outer, -y), (outer, y), (inner, y), (inner, -y)], paint, sides)


def ball(radius: float, paint: Paint, sides: int = 8, bands: int = 4) -> Shape:
    arc = [pi * band / bands for band in range(bands + 1)]
    return lathe([(round(radius * sin(a), 9), -radius * cos(a)) for a in arc], paint, sides)


def gem(radius: float, height: float, paint: Paint, sides: int = 5) -> Shape:
    """A pointed crystal that stands on the origin, with alternate facets catching the light."""
    cut = lathe([(radius * 0.6, 0), (radius, height * 0.68), (0, height)], paint, sides)
    shade = Paint((paint.rgb[0] * 0.5, paint.rgb[1] * 0.72, paint.rgb[2] * 0.72), paint.glow)
    return Shape(tuple(Face(f.corners, shade if i % 2 else paint) for i, f in enumerate(cut.faces)))


def limb(
    start: Point, end: Point, radii: tuple[float, float], paint: Paint, sides: int = 4
) -> Shape:
    """An open-ended strut between two points; a second radius of 0 makes it a spike."""
    span = Vector(end) - Vector(start)
    aim = np.array(Vector((0, 1, 0)).rotation_difference(span).to_matrix())
    return lathe([(radii[0], 0), (radii[1], span.length)], paint, sides).transformed(aim).at(*start)


def rock(size: Point, paint: Paint, seed: int) -> Shape:
    """A boulder with a flattish top, standing on the origin."""
    chance = Random(seed)
    points = []
    for count, spread, height in ((6, 0.45, 0.0), (6, 0.5, 0.5), (5, 0.28, 0.95)):
        for index in range(count):
            angle = 2 * pi * (index + chance.uniform(-0.3, 0.3)) / count
            reach, rise = spread * chance.uniform(0.85, 1.15), height * chance.uniform(0.85, 1.1)
            points.append(
                (size[0] * reach * cos(angle), size[1] * rise, size[2] * reach * sin(angle))
            )
    return hull(points, paint)
