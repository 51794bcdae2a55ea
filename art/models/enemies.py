"""The twelve enemies, each one mesh round a body of radius 0.5 m, 0.5 m above the ground."""

from modelling.paint import BONE, CRIMSON, EYE, HOT_PINK, LEMON, LIME, MAGENTA, PLUM, RED, Paint
from modelling.shape import Catalogue, Node, Point, Portraits, Shape, join
from modelling.solids import ball, body, box, gem, hoop, hull, lathe, limb, slab, tube


def leg(
    hip: Point, knee: Point, foot: Point, width: float, phase: float, shin: Paint = PLUM
) -> Shape:
    """A jointed, pointed leg and its opposite number."""
    thigh = limb(hip, knee, (width * 0.8, width), PLUM, 3)
    x, y, z = knee
    joint = [
        (x, y + width * 1.3, z),
        (x + width, y, z),
        (x - width, y, z + width),
        (x - width, y, z - width),
    ]
    return (thigh + hull([*joint, foot], shin)).swinging(hip, phase).paired()


def stump(x: float, z: float, size: float, phase: float, paint: Paint = PLUM) -> Shape:
    """A short heavy leg and its opposite number."""
    foot = lathe([(size, 0), (size * 0.9, size), (size * 0.5, 0.45)], paint, 4).at(x, 0, z)
    return foot.swinging((x, 0.45, z), phase).paired()


def eyes(x: float, y: float, z: float, size: float) -> Shape:
    slant = [(-size, -size * 0.4, -size * 0.5), (size, size * 0.7, 0), (size * 0.7, -size * 0.5, 0)]
    return hull([*slant, (0, size * 0.5, size)], EYE).at(x, y, z).paired()


def grunt() -> Shape:
    """A round beetle with a split shell."""
    rim = [
        (0.02, 0.36, 0.58),
        (0.34, 0.34, 0.42),
        (0.48, 0.36, 0.08),
        (0.4, 0.38, -0.24),
        (0.02, 0.4, -0.3),
    ]
    dome = [
        (0.02, 0.72, 0.42),
        (0.3, 0.72, 0.26),
        (0.32, 0.74, -0.14),
        (0.02, 0.9, 0.1),
        (0.02, 0.84, -0.2),
    ]
    shape = hull(rim + dome, RED).turned(z=-4).at(0.0, 0.02).paired()
    shape += box((0.14, 0.5, 0.56), HOT_PINK, taper=0.7).at(0, 0.6, 0.08)
    shape += body(
        [(0.28, 0.3, -0.2), (0.26, 0.68, -0.2), (0.2, 0.56, -0.5), (0.16, 0.32, -0.54)], PLUM
    )
    shape += (
        eyes(0.12, 0.56, -0.49, 0.085)
        + limb((0.18, 0.38, -0.46), (0.1, 0.36, -0.78), (0.09, 0), BONE).paired()
    )
    shape += leg((0.25, 0.36, -0.12), (0.54, 0.34, -0.28), (0.6, 0, -0.36), 0.09, 0)
    return shape + leg((0.25, 0.36, 0.24), (0.54, 0.34, 0.38), (0.6, 0, 0.48), 0.09, 0.5)


def runner() -> Shape:
    """An arrowhead on two long legs."""
    shape = body(
        [(0, 0.56, -0.85), (0.34, 0.66, 0.05), (0, 0.9, -0.1), (0.1, 0.4, 0), (0.1, 0.68, 0.4)],
        MAGENTA,
    )
    shape += body([(0, 0.62, -0.88), (0.13, 0.69, -0.5), (0, 0.8, -0.42), (0, 0.55, -0.5)], BONE)
    shape += eyes(0.16, 0.75, -0.3, 0.08)
    shape += hull(
        [(0.2, 0.7, -0.15), (0.2, 0.78, 0.1), (0.58, 0.92, 0.6), (0.14, 0.64, 0.25)], RED
    ).paired()
    shape += limb((0, 0.72, 0.25), (0, 0.9, 1.0), (0.12, 0), HOT_PINK).swinging(
        (0, 0.72, 0.25), 0.25, 0.5
    )
    return shape + leg((0.12, 0.56, 0), (0.3, 0.38, 0.22), (0.28, 0, -0.05), 0.1, 0)


