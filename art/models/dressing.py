"""Small things that break up the map's big surfaces: on walls, in barriers and in the floor."""

from itertools import pairwise
from random import Random

from modelling.paint import (
    BLACK,
    CONCRETE,
    DARK,
    GOLD,
    ICE,
    SILVER,
    SLATE,
    STEEL,
    TEAL,
    Paint,
    srgb,
)
from modelling.shape import Catalogue, Node, Shape, join
from modelling.solids import block, box, drum, gem, limb, rock, tube
from models.scenery import BASALT, LEAF, MOLTEN, OLIVE, PINE, RUST, SNOW, STONE

LAMP = srgb("ffe6b0").lit()
GRASS = srgb("8fb05c")
PETAL = srgb("f6efd8")


def pilasters() -> Shape:
    """Half of one at each end of a cell's face, whose wall is at +Z."""
    post = block((0.2, 3.5, 0.24), SLATE) + block((0.28, 0.7, 0.34), STEEL, taper=0.9)
    return post.at(0.88, 0, 0.02).paired()


def lamp_face() -> Shape:
    lamp = box((0.9, 0.12, 0.16), DARK).at(0, 2.76, 0.0) + box((0.74, 0.26, 0.3), LAMP).at(
        0, 2.58, -0.08
    )
    return pilasters() + lamp + box((1.6, 0.22, 0.06), TEAL).at(0, 1.3, 0.06)


def plain_face() -> Shape:
    return pilasters() + box((1.6, 0.22, 0.06), TEAL).at(0, 1.3, 0.06)


def vent_face() -> Shape:
    slats = join(box((0.84, 0.07, 0.12), SILVER).at(0, y, 0.02) for y in (2.05, 2.27, 2.49))
    return plain_face() + box((1.0, 0.8, 0.08), DARK).at(0, 2.27, 0.05) + slats


def roof_plate() -> Shape:
    return block((1.5, 0.04, 1.5), STEEL)


def roof_fan() -> Shape:
    blades = box((0.16, 0.02, 0.36), SILVER).at(0, 0.28, 0.2).ring(4, 20)
    return (
        roof_plate()
        + block((1.15, 0.22, 1.15), SLATE.worn(), taper=0.92)
        + drum(0.46, 0.25, BLACK)
        + blades
    )


def roof_vent() -> Shape:
    slats = join(block((1.0, 0.14, 0.12), SLATE.worn()).at(z=z) for z in (-0.36, -0.12, 0.12, 0.36))
    return roof_plate() + block((1.16, 0.08, 1.1), BLACK) + slats


def tuft(paint: Paint, seed: int) -> Shape:
    chance = Random(seed)
    tips = [
        (chance.uniform(-0.22, 0.22), chance.uniform(0.3, 0.5), chance.uniform(-0.22, 0.22))
        for _ in range(4)
    ]
    return join(limb((x / 3, 0, z / 3), (x, y, z), (0.08, 0), paint, 3) for x, y, z in tips)


def bushes() -> Shape:
    big = rock((0.95, 0.55, 0.9), LEAF, 21).at(-0.25, 0, -0.05)
    return (
        big
        + rock((0.62, 0.38, 0.6), PINE.worn(), 22).at(0.42, 0, 0.15)
        + tuft(GRASS, 1).at(0.35, 0, -0.35)
    )


def flowers() -> Shape:
    spots = ((-0.45, 0.2, PETAL), (-0.1, -0.25, GOLD), (0.2, 0.25, PETAL), (0.5, -0.1, PETAL))
    blooms = join(gem(0.09, 0.14, paint, 4).at(x, 0.2, z) for x, z, paint in spots)
    return blooms + tuft(GRASS, 2).at(-0.35, 0, -0.1) + tuft(LEAF.worn(), 3).at(0.3, 0, 0.1)


def stones() -> Shape:
    return rock((0.6, 0.3, 0.5), STONE.worn(), 23).at(x=0.25) + tuft(GRASS, 4).at(-0.35, 0, 0.1)


def drift() -> Shape:
    return rock((1.4, 0.3, 1.0), SNOW, 24) + rock((0.6, 0.2, 0.5), SNOW, 25).at(0.5, 0, 0.3)


def icicles() -> Shape:
    ice = ICE.lit(0.15)
    return (
        rock((1.0, 0.16, 0.9), SNOW, 26)
        + gem(0.17, 0.62, ice)
        + gem(0.12, 0.42, ice).turned(z=30).at(-0.18)
    )


def snowy_stones() -> Shape:
    return rock((0.7, 0.36, 0.6), STEEL, 27).topped(SNOW, 0.8).at(x=-0.2) + rock(
        (0.4, 0.2, 0.36), SLATE, 28
    ).at(0.4, 0, 0.2)


def pipes() -> Shape:
    def pipe(radius: float, paint: Paint) -> Shape:
        run = tube([(0, -0.72), (radius, -0.72), (radius, 0.72), (0, 0.72)], paint, 6)
        return run.turned(y=90).at(y=radius)

    clamp = block((0.14, 0.4, 0.86), DARK)
    return (
        pipe(0.19, RUST.worn()).at(z=-0.2) + pipe(0.14, SILVER).at(z=0.2) + clamp.at(x=0.4).paired()
    )


def embers() -> Shape:
    bars = join(block((0.12, 0.1, 0.8), DARK).at(x=x) for x in (-0.45, -0.15, 0.15, 0.45))
    return block((1.36, 0.05, 0.84), BASALT) + block((1.16, 0.06, 0.6), MOLTEN) + bars


def kegs() -> Shape:
    crate = block((0.5, 0.36, 0.5), OLIVE).turned(y=15).at(x=-0.35)
    return (
        crate
        + drum(0.22, 0.44, RUST.worn(), 6).at(0.3, 0, 0.15)
        + drum(0.18, 0.34, STEEL, 6).at(0.55, 0, -0.2)
    )


def drain() -> Shape:
    slots = join(block((0.08, 0.02, 0.5), STEEL).at(x=x) for x in (-0.3, -0.15, 0, 0.15, 0.3))
    return block((0.94, 0.01, 0.7), CONCRETE) + slots


def hatch() -> Shape:
    handle = block((0.3, 0.03, 0.07), SLATE).at(z=0.14) + block((0.3, 0.03, 0.07), SLATE).at(
        z=-0.14
    )
    return drum(0.56, 0.01, SLATE.worn(), 10) + drum(0.48, 0.02, CONCRETE, 10) + handle


def crack() -> Shape:
    bends = ((-0.95, -0.3), (-0.5, -0.1), (-0.3, 0.25), (0.15, 0.2), (0.45, 0.6))
    runs = [*pairwise(bends), ((-0.5, -0.1), (-0.15, -0.4))]
    lines = join(
        limb((a[0], 0, a[1]), (b[0], 0, b[1]), (0.035, 0.02), SLATE.worn()) for a, b in runs
    )
    return lines.stretched(y=0.2).at(y=0.008)


def catalogue() -> Catalogue:
    walls = (lamp_face, plain_face, vent_face, roof_plate, roof_fan, roof_vent)
    growth = (bushes, flowers, stones, drift, icicles, snowy_stones, pipes, embers, kegs)
    for piece in (*walls, *growth, drain, hatch, crack):
        yield f"dressing/{piece.__name__}", Node("body", piece().without_underside())
