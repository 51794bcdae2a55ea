"""Draws a model as an outlined icon. A small rasteriser needs no display and no GPU."""

from pathlib import Path

import numpy as np
from PIL import Image, ImageFilter

from modelling.shading import Occluder, Triangles, bake
from modelling.shape import Floats, Shape

SIZE = 128
OVERSAMPLE = 3
FILL = 0.92
OUTLINE = (13, 18, 26)
SUN = np.array([-0.45, 0.72, 0.53])


def _lit(triangles: Triangles) -> Floats:
    a, b, c = triangles.positions.transpose(1, 0, 2)
    normals = np.cross(b - a, c - a)
    normals /= np.linalg.norm(normals, axis=1, keepdims=True)
    light = (0.42 + 0.8 * np.clip(normals @ SUN, 0, 1))[:, None, None]
    plain = triangles.colours[..., 3:]
    # Icons sit on dark panels, where dark steel would vanish unless it were lifted.
    colours = triangles.colours[..., :3]
    lifted = colours * (1 + 0.06 / (colours.max(axis=-1, keepdims=True) + 0.02))
    return np.asarray(lifted * (light * plain + 1.1 * (1 - plain)))


def rasterise(points: Floats, colours: Floats, size: int) -> Image.Image:
    """Fills triangles given in pixels, with Y down and greater Z nearer."""
    pixels, depth = np.zeros((size, size, 4)), np.full((size, size), -np.inf)
    for corners, colour in zip(points, colours, strict=True):
        plane = np.vstack([corners[:, :2].T, np.ones(3)])
        if np.linalg.det(plane) > -1e-6:
            continue
        left, top = np.clip(corners[:, :2].min(axis=0), 0, size).astype(int)
        right, bottom = np.clip(corners[:, :2].max(axis=0) + 1, 0, size).astype(int)
        y, x = np.mgrid[top:bottom, left:right] + 0.5
        weights = np.stack([x, y, np.ones_like(x)], axis=-1) @ np.linalg.inv(plane).T
        z, area = weights @ corners[:, 2], np.s_[top:bottom, left:right]
        seen = (weights >= -1e-9).all(axis=-1) & (z > depth[area])
        depth[area][seen] = z[seen]
        pixels[area][seen] = weights[seen] @ np.column_stack([colour, np.ones(3)])
    return Image.fromarray((np.clip(pixels, 0, 1) ** (1 / 2.2) * 255).round().astype(np.uint8))


def write(shape: Shape, path: Path) -> None:
    """Draws `shape` as seen from +Z, scaled to fit."""
    triangles = bake(shape, Occluder(shape, grounded=False), np.zeros(3))
    points, size = triangles.positions * (1, -1, 1), SIZE * OVERSAMPLE
    low, high = points.min(axis=(0, 1)), points.max(axis=(0, 1))
    points = (points - (low + high) / 2) * size * FILL / (high - low)[:2].max() + size / 2
    picture = rasterise(points, _lit(triangles), size)
    icon = Image.new("RGBA", picture.size, OUTLINE)
    halo = picture.getchannel("A").filter(ImageFilter.GaussianBlur(1.5 * OVERSAMPLE))
    icon.putalpha(halo.point(lambda alpha: 255 if alpha > 16 else 0))
    icon.alpha_composite(picture)
    path.parent.mkdir(parents=True, exist_ok=True)
    icon.reduce(OVERSAMPLE).save(path, optimize=True)