def mite() -> Shape:
    """A tick, as plain as can be, since it comes in thousands."""
    shape = lathe(
        [(0.3, 0.2), (0.48, 0.46, RED), (0.2, 0.78, HOT_PINK), (0, 0.86)], CRIMSON, 5
    ).stretched(z=1.15)
    shape += eyes(0.14, 0.56, -0.46, 0.12)
    for z, phase in ((-0.2, 0.0), (0.2, 0.5)):
        spike = limb((0.25, 0.42, z), (0.78, 0, z * 2.8), (0.17, 0), PLUM, 3)
        shape += spike.swinging((0.25, 0.42, z), phase).paired()
    return shape


def brute() -> Shape:
    """A horned bull under overlapping plates."""
    shape = box((0.7, 0.44, 0.9), CRIMSON, taper=0.9).at(0, 0.48, 0.06)
    plate = [(0.42, 0.56, -0.17), (0.42, 0.56, 0.17), (0.26, 0.82, -0.17), (0.28, 0.9, 0.17)]
    for z, size, paint in ((0.4, 0.85, CRIMSON), (0.14, 1.0, RED), (-0.14, 1.1, CRIMSON)):
        shape += body(plate, paint).scaled(size).at(z=z)
    pauldron = [(0.3, 0.95, -0.36), (0.3, 0.98, 0.02), (0.58, 0.82, -0.4), (0.6, 0.84, 0.06)]
    shape += hull(
        [*pauldron, (0.68, 0.5, -0.36), (0.68, 0.5, 0.02), (0.3, 0.55, -0.2)], BONE
    ).paired()
    shape += body(
        [(0.22, 0.3, -0.3), (0.22, 0.76, -0.3), (0.17, 0.6, -0.62), (0.15, 0.32, -0.66)], PLUM
    )
    shape += eyes(0.11, 0.62, -0.58, 0.065) + limb(
        (0, 0.48, -0.58), (0, 0.86, -0.86), (0.11, 0), BONE
    )
    shape += join(
        limb((0, y, z), (0, y + 0.24, z + 0.1), (0.11, 0), HOT_PINK)
        for y, z in ((0.93, -0.1), (0.83, 0.2))
    )
    return shape + stump(0.48, -0.2, 0.22, 0) + stump(0.33, 0.38, 0.17, 0.5)


def warden() -> Shape:
    """A sentinel inside a ring of shields."""
    shape = lathe(
        [(0.16, 0.25), (0.36, 0.7, MAGENTA), (0.2, 0.88, PLUM), (0.19, 1.06, MAGENTA), (0, 1.3)],
        CRIMSON,
        6,
    )
    shape += box((0.26, 0.07, 0.1), EYE).at(0, 0.98, -0.16)
    outline = [(-0.26, -0.3), (0, -0.4), (0.26, -0.3), (0.22, 0.18), (0, 0.42), (-0.22, 0.18)]
    shield = slab(outline, 0.09, BONE) + box((0.16, 0.14, 0.4), HOT_PINK, taper=0.5).at(y=-0.02)
    shape += shield.turned(x=72).at(0, 0.6, 0.52).ring(3, 180)
    shape += lathe([(0.54, 0.72), (0.42, 0.76)], HOT_PINK, 9)
    return shape + stump(0.17, 0, 0.15, 0)


def wasp() -> Shape:
    """Four wings and a striped sting."""
    shape = ball(0.24, CRIMSON, 6, 3).at(0, 0.55, -0.1) + ball(0.18, PLUM, 5, 3).at(0, 0.54, -0.42)
    shape += eyes(0.11, 0.62, -0.52, 0.09)
    sting = tube(
        [(0, -0.85), (0.14, -0.58, RED), (0.25, -0.42, PLUM), (0.27, -0.3, RED), (0.1, 0)],
        HOT_PINK,
        6,
    )
    shape += sting.turned(x=12).at(0, 0.54, 0.04)
    for sweep, size, paint in ((14, 1.0, BONE.lit(0.4)), (-28, 0.72, MAGENTA.lit(0.4))):
        wing = slab([(0, 0), (0.55, -0.2), (0.92, -0.08), (0.62, 0.15)], 0.03, paint).scaled(size)
        shape += (
            wing.turned(y=sweep, z=14).at(0.12, 0.68, -0.1).swinging((0.12, 0.68, -0.1)).paired(0)
        )
    return shape


