"""Props for past the map's edge, in muted colours that leave the eye on the fight."""

from modelling.paint import (
    CONCRETE,
    DARK,
    DEEP_TEAL,
    GOLD,
    ICE,
    LEMON,
    SILVER,
    SLATE,
    STEEL,
    WHITE,
    Paint,
    srgb,
)
from modelling.shape import Catalogue, Node, Shape, join
from modelling.solids import ball, block, box, drum, gem, lathe, limb, rock, tube

PINE = srgb("35685c")
LEAF = srgb("5c8a62")
BARK = srgb("54423f")
STONE = srgb("7f7b88")
SNOW = srgb("eef4f8")
BASALT = srgb("3f3840")
RUST = srgb("7a4a40")
OLIVE = srgb("8f8a5e")
MOLTEN = srgb("ffa62e").lit()


def pine(leaves: Paint, tips: Paint) -> Shape:
    tree = drum(0.2, 1, BARK, 5)
    for index, (radius, y) in enumerate(((1.3, 0.7), (1.0, 1.7), (0.7, 2.7))):
        bough = lathe([(radius, y), (radius * 0.78, y + 0.36, tips), (0, y + 1.7)], leaves, 6)
        tree += bough.turned(y=30 * index)
    return tree


def grove(leaves: Paint, tips: Paint) -> Shape:
    tree = pine(leaves, tips)
    return tree.at(-0.5, 0, -0.3) + tree.scaled(0.62).turned(y=20).at(1.1, 0, 0.7)


def round_tree() -> Shape:
    crown = rock((2.6, 1.9, 2.6), LEAF, 4).at(y=1.3) + rock((1.6, 1.2, 1.6), PINE.worn(), 5).at(
        0.9, 1.0, 0.6
    )
    return drum(0.22, 1.6, BARK, 5) + crown + rock((1.1, 0.7, 1.1), LEAF, 6).at(-1.1, 0, 0.9)


def boulders(paint: Paint, seed: int) -> Shape:
    small = rock((1.5, 0.9, 1.4), paint, seed + 1).at(1.3, 0, 0.8) + rock(
        (0.8, 0.5, 0.9), paint, seed + 2
    ).at(-1.2, 0, 1.1)
    return rock((2.8, 1.9, 2.3), paint, seed) + small


def container(paint: Paint) -> Shape:
    ribs = join(block((1.48, 1.44, 0.14), paint.worn()).at(z=z) for z in (-1.45, -0.5, 0.5, 1.45))
    return block((1.4, 1.4, 3), paint) + ribs


def cargo() -> Shape:
    crate = block((0.9, 0.9, 0.9), OLIVE, 0.06).turned(y=20)
    return (
        container(DEEP_TEAL).at(x=-0.8)
        + container(SLATE).turned(y=-6).at(0.85, 0, 0.3)
        + crate.at(-0.7, 1.44, 0.4)
    )


def radar() -> Shape:
    dish = lathe(
        [(0, -0.3), (0.9, -0.1), (1.5, 0.4), (1.4, 0.42), (0.8, 0.04), (0, -0.1)], WHITE, 10
    )
    dish += limb((0, -0.1, 0), (0, 1.1, 0), (0.1, 0.04), DARK) + ball(0.14, LEMON, 5, 3).at(y=1.1)
    mount = block((1.9, 0.7, 1.9), CONCRETE, 0.08, 0.9) + block((0.8, 2.2, 0.8), STEEL, taper=0.5)
    return mount + dish.turned(x=35, y=30).at(y=2.4)


def floodlight() -> Shape:
    lamp = (
        (box((0.6, 0.45, 0.3), DARK) + box((0.48, 0.34, 0.34), LEMON)).turned(x=-20).at(0.36, 3.7)
    )
    mast = block((0.8, 0.4, 0.8), CONCRETE, taper=0.8) + limb(
        (0, 0, 0), (0, 3.7, 0), (0.15, 0.09), STEEL
    )
    keg = drum(0.36, 0.9, OLIVE, 7, 0.05)
    return mast + lamp.paired() + keg.at(0.9, 0, 0.5) + keg.at(0.4, 0, 1.1)


