"""The interface's symbols. They are modelled like the rest, so all the icons match."""

from math import cos, pi, sin

from modelling.paint import DARK, GOLD, MINT, RED, SILVER, TEAL, WHITE, Paint, srgb
from modelling.shape import Portraits, Shape, join
from modelling.solids import ball, box, hoop, hull, lathe, limb, slab
from models.hero import gun
from models.shots import charge


def badge(outline: list[tuple[float, float]], paint: Paint) -> Shape:
    """An (x, y) outline, stood up to face the viewer."""
    return slab([(x, -y) for x, y in outline], 0.3, paint, 0.07).turned(x=90)


def sling() -> Shape:
    fork = badge(
        [
            (-0.16, -1),
            (0.16, -1),
            (0.16, -0.25),
            (0.72, 0.2),
            (0.72, 0.9),
            (0.42, 0.9),
            (0.42, 0.34),
            (0, 0.02),
            (-0.42, 0.34),
            (-0.42, 0.9),
            (-0.72, 0.9),
            (-0.72, 0.2),
            (-0.16, -0.25),
        ],
        TEAL,
    )
    band = limb((0.57, 0.75, 0.2), (0, 0.5, 0.3), (0.09, 0.09), WHITE).paired()
    return (fork + band + charge().scaled(1.7).at(0, 0.55, 0.4)).turned(z=-20)


def portal() -> Shape:
    def oval(code: str) -> Shape:
        rim = hoop(0.8, 0.34, 0.1, srgb(code).lit(), 20) + lathe([(0.7, 0), (0, 0)], DARK, 20)
        return rim.turned(x=90).stretched(x=0.66)

    return oval("2f9bff").at(-0.38, 0.14) + oval("ff8a24").at(0.38, -0.14, 0.3)


def coin() -> Shape:
    face = lathe([(1, 0), (0.9, 0.16), (0.74, 0.16), (0.66, 0.06), (0, 0.06)], GOLD, 6).turned(x=90)
    return (
        face + lathe([(0.42, 0.06), (0, 0.3)], GOLD.worn(), 4).turned(y=45).turned(x=90)
    ).turned(z=30)


def heart() -> Shape:
    half = [(0.42, 0.82), (0.8, 0.74), (1, 0.36), (0.84, -0.12)]
    return badge(
        [(0, 0.48), *half, (0, -0.92), *[(-x, y) for x, y in reversed(half)]], MINT.lit(0.3)
    )


def skull() -> Shape:
    half = [(0.4, 0.7), (0.72, 1.0), (0.92, 0.3), (0.8, -0.25), (0.48, -0.45), (0.42, -0.9)]
    shape = badge([*half, *[(-x, y) for x, y in reversed(half)]], RED)
    shape += hull(
        [(0.12, -0.1, 0.2), (0.64, 0.3, 0.2), (0.56, -0.14, 0.2), (0.4, 0, 0)], WHITE.lit()
    ).paired()
    return shape + box((0.09, 0.32, 0.4), DARK).at(0.14, -0.7).paired()


def star() -> Shape:
    notch = 0.5 * sin(pi / 5), 0.5 * cos(pi / 5), 0.0
    point = hull([(0, 1, 0), notch, (0, 0, 0), (0, 0, 0.4)], GOLD).paired()
    return join(point.turned(z=72 * index) for index in range(5))


def lock() -> Shape:
    keyhole = ball(0.17, DARK).at(0, -0.25, 0.25) + box((0.14, 0.36, 0.7), DARK).at(y=-0.48)
    return (
        hoop(0.46, 0.22, 0.2, WHITE, 14).turned(x=90).at(y=0.36)
        + box((1.5, 1.1, 0.6), SILVER, 0.1).at(y=-0.35)
        + keyhole
    )


def portraits() -> Portraits:
    symbols = {
        "gun": gun().turned(y=-75).turned(x=20, z=25),
        "sling": sling(),
        "portal": portal(),
        "credits": coin(),
        "life": heart(),
        "wave": skull(),
        "star": star(),
        "lock": lock(),
    }
    for name, symbol in symbols.items():
        yield f"ui/{name}", symbol
