"""What all turrets share: the four grades, the base that grows with them, and barrels."""

from dataclasses import dataclass
from typing import TypeVar

from modelling.paint import BLACK, DARK, DEEP_TEAL, GOLD, MINT, SILVER, SLATE, TEAL, WHITE, Paint
from modelling.shape import Shape
from modelling.solids import block, drum, lathe, tube

T = TypeVar("T")
Gun = tuple[Shape, Shape]
"""A head and its muzzle, both drawn about the barrel's pivot."""


@dataclass(frozen=True)
class Grade:
    """A tier, or one of the two specialisations of the top tier, and its livery."""

    name: str
    tier: int
    size: float
    shell: Paint
    armour: Paint
    trim: Paint

    def pick(self, first: T, second: T, top_a: T, top_b: T) -> T:
        return (first, second, top_a, top_b)[GRADES.index(self)]


GRADES = (
    Grade("1", 1, 0.98, TEAL, WHITE, SILVER),
    Grade("2", 2, 1.06, TEAL, WHITE, WHITE),
    Grade("3a", 3, 1.15, WHITE, TEAL, GOLD),
    Grade("3b", 3, 1.15, DEEP_TEAL, TEAL, GOLD),
)


def base(grade: Grade) -> Shape:
    """Round at tier 1, square with white corners at tier 2, and gold-capped at tier 3."""
    neck = lathe(
        [(0.56, 0.2), (0.5, 0.4, MINT), (0.47, 0.46, BLACK), (0.3, 0.47), (0.3, 0.8)], DARK
    )
    if grade.tier == 1:
        foot = block((0.34, 0.3, 0.44), DARK, taper=0.7).topped(DEEP_TEAL).at(z=0.78)
        return neck + drum(0.84, 0.22, SLATE, bevel=0.08) + foot.ring(4, 45)
    pad = lathe([(1.3, 0), (1.3, 0.14, SLATE.worn()), (1.16, 0.26, SLATE), (0, 0.26)], DARK, 4)
    if grade.tier == 2:
        corner = block((0.46, 0.4, 0.46), WHITE, taper=0.8)
        return neck + pad + corner.at(0.73, 0, 0.73).ring(4)
    tower = lathe([(0.38, 0), (0.32, 0.44, GOLD), (0.2, 0.58, MINT), (0, 0.62)], DARK, 4)
    skirt = lathe([(0.86, 0.26), (0.8, 0.34), (0.5, 0.36)], grade.pick(TEAL, TEAL, TEAL, WHITE))
    return neck + pad + skirt + tower.at(0.7, 0, 0.7).ring(4)


def barrel(radius: float, length: float, tip: Paint, sides: int = 6) -> Shape:
    """A dark barrel from the pivot forward, ending in a collar and a black bore."""
    collar, start = radius * 1.4, length - min(0.26, radius * 2.2)
    return tube(
        [
            (radius, 0),
            (radius, start, tip),
            (collar, start),
            (collar, length),
            (radius * 0.85, length, BLACK),
            (0, length),
        ],
        DARK,
        sides,
    )


def canister(radius: float, length: float, paint: Paint, band: Paint, sides: int = 6) -> Shape:
    """A banded tank that lies along Z, centred on the origin."""
    end, inner = length / 2, radius * 0.65
    back = [(0, -end), (inner, -end), (radius, -end * 0.7)]
    front = [(radius, end * 0.7), (inner, end), (0, end)]
    return tube(
        [*back, (radius, -end * 0.25, band), (radius, end * 0.25, paint), *front], paint, sides
    )
