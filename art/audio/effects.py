"""Weapons, impacts, alerts and buttons. Anything with a tune is in D, as the music is."""

from collections.abc import Sequence

import numpy as np

from audio.synth import (
    SINE,
    SOFT,
    SQUARE,
    Wave,
    after,
    bell,
    brass,
    burst,
    clang,
    clock,
    driven,
    filtered,
    glide,
    held,
    hertz,
    mix,
    noise,
    note,
    roomy,
    struck,
    thump,
    tone,
    whoosh,
    zap,
)

Sounds = dict[str, tuple[float, Wave]]
"""By name: the loudness of the loudest tenth of a second in dBFS, and the wave at any level."""


def explosion(size: float) -> Wave:
    """A crack, a body, a rumble and falling debris. `size` is about its length in seconds."""
    boom = mix(
        0.8 * thump(190, 50, 0.13 * size),
        0.7 * burst(900, 6000, 0.035 * size),
        1.3 * burst(160, 1300, 0.16 * size),
        0.5 * burst(40, 260, 0.26 * size),
    )
    debris = (
        after(size * (0.12 + 0.07 * n), burst(1200, 4500, 0.008, n) / (5 + 2 * n)) for n in range(7)
    )
    return roomy(mix(driven(boom, 1.7), *debris), 0.6 * size)


def gunshot(pitch: float, decay: float) -> Wave:
    crack = mix(thump(pitch * 3, pitch, decay), burst(pitch * 4, pitch * 32, decay * 0.6))
    return driven(crack, 1.8)


def chimes(keys: Sequence[float], gap: float, decay: float) -> Wave:
    return mix(*(after(gap * index, bell(key, decay)) for index, key in enumerate(keys)))


def chord(keys: Sequence[float], seconds: float) -> Wave:
    return mix(*(brass(key, seconds) for key in keys))


def weapons() -> Sounds:
    spin = 0.55 + 0.45 * np.sin(2 * np.pi * 17 * clock(0.5))
    pump = mix(burst(900, 3500, 0.012), after(0.09, burst(600, 2500, 0.016)))
    rail = mix(zap(2600, 95, 0.09), 0.8 * burst(2000, 9000, 0.03), thump(180, 48, 0.12))
    spring = struck(tone(glide(0.3, 140, 330, 0.05) + 22 * np.sin(190 * clock(0.3)), SOFT), 0.08)
    ice = (after(0.03 * n, 0.3 * bell(key, 0.05)) for n, key in enumerate((98, 93, 101)))
    return {
        "shot_plain": (-22, roomy(gunshot(100, 0.035), 0.16)),
        "shot_sentry": (-23, roomy(mix(gunshot(115, 0.024), 0.1 * clang(1250, 0.015)), 0.12)),
        "shot_hero": (
            -21,
            roomy(mix(0.6 * zap(1500, 260, 0.03, SQUARE), gunshot(150, 0.018)), 0.14),
        ),
        "shot_scatter": (-18, roomy(mix(gunshot(80, 0.07), after(0.26, 0.25 * pump)), 0.25)),
        "shot_mortar": (
            -18,
            roomy(
                mix(
                    driven(thump(260, 62, 0.085), 2),
                    0.4 * burst(200, 1400, 0.05),
                    0.14 * whoosh(0.45, 700, 2400),
                ),
                0.3,
            ),
        ),
        "shot_boomerang": (-22, mix(whoosh(0.5, 2000, 500) * spin, 0.5 * clang(620, 0.035))),
        "shot_rail": (-16, roomy(mix(driven(rail, 1.5), 0.15 * clang(1175, 0.16)), 0.5)),
        "shot_ricochet": (
            -22,
            roomy(
                mix(
                    zap(330, 1050, 0.04, SOFT),
                    0.6 * thump(320, 130, 0.025),
                    0.3 * burst(1000, 5000, 0.01),
                ),
                0.2,
            ),
        ),
        "shot_frost": (-25, roomy(mix(0.6 * whoosh(0.26, 5500, 1800), *ice), 0.25)),
        "shot_flak": (-20, roomy(mix(gunshot(135, 0.03), after(0.075, gunshot(120, 0.035))), 0.25)),
        "shot_ram": (
            -17,
            roomy(
                mix(
                    driven(thump(170, 50, 0.07), 2.5),
                    0.55 * clang(235, 0.08),
                    after(0.1, 0.16 * burst(2500, 7000, 0.08)),
                ),
                0.25,
            ),
        ),
        "sling": (-19, mix(spring, 0.45 * whoosh(0.35, 500, 2600))),
    }


def impacts() -> Sounds:
    squeal = 0.4 * zap(950, 160, 0.045, SQUARE)
    crunch = mix(*(after(0.022 * n, burst(500, 3800, 0.014, n) / (1 + n)) for n in range(4)))
    return {
        "hit": (-30, mix(thump(520, 190, 0.014), 0.7 * burst(900, 4200, 0.009))),
        "hit_armour": (-29, mix(clang(1480, 0.035), 0.5 * burst(2000, 7000, 0.005))),
        "hit_shield": (-29, mix(zap(620, 900, 0.04, SOFT), zap(655, 950, 0.04, SOFT))),
        "hit_wall": (-33, mix(burst(500, 3000, 0.014), 0.4 * thump(300, 150, 0.012))),
        "bounce": (-27, mix(zap(2700, 1100, 0.05, SINE), 0.6 * burst(1500, 6000, 0.006))),
        "blast": (-16, explosion(0.8)),
        "blast_frost": (
            -26,
            roomy(mix(0.5 * crunch, 0.4 * burst(2500, 8000, 0.06), clang(2350, 0.05)), 0.3),
        ),
        "death": (-23, roomy(mix(thump(380, 95, 0.035), squeal, 0.7 * crunch), 0.15)),
        "death_big": (-15, mix(explosion(1.4), 0.3 * zap(420, 45, 0.28))),
        "hero_hurt": (-19, driven(mix(zap(330, 110, 0.05, SQUARE), burst(300, 2000, 0.03)), 1.5)),
        "heal": (-29, roomy(chimes((81, 86, 88), 0.06, 0.08), 0.3)),
    }