def splitter() -> Shape:
    """A swollen sac, with the shards that it will become already breaking out."""
    shape = ball(0.4, HOT_PINK, 6, 4).at(y=0.52)
    husk = [
        (-0.28, 0.3, 0.3),
        (0.28, 0.3, 0.3),
        (-0.36, 0.6, 0.3),
        (0.36, 0.6, 0.3),
        (0, 0.5, 0.6),
        (0, 0.86, 0.24),
    ]
    shape += hull(husk, CRIMSON).ring(3, 180)
    shape += gem(0.19, 0.62, MAGENTA, 4).turned(x=42).at(0, 0.6, 0.16).ring(3) + eyes(
        0.13, 0.64, -0.46, 0.075
    )
    shape += leg((0.2, 0.3, -0.15), (0.46, 0.26, -0.3), (0.5, 0, -0.36), 0.08, 0)
    return shape + leg((0.2, 0.3, 0.15), (0.42, 0.26, 0.36), (0.46, 0, 0.44), 0.08, 0.5)


def shard() -> Shape:
    """A splinter of crystal that runs."""
    shape = gem(0.36, 1.05, MAGENTA, 4).turned(x=35).at(0, 0.3, -0.2)
    shape += gem(0.16, 0.6, HOT_PINK, 4).turned(x=30, z=-50).at(0.1, 0.4, -0.05).paired()
    shape += box((0.44, 0.3, 0.36), PLUM, taper=0.8).at(0, 0.4, -0.26) + eyes(
        0.12, 0.48, -0.44, 0.1
    )
    return shape + leg((0.12, 0.36, -0.1), (0.4, 0.28, -0.05), (0.42, 0, -0.15), 0.11, 0)


def mender() -> Shape:
    """A pale jellyfish that carries a green cross."""
    shape = lathe(
        [(0.2, 0.56), (0.58, 0.62), (0.54, 0.76, BONE), (0.36, 0.96), (0, 0.96)], MAGENTA, 8
    )
    bar = box((0.56, 0.08, 0.17), LIME).at(y=0.98)
    shape += bar + bar.turned(y=90)
    shape += lathe([(0, 0.2), (0.26, 0.4), (0.26, 0.6)], CRIMSON, 6) + eyes(0.12, 0.48, -0.26, 0.08)
    for index in range(5):
        tendril = limb((0, 0.62, 0.38), (0, 0.02, 0.56), (0.11, 0), CRIMSON, 3)
        shape += tendril.swinging((0, 0.62, 0.38), index * 0.4 % 1).turned(y=72 * index)
    return shape


def stalker() -> Shape:
    """A dark mantis with two scythes."""
    shape = body(
        [(0, 0.66, 0.85), (0.26, 0.52, 0.3), (0, 0.76, 0.25), (0, 0.32, 0.3), (0.08, 0.5, -0.1)],
        PLUM,
    )
    shape += body([(0, 0.72, 0.78), (0.12, 0.68, 0.32), (0, 0.82, 0.3), (0, 0.62, 0)], RED.lit(0.7))
    shape += limb((0, 0.48, 0.05), (0, 0.9, -0.25), (0.11, 0.17), CRIMSON)
    shape += body([(0.24, 1.02, -0.2), (0, 1.08, -0.28), (0, 0.86, -0.56), (0, 0.82, -0.2)], RED)
    shape += eyes(0.13, 1.0, -0.36, 0.08)
    scythe = hull(
        [
            (0.5, 0.92, -0.3),
            (0.42, 0.78, -0.3),
            (0.56, 0.8, -0.66),
            (0.4, 0.84, -0.6),
            (0.2, 0.5, -1.05),
        ],
        BONE,
    )
    arm = limb((0.08, 0.78, -0.18), (0.48, 0.84, -0.32), (0.07, 0.08), CRIMSON, 3) + scythe
    shape += arm.swinging((0.08, 0.78, -0.18), 0.25, 0.5).paired()
    shape += leg((0.08, 0.5, 0.05), (0.48, 0.56, 0), (0.64, 0, -0.12), 0.06, 0, CRIMSON)
    return shape + leg((0.12, 0.5, 0.25), (0.48, 0.58, 0.5), (0.62, 0, 0.7), 0.06, 0.5, CRIMSON)


