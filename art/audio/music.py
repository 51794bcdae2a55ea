"""One piece in D minor, as two loops of equal length: `calm` always plays, `battle` joins it."""

from collections.abc import Iterator
from functools import cache

import numpy as np

from audio.synth import (
    RATE,
    SAW,
    SOFT,
    Wave,
    bell,
    brass,
    burst,
    driven,
    filtered,
    hall,
    held,
    hertz,
    mix,
    note,
    struck,
    thump,
    whoosh,
)

BEAT = 60 / 112
BEATS_A_CHORD = 8
# A bass note and the pad's voicing above it, as MIDI note numbers.
D_MINOR, B_FLAT = (38, 57, 62, 65), (34, 58, 62, 65)
F_MAJOR, C_MAJOR = (41, 57, 60, 65), (36, 55, 60, 64)
G_MINOR, A_MAJOR, A_MINOR = (43, 58, 62, 67), (33, 57, 61, 64), (33, 57, 60, 64)
VERSE = (D_MINOR, B_FLAT, F_MAJOR, C_MAJOR, D_MINOR, B_FLAT, G_MINOR, A_MAJOR)
CHORUS = (B_FLAT, C_MAJOR, D_MINOR, A_MINOR, G_MINOR, B_FLAT, C_MAJOR, A_MAJOR)
CHORDS = VERSE + CHORUS
# A phrase for each chord, as note:beats.
TUNE = (
    "69:3 74:1 76:1 77:3", "77:1.5 76:0.5 74:2 70:4", "69:3 72:1 77:1 79:3", "79:1.5 77:0.5 76:6",
    "69:3 74:1 76:1 77:3", "77:1.5 79:0.5 81:2 77:4", "79:3 77:1 74:2 70:2", "73:3 74:1 76:4",
    "77:1.5 74:1.5 77:1 82:4", "79:1.5 76:1.5 79:1 84:4", "81:3 79:1 77:2 74:2", "76:3 72:1 69:4",
    "70:1.5 74:1.5 79:1 82:4", "81:1.5 77:1.5 74:1 77:4", "76:3 77:1 79:2 76:2", "76:3 74:1 73:4",
)  # fmt: skip


class Loop:
    """A stereo track on which whatever runs off the end comes round again, so it has no seam."""

    def __init__(self) -> None:
        self.samples = np.zeros((round(len(CHORDS) * BEATS_A_CHORD * BEAT * RATE), 2))

    def play(self, beat: float, wave: Wave, level: float, pan: float = 0) -> None:
        places = (round(beat * BEAT * RATE) + np.arange(len(wave))) % len(self.samples)
        self.samples[places] += level * np.outer(wave, np.sqrt([1 - pan, 1 + pan]))

    def echo(self, beat: float, wave: Wave, level: float) -> None:
        for repeat, pan in enumerate((0, -0.7, 0.7)):
            self.play(beat + 0.75 * repeat, wave, level * 0.38**repeat, pan)

    def in_hall(self, seconds: float, wet: float) -> Wave:
        count = len(self.samples)
        room = np.fft.rfft(np.column_stack([hall(seconds, 1), hall(seconds, 2)]), count, axis=0)
        return self.samples + wet * np.fft.irfft(
            np.fft.rfft(self.samples, axis=0) * room, count, axis=0
        )


def melody() -> Iterator[tuple[float, int, float]]:
    """Each note's beat, key and length in beats."""
    beat = 0.0
    for word in " ".join(TUNE).split():
        key, beats = word.split(":")
        yield beat, int(key), float(beats)
        beat += float(beats)


@cache
def pad(key: float) -> Wave:
    wave = note(hertz(key), (BEATS_A_CHORD + 2) * BEAT, SAW[:8])
    return held(filtered(wave, "lowpass", 900), 1.1, 1.5)


@cache
def pluck(key: int) -> Wave:
    return struck(note(hertz(key), 0.8, SAW[:8], 7), 0.2, 0.004)


@cache
def bass(key: int) -> Wave:
    return struck(driven(note(hertz(key), 0.22, SAW, 1.6), 1.6), 0.11, 0.004)


def calm() -> Wave:
    loop = Loop()
    for index, (root, *voicing) in enumerate(CHORDS):
        start = index * BEATS_A_CHORD
        loop.play(
            start, held(note(hertz(root), (BEATS_A_CHORD + 0.5) * BEAT, SOFT), 0.25, 0.6), 0.2
        )
        for key in voicing:
            loop.play(start - 1, pad(key - 0.06), 0.075, -0.7)
            loop.play(start - 1, pad(key + 0.06), 0.075, 0.7)
        arpeggio = (*voicing, voicing[0] + 12)
        for step, degree in enumerate((0, 1, 2, 3, 1, 2, 3, 2) * 2):
            loop.echo(start + step / 2, pluck(arpeggio[degree]), 0.06 if step % 8 % 3 else 0.11)
    for beat, key, _ in melody():
        loop.echo(beat, bell(key, 0.55), 0.15)
    return loop.in_hall(3.0, 0.4)


def drums(loop: Loop, bar: int) -> None:
    kick = driven(mix(thump(170, 50, 0.075), 0.15 * burst(1000, 5000, 0.004)), 1.6)
    snare = mix(0.7 * thump(300, 180, 0.035), burst(900, 7000, 0.055, bar))
    chorus, fill = bar >= 2 * len(VERSE), bar % 8 == 7
    for beat in (0, 1, 2, 3) if chorus else (0, 1.5, 2.5):
        loop.play(4 * bar + beat, kick, 0.5)
    for beat in (1, 3):
        loop.play(4 * bar + beat, snare, 0.26)
    for step in range(0, 16, 1 if chorus else 2):
        hat = burst(6500, 13000, 0.035 if step % 4 == 2 else 0.012, step)
        loop.play(4 * bar + step / 4, hat, 0.07 if step % 4 == 2 else 0.045, 0.35)
    if fill:
        loop.play(4 * bar, whoosh(4.4 * BEAT, 400, 6000), 0.07)
        for step, pitch in enumerate((150, 150, 125, 125, 100, 85)):
            loop.play(
                4 * bar + 2.5 + step / 4, thump(pitch * 1.7, pitch, 0.07), 0.3, 0.5 - step / 5
            )
    if bar % 8 == 0:
        loop.play(4 * bar, burst(3500, 11000, 0.5), 0.11, -0.3)


def battle() -> Wave:
    dry, wet = Loop(), Loop()
    for bar in range(2 * len(CHORDS)):
        drums(dry, bar)
        root, *voicing = CHORDS[bar // 2]
        for step in (0, 2, 3, 4, 6, 7, 8, 10, 11, 12, 14, 15):
            dry.play(4 * bar + step / 4, bass(root + (24 if step % 8 == 6 else 12)), 0.17)
        stab = mix(*(brass(key, 0.22, 2) for key in voicing))
        for beat, pan in ((0, -0.4), (0.75, 0.4), (1.5, -0.4), (3, 0.4)):
            wet.play(4 * bar + beat, stab, 0.09, pan)
    for beat, key, beats in melody():
        if beat >= 4 * BEATS_A_CHORD:
            wet.echo(beat, brass(key - 12, beats * BEAT, 0.15), 0.17)
    return dry.in_hall(0.8, 0.12) + wet.in_hall(2.2, 0.35)


def catalogue() -> dict[str, Wave]:
    """Both layers, scaled so that together they peak at half of full scale."""
    layers = {"calm": calm(), "battle": 1.6 * battle()}
    peak = np.abs(layers["calm"] + layers["battle"]).max()
    return {name: layer * 0.5 / peak for name, layer in layers.items()}
