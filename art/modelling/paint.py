"""The palette. Blue and orange are absent because they belong to the portals."""

from dataclasses import dataclass, replace


@dataclass(frozen=True)
class Paint:
    """A linear colour, and how much of it shines by its own light."""

    rgb: tuple[float, float, float]
    glow: float = 0.0

    def lit(self, glow: float = 1.0) -> "Paint":
        return replace(self, glow=glow)

    def worn(self) -> "Paint":
        """The paler shade of a bevel, which draws an edge even under flat light."""
        red, green, blue = (min(1.0, channel * 1.25 + 0.025) for channel in self.rgb)
        return replace(self, rgb=(red, green, blue))


def srgb(code: str) -> Paint:
    red, green, blue = ((byte / 255) ** 2.2 for byte in bytes.fromhex(code))
    return Paint((red, green, blue))


TEAL = srgb("17b8a6")
DEEP_TEAL = srgb("0e7c78")
WHITE = srgb("eef3f0")
SILVER = srgb("98a4ad")
STEEL = srgb("4b5563")
DARK = srgb("2b313c")
BLACK = srgb("14171d")
GOLD = srgb("f5cf47")
MINT = srgb("6bffdc").lit()
LEMON = srgb("fff08a").lit()
LIME = srgb("b4ff5e").lit()
ICE = srgb("d2fff8").lit(0.6)

RED = srgb("ec2f3f")
CRIMSON = srgb("a3163a")
MAGENTA = srgb("e22c9c")
PLUM = srgb("45162f")
BONE = srgb("f7dccb")
HOT_PINK = srgb("ff62c6").lit()
HOT_RED = srgb("ff3d4e").lit()
EYE = srgb("fff2c0").lit()

CONCRETE = srgb("b4b2ac")
SLATE = srgb("737884")