def portals() -> Sounds:
    warble = 1 + 0.05 * np.sin(2 * np.pi * 21 * clock(0.6))
    opening = struck(tone(glide(0.6, 110, hertz(69), 0.09) * warble, SOFT), 0.2, 0.02)
    return {
        "portal": (
            -18,
            roomy(mix(opening, 0.5 * whoosh(0.4, 400, 4000), 0.7 * thump(200, 60, 0.06)), 0.6, 0.4),
        ),
        "teleport": (
            -27,
            roomy(mix(zap(380, 1700, 0.05, SINE), 0.3 * whoosh(0.18, 900, 4000)), 0.25, 0.4),
        ),
    }


def building() -> Sounds:
    ratchet = mix(*(after(0.045 * n, 0.3 * clang(900 + 130 * n, 0.01)) for n in range(4)))
    landing = mix(
        driven(thump(190, 58, 0.06), 2), 0.4 * clang(330, 0.05), 0.4 * burst(200, 1800, 0.04)
    )
    buzz = held(
        filtered(note(147, 0.09, SQUARE) + note(156, 0.09, SQUARE), "lowpass", 1500), 0.004, 0.02
    )
    return {
        "build": (
            -17,
            roomy(mix(landing, after(0.1, ratchet), after(0.3, 0.3 * bell(81, 0.08))), 0.3),
        ),
        "upgrade": (
            -17,
            roomy(
                mix(
                    0.6 * landing, ratchet, after(0.12, 0.5 * chimes((74, 77, 81, 86), 0.065, 0.14))
                ),
                0.5,
            ),
        ),
        "sell": (
            -20,
            roomy(mix(0.4 * whoosh(0.2, 2000, 400), after(0.06, chimes((88, 93), 0.07, 0.1))), 0.3),
        ),
        "refused": (-21, mix(buzz, after(0.12, buzz))),
    }


def alerts() -> Sounds:
    siren = mix(
        *(
            after(0.17 * n, held(note(hertz(key), 0.16, SQUARE[:7]), 0.005, 0.04))
            for n, key in enumerate((81, 75, 81, 75))
        )
    )
    drum = driven(mix(thump(130, 52, 0.2), 0.4 * burst(80, 700, 0.07)), 1.5)
    crackle = noise(0.5, 1200, 6000) * (note(47, 0.5, SINE) > 0.3)
    growl = tone(glide(1.6, 92, 55, 0.6), SQUARE) * (1 + 0.6 * note(27, 1.6, SINE))
    fanfare = (
        (0, (58, 62, 65), 0.42),
        (0.45, (60, 64, 67), 0.42),
        (0.9, (50, 62, 66, 69, 74), 1.9),
    )
    lament = (
        (0, (50, 62, 65, 69), 0.7),
        (0.7, (46, 58, 62, 67), 0.7),
        (1.4, (45, 57, 61, 64), 0.7),
        (2.1, (38, 50, 57, 62, 65), 1.8),
    )
    return {
        "leak": (-15, roomy(mix(0.45 * siren, drum), 0.5)),
        "wave_start": (
            -16,
            roomy(
                mix(
                    drum,
                    0.6 * chord((50, 57), 0.3),
                    after(0.32, mix(drum, 0.6 * chord((50, 57, 62), 1.0))),
                ),
                1.0,
                0.35,
            ),
        ),
        "wave_cleared": (
            -18,
            roomy(
                mix(chimes((74, 79, 81, 86), 0.1, 0.24), after(0.3, 0.25 * chord((62, 69), 0.8))),
                0.9,
                0.35,
            ),
        ),
        "stun": (-21, mix(struck(crackle, 0.16), 0.6 * zap(900, 70, 0.12))),
        "boss_phase": (
            -14,
            roomy(
                mix(drum, driven(held(growl, 0.1, 0.7), 1.5), 0.4 * chord((50, 51, 56), 1.4)), 1.0
            ),
        ),
        "hero_down": (-16, roomy(mix(0.7 * explosion(0.6), 0.6 * zap(700, 60, 0.25, SQUARE)), 0.6)),
        "hero_back": (
            -20,
            roomy(
                mix(0.4 * whoosh(0.4, 300, 3500), after(0.25, chimes((69, 74, 81), 0.07, 0.15))),
                0.6,
            ),
        ),
        "victory": (
            -15,
            roomy(
                mix(
                    *(after(at, mix(drum, 0.6 * chord(keys, s))) for at, keys, s in fanfare),
                    after(0.9, 0.5 * chimes((74, 78, 81, 86, 90, 93), 0.09, 0.3)),
                ),
                1.4,
                0.35,
            ),
        ),
        "defeat": (
            -16,
            roomy(
                mix(explosion(1.6), *(after(at, 0.35 * chord(keys, s)) for at, keys, s in lament)),
                1.4,
                0.35,
            ),
        ),
    }


def buttons() -> Sounds:
    return {
        "button_hover": (-36, bell(86, 0.012)),
        "button_press": (-25, mix(0.6 * thump(600, 250, 0.01), chimes((81, 86), 0.035, 0.025))),
        "button_back": (-26, mix(0.6 * thump(450, 200, 0.01), chimes((81, 74), 0.04, 0.025))),
    }


def catalogue() -> Sounds:
    return weapons() | impacts() | portals() | building() | alerts() | buttons()