def ice_spires() -> Shape:
    ice = ICE.lit(0.2)
    ring = gem(0.42, 1.8, ice).turned(x=28).at(z=0.45).ring(4, 20)
    return gem(0.65, 3.2, ice).turned(z=6) + ring + rock((2.6, 0.4, 2.6), SNOW, 9)


def radome() -> Shape:
    tower = lathe([(1.4, 0), (1.3, 0.8, LEMON), (1.29, 1.0, STEEL), (1.25, 1.3), (0, 1.3)], STEEL)
    return tower + ball(1.4, SNOW, 9, 6).at(y=2.1)


def hut() -> Shape:
    shell = tube([(0, -1.7), (1.4, -1.7), (1.4, 1.7), (0, 1.7)], DEEP_TEAL, 10).topped(SNOW, 0.6)
    door = block((0.8, 1.1, 3.6), DARK) + box((0.4, 0.3, 3.64), LEMON).at(y=0.75)
    return shell + door + drum(0.16, 2, STEEL, 5).at(0.6, 0, -0.8)


def chimney() -> Shape:
    stack = lathe(
        [
            (0.8, 1),
            (0.62, 3.4, CONCRETE),
            (0.59, 3.9, RUST),
            (0.55, 4.6, DARK),
            (0.68, 4.7),
            (0.68, 5),
            (0.48, 5, MOLTEN),
            (0, 4.8),
        ],
        RUST,
    )
    return (
        block((2.2, 1.3, 2.2), BASALT, 0.08, 0.85) + box((0.9, 0.4, 2.14), MOLTEN).at(y=0.5) + stack
    )


def silo() -> Shape:
    tank = lathe(
        [
            (1.4, 0),
            (1.4, 0.3, STEEL),
            (1.3, 0.3),
            (1.3, 1.6, GOLD),
            (1.3, 1.8, STEEL),
            (1.3, 2.4, SLATE),
            (0.4, 2.9, DARK),
            (0.4, 3.1),
            (0, 3.1),
        ],
        DARK,
        10,
    )
    return (
        tank
        + drum(0.18, 2.2, RUST, 5).at(1.6)
        + limb((1.7, 2.1, 0), (1, 2.1, 0), (0.18, 0.18), RUST, 5)
    )


def crucible() -> Shape:
    pot = lathe(
        [
            (0.7, 0.3),
            (1.15, 1.0),
            (1.2, 1.7, STEEL),
            (1.3, 1.75),
            (1.3, 1.9),
            (1.0, 1.9, MOLTEN),
            (0, 1.75),
        ],
        BASALT,
    )
    return (
        pot
        + block((0.35, 1.6, 1.2), RUST, 0.05, 0.6).at(x=1.4).paired()
        + block((3.2, 0.2, 2), DARK)
    )


def pipes() -> Shape:
    pipe = tube(
        [
            (0, -2),
            (0.34, -2),
            (0.34, -0.2, SILVER),
            (0.42, -0.2),
            (0.42, 0.2),
            (0.34, 0.2, RUST),
            (0.34, 2),
            (0, 2),
        ],
        RUST,
        6,
    )
    trestles = join(block((1.9, 0.7, 0.4), STEEL, taper=0.85).at(z=z) for z in (-1.3, 1.3))
    return pipe.at(0.45, 0.9).paired() + trestles + drum(0.3, 0.08, GOLD, 6).at(0.45, 1.36)


def slag() -> Shape:
    pool = lathe([(1.9, 0), (1.6, 0.2), (1.35, 0.14, MOLTEN), (0, 0.14)], BASALT, 7)
    return pool + boulders(BASALT, 31).scaled(0.8).at(z=-0.5)


def catalogue() -> Catalogue:
    themes = {
        "dusk": (
            grove(PINE, PINE.worn()),
            round_tree(),
            boulders(STONE, 1),
            cargo(),
            radar(),
            floodlight(),
        ),
        "frost": (
            grove(PINE, SNOW),
            ice_spires(),
            boulders(SLATE, 11).topped(SNOW, 0.55),
            radome(),
            hut(),
            floodlight(),
        ),
        "foundry": (boulders(BASALT, 21), slag(), chimney(), silo(), crucible(), pipes()),
    }
    for theme, props in themes.items():
        for number, prop in enumerate(props, start=1):
            yield f"scenery/{theme}_{number}", Node("body", prop.without_underside())
