"""The nine turrets. Each has its own outline from above, since that is how players see them."""

from collections.abc import Callable

from modelling.paint import BLACK, DARK, GOLD, ICE, LEMON, LIME, MINT, SILVER, STEEL, WHITE
from modelling.shape import Catalogue, Node, Portraits, Shape, join
from modelling.solids import ball, body, box, drum, gem, hoop, lathe, limb, slab, tube
from models.shots import blade
from models.turret_parts import GRADES, Grade, Gun, barrel, base, canister


def sentry(grade: Grade) -> Gun:
    """A sloped box with ammunition drums: one barrel, two, a rotary gun or a long cannon."""
    sides = [(0.36, -0.3, -0.42), (0.36, -0.3, 0.5), (0.36, 0.1, -0.46), (0.36, 0.2, 0.56)]
    head = body([*sides, (0.28, 0.34, -0.16), (0.28, 0.34, 0.42)], grade.shell, 0.04)
    head += box((0.2, 0.08, 0.56), grade.armour).at(0, 0.35, 0.14)
    head += box((0.4, 0.07, 0.1), LEMON).turned(x=-38).at(0, 0.23, -0.31)
    magazine = drum(0.29, 0.26, grade.armour, bevel=0.06) + drum(0.13, 0.3, DARK, 6)
    magazine = magazine.turned(z=-90).at(0.34, 0, 0.16)
    head += magazine if grade.tier == 1 else magazine.paired()
    if grade.tier == 3:
        head += box((0.6, 0.36, 0.3), DARK, 0.04).at(0, 0, 0.66)
        head += box((0.07, 0.3, 0.5), grade.trim, taper=0.6).at(0.24, 0.4, 0.42).paired()
    rotary = barrel(0.055, 1.25, SILVER, 4).turned(x=90).at(x=0.14).ring(6).turned(x=-90)
    rotary += join(drum(0.24, 0.12, GOLD).turned(x=-90).at(z=z) for z in (-0.5, -0.95))
    cannon = barrel(0.12, 1.4, GOLD) + box((0.52, 0.2, 0.16), GOLD, 0.03).at(z=-1.24)
    cannon += canister(0.19, 0.6, grade.armour, LEMON).at(z=-0.66)
    single = barrel(0.095, 1.3, grade.trim) + canister(0.15, 0.4, STEEL, STEEL).at(z=-0.56)
    return head, grade.pick(single, single.at(x=0.17).paired(), rotary, cannon)


def scatter(grade: Grade) -> Gun:
    """A fan of bell-mouthed barrels."""
    fan = [(0.2, 0.52), (0.66, -0.22), (0.3, -0.42)]
    edge = [(x * k, y, z * k) for x, z in fan for y, k in ((-0.24, 1), (0.16, 1), (0.3, 0.8))]
    head = body(edge, grade.shell, 0.03)
    rib = box((0.11, 0.07, 0.56), grade.armour).at(0, 0.31, -0.5)
    head += join(rib.turned(y=angle).at(z=0.48) for angle in (-26, 0, 26))
    head += drum(0.24, 0.56, DARK, bevel=0.05).at(0, -0.16, 0.42)
    head += drum(0.13, 0.05, LEMON, 6).at(0, 0.4, 0.42)
    if grade.tier > 1:
        head += (
            box((0.14, 0.5, 0.8), grade.trim, 0.04, 0.8).turned(y=-32).at(0.52, 0, 0.14).paired()
        )
    count, step, bore = grade.pick((3, 21, 0.1), (4, 17, 0.095), (6, 13, 0.08), (2, 25, 0.17))
    mouth = bore * 1.75
    bell = tube(
        [
            (bore, 0.5),
            (bore, 1.05, grade.trim),
            (mouth, 1.32),
            (mouth * 0.75, 1.32, BLACK),
            (0, 1.2),
        ],
        DARK,
        6,
    )
    return head, join(bell.turned(y=step * (i - (count - 1) / 2)) for i in range(count)).at(z=0.42)


