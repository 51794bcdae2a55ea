"""What stands on the map: the core, gates, walls, portal panels and barriers."""

from modelling.paint import (
    BONE,
    CONCRETE,
    CRIMSON,
    DARK,
    GOLD,
    HOT_PINK,
    HOT_RED,
    MINT,
    PLUM,
    RED,
    SLATE,
    STEEL,
    TEAL,
    WHITE,
)
from modelling.shape import Catalogue, Node, Shape, join
from modelling.solids import body, box, gem, lathe

# A four-sided lathe of this radius fills a 2 m cell exactly.
CELL = 2**0.5


def core() -> Node:
    dais = lathe(
        [
            (1.3, 0),
            (1.3, 0.16, STEEL),
            (1.1, 0.3, WHITE),
            (0.8, 0.36),
            (0.7, 0.62, MINT),
            (0.5, 0.64, DARK),
            (0, 0.5),
        ],
        DARK,
    )
    claw = body([(0.2, 0, 0.8), (0.22, 0, 1.36), (0.16, 1.0, 1.36), (0.16, 0.9, 1.0)], WHITE, 0.04)
    claw += body(
        [(0.15, 0.9, 1.02), (0.15, 1.0, 1.34), (0.06, 1.9, 1.02), (0.06, 1.8, 0.92)], TEAL, 0.02
    )
    claw += box((0.1, 0.5, 0.06), MINT).at(0, 0.55, 1.36)
    crystal = gem(0.62, 1.5, MINT, 6).at(y=0.1) + lathe([(0, -0.75), (0.372, 0.1)], MINT, 6)
    crystal += gem(0.1, 0.36, WHITE.lit(), 4).at(0, 0.7, 0.95).ring(3)
    return Node("base", dais + claw.ring(4, 45), children=(Node("head", crystal, (0, 1.6, 0)),))


def gate() -> Shape:
    """Claws round a glowing pit. It is open above, so it reads whichever way it faces."""
    pit = lathe(
        [(1.3, 0), (1.16, 0.16, CRIMSON), (0.98, 0.14, HOT_RED), (0.6, 0.06, HOT_PINK), (0, 0.06)],
        PLUM,
    )
    claw = body([(0.26, 0, 0.72), (0.3, 0, 1.24), (0.22, 1.3, 1.42), (0.18, 1.2, 0.96)], PLUM, 0.04)
    claw += body(
        [(0.24, 1.1, 0.92), (0.26, 1.25, 1.48), (0.17, 2.35, 1.14), (0.12, 2.1, 0.8)], RED, 0.04
    )
    claw += body([(0.13, 2.05, 0.84), (0.15, 2.3, 1.1), (0, 2.95, 0.4)], BONE)
    claw += box((0.14, 0.8, 0.5), HOT_RED).turned(x=9).at(0, 0.68, 1.13)
    spread = ((0, 0.75), (52, 0.88), (-52, 0.88), (108, 1.0), (-108, 1.0))
    claws = join(claw.stretched(y=height).turned(y=angle) for angle, height in spread)
    rift = gem(0.42, 1.3, HOT_PINK, 6).at(0, 0.9, 0.3) + lathe(
        [(0, 0.3), (0.252, 0.9)], HOT_PINK, 6
    ).at(z=0.3)
    return pit + claws + rift


def wall() -> Shape:
    return lathe(
        [
            (CELL, 0),
            (CELL, 0.5),
            (CELL - 0.1, 0.62, CONCRETE),
            (CELL - 0.1, 2.0),
            (CELL - 0.1, 3.2, DARK),
            (CELL - 0.1, 3.4, SLATE),
            (CELL, 3.5),
            (CELL, 3.9, SLATE.worn()),
            (CELL - 0.14, 4, SLATE),
            (0, 4),
        ],
        STEEL,
        4,
    )


def panel() -> Shape:
    """White on every side and on top, since from above many faces are edge-on."""
    frame = lathe(
        [
            (CELL, 0),
            (CELL, 0.2),
            (CELL - 0.08, 0.24),
            (CELL - 0.08, 3.8),
            (CELL, 3.84),
            (CELL, 3.9),
            (0, 3.9),
        ],
        DARK,
        4,
    )
    shine = WHITE.lit(0.3)
    tile = lathe([(CELL - 0.06, 0), (CELL - 0.14, 0.055), (0, 0.055)], shine, 4)
    side = tile.stretched(z=1.84).turned(x=90).at(0, 2.02, 0.945)
    return frame + side.ring(4) + tile.stretched(y=1.8).at(y=3.9)


def barrier() -> Shape:
    kerb = lathe(
        [
            (CELL, 0),
            (CELL, 0.16, SLATE),
            (CELL - 0.16, 0.5, CONCRETE.worn()),
            (CELL - 0.3, 0.6, CONCRETE),
            (0.8, 0.6, SLATE),
            (0.74, 0.55),
            (0, 0.55),
        ],
        STEEL,
        4,
    )
    mark = box((0.5, 0.14, 0.04), GOLD).turned(x=-18).at(0, 0.34, 0.935)
    return kerb + mark.ring(4)


def catalogue() -> Catalogue:
    yield "core", core()
    yield "gate", Node("body", gate().without_underside())
    for piece in (wall, panel, barrier):
        yield f"map/{piece.__name__}", Node("body", piece())
