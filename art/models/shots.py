"""Things that fly, each centred on the origin."""

from modelling.paint import DARK, GOLD, LEMON, LIME, MINT, TEAL, WHITE, Paint
from modelling.shape import Catalogue, Node, Shape
from modelling.solids import ball, box, drum, hoop, slab, tube


def blade(paint: Paint) -> Shape:
    """A boomerang a metre across, with a glowing leading edge."""
    wing = slab([(0, -0.3), (0.44, 0.06), (0.5, 0.28), (0.32, 0.2), (0, 0)], 0.07, paint, 0.015)
    edge = slab([(0, -0.37), (0.49, 0.03), (0.52, 0.28), (0, -0.2)], 0.03, LIME)
    return (wing + edge).paired()


def shell() -> Shape:
    bomb = tube(
        [(0, -0.3), (0.08, -0.3, DARK), (0.18, -0.04, GOLD), (0.18, 0.1, WHITE), (0, 0.34)],
        LEMON,
        6,
    )
    fin = box((0.36, 0.03, 0.14), TEAL).at(z=0.24)
    return (bomb + fin + fin.turned(z=90)).scaled(0.72)


def charge() -> Shape:
    caps = drum(0.1, 0.42, WHITE, 6).at(y=-0.21)
    return ball(0.19, DARK, 8, 5) + hoop(0.18, 0.06, 0.09, MINT) + caps


def catalogue() -> Catalogue:
    yield "charge", Node("body", charge())
    yield "shots/shell", Node("body", shell())
    yield "shots/boomerang", Node("body", blade(WHITE))