def mortar(grade: Grade) -> Gun:
    """A fat pot slung between two cheeks, on a ring of shells."""
    head = drum(0.68, 0.18, grade.shell, 10, 0.05).at(y=-0.52)
    cheek = box((0.18, 0.62, 0.8), grade.armour, 0.04, 0.6).at(0.52, -0.1)
    head += (cheek + drum(0.14, 0.08, DARK, 6).turned(z=-90).at(0.58)).paired()
    shell = lathe([(0.1, 0), (0.1, 0.2, GOLD), (0, 0.38)], DARK, 5).at(0, -0.36, 0.6)
    count = grade.tier + 1
    head += join(shell.turned(y=24 * (index - (count - 1) / 2)) for index in range(count))

    def pot(r: float, length: float) -> Shape:
        breech = [(0, -0.34), (r * 0.7, -0.3), (r * 1.08, -0.08)]
        lip = length - 0.18
        return tube(
            [
                *breech,
                (r * 1.08, 0.26, LEMON if grade.tier > 1 else DARK),
                (r * 0.92, 0.34, grade.shell),
                (r * 0.92, lip, grade.trim),
                (r * 1.12, lip + 0.03),
                (r * 1.12, length),
                (r * 0.8, length, BLACK),
                (r * 0.7, length - 0.2),
                (0, length - 0.2),
            ],
            grade.shell,
            10 if r > 0.3 else 7,
        )

    cluster = pot(0.22, 0.9).turned(x=90).at(z=0.25).ring(3).turned(x=-90)
    return head, grade.pick(pot(0.36, 0.78), pot(0.39, 0.9), pot(0.44, 1.05), cluster)


def boomerang(grade: Grade) -> Gun:
    """A low turntable with the next blade lying ready on its arm."""
    head = lathe(
        [(0.4, -0.4), (0.62, -0.26), (0.62, -0.14), (0.5, -0.04), (0, -0.04)], grade.shell, 10
    )
    head += box((0.5, 0.4, 0.36), DARK, 0.05, 0.8).at(0, 0.02, 0.56)
    head += box((0.26, 0.05, 0.16), LIME).at(0, 0.23, 0.56)
    if grade.tier > 1:
        head += canister(0.15, 0.5, grade.trim, DARK).at(0.4, -0.02, 0.56).paired()
    arm = box((0.2, 0.14, 1.2), DARK).at(0, 0.02, -0.15) + drum(0.11, 0.34, STEEL, 6).at(z=-0.42)
    single = blade(WHITE).scaled(1.45).at(0, 0.2, -0.22)
    stack = single + blade(grade.armour if grade.tier == 3 else SILVER).scaled(1.1).at(0, 0.3, 0.2)
    vane = slab(
        [(-0.16, 0), (0.16, 0), (0.2, -0.55), (-0.22, -0.88), (-0.08, -0.5)], 0.1, WHITE, 0.025
    )
    vane += slab([(0.19, -0.05), (0.28, -0.58), (-0.22, -0.92), (0.1, -0.5)], 0.05, LIME)
    star = (vane.ring(3) + drum(0.24, 0.12, GOLD, 6, 0.04)).at(0, 0.3, -0.25)
    twin = blade(GOLD).scaled(1.65).at(0, 0.17, -0.4) + stack.at(0, 0.1, 0.2)
    return head, arm + grade.pick(single, stack, twin, star)


