"""The hero: an engineer in a big gold helmet, to be found at a glance among teal turrets."""

from modelling.paint import BLACK, DARK, DEEP_TEAL, GOLD, MINT, SILVER, TEAL, WHITE
from modelling.shape import Catalogue, Node, Shape
from modelling.solids import ball, block, body, box, drum, limb, tube

HIP = 0.62


def gun() -> Shape:
    shape = box((0.18, 0.22, 0.56), WHITE, 0.04).at(z=-0.2) + box((0.07, 0.05, 0.34), MINT).at(
        0, 0.12, -0.2
    )
    shape += tube(
        [(0.06, 0.4), (0.06, 0.66, GOLD), (0.1, 0.68), (0.1, 0.8, BLACK), (0, 0.8)], DARK, 6
    )
    shape += box((0.1, 0.26, 0.12), DARK).turned(x=-15).at(0, -0.18, -0.02)
    return shape + box((0.09, 0.2, 0.14), TEAL).at(0, -0.16, -0.3)


def upper_body() -> Shape:
    shape = block((0.44, 0.46, 0.34), TEAL, 0.05, 1.3) + box((0.3, 0.18, 0.08), WHITE, 0.02).at(
        0, 0.3, -0.21
    )
    shape += box((0.28, 0.22, 0.34), WHITE, 0.06, 0.75).turned(z=-22).at(0.39, 0.44).paired()
    shape += limb((0.4, 0.4, 0), (0.32, 0.2, -0.2), (0.11, 0.1), DARK)
    shape += limb((-0.4, 0.4, 0), (-0.26, 0.22, -0.3), (0.11, 0.1), DARK)
    shape += limb((-0.28, 0.22, -0.27), (0.22, 0.26, -0.48), (0.1, 0.1), DEEP_TEAL)
    helmet = ball(0.33, GOLD, 10, 6) + box((0.11, 0.16, 0.5), WHITE, 0.03).at(0, 0.25, 0.03)
    helmet += body(
        [(0.24, 0.12, -0.15), (0.22, -0.12, -0.15), (0.13, 0.11, -0.3), (0.12, -0.08, -0.33)], MINT
    )
    helmet += drum(0.12, 0.08, TEAL, 6).turned(z=-90).at(x=0.27).paired()
    pack = box((0.46, 0.44, 0.24), DEEP_TEAL, 0.04) + drum(0.12, 0.16, MINT, 6).turned(x=90)
    pack += limb((-0.2, 0.2, 0), (-0.26, 0.8, 0.08), (0.025, 0.015), SILVER) + ball(
        0.05, GOLD, 4, 2
    ).at(-0.26, 0.8, 0.08)
    return shape + helmet.at(y=0.76) + pack.at(0, 0.28, 0.3)


def leg() -> Shape:
    shape = limb((0, 0.05, 0), (0, -0.4, 0), (0.15, 0.12), DARK) + box((0.18, 0.16, 0.1), TEAL).at(
        0, -0.26, -0.1
    )
    return shape + block((0.24, 0.24, 0.38), WHITE, 0.04, 0.8).at(0, -HIP, -0.05)


def catalogue() -> Catalogue:
    head = Node(
        "head", upper_body(), (0, HIP + 0.06, 0), (Node("muzzle", gun(), (0.28, 0.32, -0.2)),)
    )
    legs = Node("leg_l", leg(), (-0.16, HIP, 0)), Node("leg_r", leg(), (0.16, HIP, 0))
    yield (
        "hero",
        Node("base", box((0.46, 0.18, 0.32), DARK, 0.04).at(y=HIP), children=(*legs, head)),
    )