def jammer() -> Shape:
    """A walking coil with a spark between its horns."""
    shape = lathe(
        [(0.2, 0.22), (0.44, 0.38, RED), (0.34, 0.6, PLUM), (0.12, 0.64), (0.08, 1.15)], PLUM, 6
    )
    for radius, y in ((0.34, 0.76), (0.25, 0.95)):
        shape += lathe(
            [(radius, y - 0.04), (radius, y + 0.02, MAGENTA), (0.08, y + 0.06)], LEMON, 6
        )
    shape += ball(0.17, LEMON, 5, 3).at(y=1.28) + eyes(0.13, 0.52, -0.37, 0.08)
    horn = limb((0.3, 0.5, 0), (0.56, 0.98, 0), (0.09, 0.08), CRIMSON, 3)
    shape += (horn + limb((0.57, 0.94, 0), (0.3, 1.45, 0), (0.09, 0), BONE, 3)).paired()
    shape += leg((0.2, 0.34, -0.15), (0.46, 0.32, -0.34), (0.52, 0, -0.42), 0.08, 0)
    return shape + leg((0.2, 0.34, 0.15), (0.46, 0.32, 0.34), (0.52, 0, 0.42), 0.08, 0.5)


def colossus() -> Shape:
    """A six-legged fortress with a reactor in a crown of horns."""
    waist = [
        (0.3, 0.3, -0.45),
        (0.3, 0.3, 0.55),
        (0.52, 0.66, -0.4),
        (0.5, 0.62, 0.45),
        (0.2, 0.6, 0.85),
    ]
    shape = body([*waist, (0.34, 0.98, -0.36), (0.32, 0.92, 0.45)], CRIMSON, 0.03)
    shape += hoop(0.27, 0.12, 0.16, PLUM).at(0, 1.0, 0.1) + gem(0.2, 0.55, HOT_PINK, 6).at(
        0, 0.96, 0.1
    )
    shape += limb((0, 1.0, 0.29), (0, 1.42, 0.44), (0.08, 0), BONE).ring(6).at(z=0.1)
    for z, size in ((-0.3, 1.15), (0.08, 1.0), (0.44, 0.85)):
        plate = box((0.36, 0.13, 0.32), RED, 0.03) + limb(
            (0.08, 0, 0), (0.3, 0.3, 0.05), (0.08, 0), BONE
        )
        shape += plate.scaled(size).turned(z=-35).at(0.48, 0.86, z).paired()
    shape += body(
        [(0.28, 0.4, -0.4), (0.28, 0.88, -0.4), (0.22, 0.74, -0.78), (0.16, 0.44, -0.86)],
        PLUM,
        0.025,
    )
    shape += body(
        [(0.3, 0.9, -0.36), (0, 1.04, -0.36), (0.22, 0.8, -0.7), (0, 0.82, -0.84), (0, 0.7, -0.5)],
        RED,
    )
    shape += eyes(0.13, 0.7, -0.8, 0.08) + box((0.2, 0.07, 0.1), HOT_PINK).at(0, 0.53, -0.82)
    tusk = limb((0.22, 0.52, -0.66), (0.44, 0.56, -0.96), (0.1, 0.085), BONE, 5)
    shape += (tusk + limb((0.44, 0.55, -0.92), (0.2, 0.72, -1.3), (0.09, 0), BONE, 5)).paired()
    shape += limb((0.12, 0.7, 0.66), (0.2, 0.92, 1.05), (0.1, 0), HOT_PINK).paired()
    for z, phase in ((-0.3, 0.0), (0.1, 0.5), (0.45, 0.0)):
        shape += leg((0.3, 0.5, z), (0.76, 0.52, z * 1.5), (0.88, 0, z * 1.8), 0.14, phase, MAGENTA)
    return shape


KINDS = (
    grunt,
    runner,
    mite,
    brute,
    warden,
    wasp,
    splitter,
    shard,
    mender,
    stalker,
    jammer,
    colossus,
)


def catalogue() -> Catalogue:
    for kind in KINDS:
        yield f"enemies/{kind.__name__}", Node("body", kind())


def portraits() -> Portraits:
    for kind in KINDS:
        yield f"enemies/{kind.__name__}", kind().turned(y=-150).turned(x=30)