def rail(grade: Grade) -> Gun:
    """Two long rails with the charge glowing between them."""
    tail = [
        (0.26, -0.3, -0.3),
        (0.26, -0.3, 0.6),
        (0.28, 0.16, -0.34),
        (0.2, 0.3, 0),
        (0.2, 0.26, 0.8),
    ]
    head = body(tail, grade.shell, 0.04) + box((0.1, 0.05, 0.6), MINT).at(0, 0.29, 0.36)
    cell = canister(0.15, 0.7, DARK, MINT).at(0.38, -0.08, 0.34)
    head += (cell + (cell.at(-0.03, 0.27, 0.1) if grade.tier > 1 else Shape())).paired()
    length, gap = grade.pick((1.5, 0.07), (1.6, 0.07), (1.75, 0.07), (1.45, 0.15))
    outline = [(gap, 0), (gap + 0.17, 0), (gap + 0.14, 0.35 - length), (gap, -length)]
    muzzle = slab(outline, 0.2, WHITE if grade.name != "3a" else DARK, 0.025).paired()
    muzzle += box((gap * 2, 0.07, length - 0.2), MINT).at(z=0.1 - length / 2)
    coil = hoop(gap + 0.2, 0.1, 0.11, grade.pick(DARK, grade.shell, GOLD, GOLD), 6).turned(x=90)
    muzzle += join(coil.at(z=-0.55 - 0.28 * index) for index in range(grade.tier))
    if grade.name == "3b":
        head += slab([(0.4, 0), (0.85, 0.5), (0.85, 0.85), (0.4, 0.6)], 0.1, GOLD, 0.02).paired()
    return head, muzzle


def ricochet(grade: Grade) -> Gun:
    """A globe with a hopper of glowing balls, and a forked muzzle."""
    head = ball(0.52, grade.shell, 10, 6) + hoop(0.52, 0.12, 0.12, DARK, 10)
    head += lathe([(0.16, 0.35), (0.38, 0.6), (0.3, 0.6, BLACK), (0, 0.52)], grade.armour).at(z=0.2)
    head += ball(0.14, LIME, 6, 3).at(0.16, 0.64).ring(3).at(z=0.2)
    if grade.tier > 1:
        bumper = drum(0.26, 0.16, grade.trim, 6, 0.05) + drum(0.12, 0.2, LIME, 6)
        head += bumper.turned(z=-65).at(0.46, 0.08).paired()
    prong = slab([(0.1, -0.5), (0.4, -0.8), (0.24, -1.2), (0.22, -0.84)], 0.2, grade.trim, 0.02)
    gun = barrel(0.13, 0.85, STEEL) + ball(0.12, LIME, 6, 3).at(z=-0.92)
    forked = gun + prong.paired()
    twin = gun.at(0.2, 0, -0.1).paired() + prong.at(x=0.2).paired()
    crossed = (forked + prong.paired().turned(z=90)).scaled(1.2)
    return head, grade.pick(forked, forked, twin, crossed)


def frost(grade: Grade) -> Gun:
    """A tank crowned with ice, spraying through a dish."""
    head = lathe(
        [(0.4, -0.4), (0.54, -0.24), (0.54, 0.1, WHITE), (0.42, 0.26), (0, 0.26)], grade.shell, 6
    )
    head += gem(0.2, grade.pick(0.65, 0.8, 1.05, 0.7), ICE).at(y=0.2)
    spike = gem(0.13, grade.pick(0.45, 0.55, 0.7, 0.6), ICE, 4).turned(x=38).at(0, 0.18, 0.18)
    head += spike.ring(grade.pick(3, 4, 6, 5))
    if grade.tier > 1:
        head += canister(0.19, 0.62, grade.armour, ICE).at(0.6, -0.1, 0.14).paired()
    dish = tube(
        [(0.13, 0.3), (0.13, 0.62, grade.trim), (0.36, 0.86), (0.3, 0.88, ICE), (0, 0.72)], DARK, 6
    )
    dish += gem(0.09, 0.36, ICE, 4).turned(x=-90).at(z=-0.72)
    return head, grade.pick(dish, dish, dish.scaled(1.2), dish.turned(y=-14).at(x=0.14).paired())


def flak(grade: Grade) -> Gun:
    """Two gun pods either side of a radar mast."""
    head = box((0.44, 0.7, 0.7), DARK, 0.05, 0.75).at(y=-0.05)
    head += limb((0, 0.2, 0.15), (0, 0.62, 0.3), (0.08, 0.06), STEEL)
    radar = lathe([(0, -0.1), (0.36, 0.06), (0.33, 0.09), (0.07, 0, LEMON), (0, 0.24)], WHITE)
    head += radar.scaled(0.8 + 0.12 * grade.tier).turned(x=-25).at(0, 0.66, 0.3)
    height = grade.pick(0.36, 0.5, 0.52, 0.52)
    pod = box((0.42, height, 0.8), grade.shell, 0.05)
    pod += box((0.44, height + 0.03, 0.14), grade.armour).at(z=0.12)
    gun = barrel(0.06, 1.0, grade.trim, 4)
    rocket = tube([(0.09, 0.3), (0.09, 0.6, GOLD), (0, 0.86)], WHITE, 5)
    four = [(x, y) for x in (-0.1, 0.1) for y in (-0.12, 0.12)]
    pod += grade.pick(
        barrel(0.08, 0.95, grade.trim),
        gun.at(x=0.1).paired(),
        join(gun.at(x, y, -y) for x, y in four),
        join(rocket.at(x, y, y) for x, y in four),
    )
    return head, pod.at(0.44, 0.08).paired()


def ram(grade: Grade) -> Gun:
    """A striped plate on a piston, driven by flywheels."""
    head = box((0.66, 0.6, 0.86), grade.shell, 0.07, 0.85).at(0, -0.02, 0.26)
    head += canister(0.17, 0.7, grade.armour, MINT).at(0, 0.3, 0.28)
    if grade.tier > 1:
        wheel = drum(0.38, 0.16, DARK, 10, 0.04) + drum(0.2, 0.2, grade.trim, 6)
        head += wheel.turned(z=-90).at(0.32, 0, 0.34).paired()
    stripes = grade.pick(5, 5, 7, 5)
    piston = tube([(0.11, 0), (0.11, 0.7)], SILVER, 6) + canister(0.17, 0.26, DARK, DARK).at(
        z=-0.26
    )
    muzzle = piston if grade.tier == 1 else piston.at(x=0.2).paired()
    stripe = [(0.11, -0.3, -0.9), (0.11, -0.3, -0.62), (0.11, 0.3, -0.6), (0.11, 0.3, -0.84)]
    for index in range(stripes):
        muzzle += body(stripe, BLACK if index % 2 else GOLD).at(x=0.22 * (index - stripes // 2))
    muzzle += (
        box((0.14, 0.7, 0.44), grade.armour, 0.04).at(0.11 * stripes + 0.05, 0, -0.74).paired()
    )
    if grade.name == "3b":
        muzzle += join(tube([(0.17, 0.84), (0, 1.3)], WHITE, 4).at(x=x) for x in (-0.38, 0, 0.38))
    return head, muzzle


KINDS: tuple[Callable[[Grade], Gun], ...] = (
    sentry,
    scatter,
    mortar,
    boomerang,
    rail,
    ricochet,
    frost,
    flak,
    ram,
)
# How far a gun that shoots upward raises its muzzle for its icon, in degrees.
PORTRAIT_PITCH = {"mortar": 50, "flak": 25}


def catalogue() -> Catalogue:
    for kind in KINDS:
        for grade in GRADES:
            head, muzzle = (part.scaled(grade.size) for part in kind(grade))
            gun = Node("head", head.at(y=1), children=(Node("muzzle", muzzle, (0, 1, 0)),))
            stand = Node("base", base(grade).without_underside(), children=(gun,))
            yield f"turrets/{kind.__name__}_{grade.name}", stand


def portraits() -> Portraits:
    """The base is shrunk, because it is the gun that tells kinds apart."""
    for kind in KINDS:
        for grade in GRADES:
            head, muzzle = kind(grade)
            gun = head + muzzle.turned(x=PORTRAIT_PITCH.get(kind.__name__, 0))
            posed = (gun.at(y=0.72) + base(grade).scaled(0.62)).turned(y=-125).turned(x=34)
            yield f"turrets/{kind.__name__}_{grade.name}", posed
