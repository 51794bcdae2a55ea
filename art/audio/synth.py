"""Oscillators, noise, filters and envelopes. Times are seconds and pitches are hertz."""

from collections.abc import Sequence
from typing import Literal

import numpy as np
from numpy.typing import NDArray
from scipy import signal

RATE = 44100
Wave = NDArray[np.float64]

SINE = (1.0,)
SAW = tuple(1 / n for n in range(1, 25))
SQUARE = tuple(n % 2 / n for n in range(1, 16))
SOFT = (1.0, 0.3, 0.12, 0.05)


def clock(seconds: float) -> Wave:
    return np.arange(round(seconds * RATE), dtype=np.float64) / RATE


def hertz(note: float) -> float:
    """The pitch of a MIDI note number."""
    return float(440 * 2 ** ((note - 69) / 12))


def glide(seconds: float, start: float, end: float, time: float) -> Wave:
    """Moves from `start` toward `end`, with `time` as its time constant."""
    return end + (start - end) * np.exp(-clock(seconds) / time)


def tone(pitch: Wave, harmonics: Sequence[float] = SINE, mellowing: float = 0) -> Wave:
    """Additive, so it never aliases. Higher harmonics die faster by `mellowing` a second."""
    phase, time = 2 * np.pi * np.cumsum(pitch) / RATE, np.arange(len(pitch)) / RATE
    wave = np.zeros(len(pitch))
    for index, level in enumerate(harmonics):
        if level and (index + 1) * pitch.max() < 16000:
            wave += level * np.sin((index + 1) * phase) * np.exp(-mellowing * index * time)
    return wave


def note(pitch: float, seconds: float, harmonics: Sequence[float], mellowing: float = 0) -> Wave:
    return tone(np.full(len(clock(seconds)), pitch), harmonics, mellowing)


def filtered(wave: Wave, kind: Literal["lowpass", "highpass"], cutoff: float) -> Wave:
    return np.asarray(signal.sosfilt(signal.butter(2, cutoff, kind, fs=RATE, output="sos"), wave))


def noise(seconds: float, low: float, high: float, seed: int = 0) -> Wave:
    """A band of noise, about as loud as a sine wave whatever the band."""
    white = np.random.default_rng([seed, int(low), int(high)]).normal(size=len(clock(seconds)))
    band = filtered(filtered(white, "highpass", low), "lowpass", high)
    return np.asarray(0.5 * band / band.std())


def struck(wave: Wave, decay: float, attack: float = 0.001) -> Wave:
    """Rises, dies away with `decay` as its time constant, and ends on silence."""
    time = np.arange(len(wave)) / RATE
    return held(wave * np.exp(-time / decay), attack, 0.2 * time[-1])


def held(wave: Wave, attack: float, release: float) -> Wave:
    time = np.arange(len(wave), dtype=np.float64) / RATE
    return wave * np.clip(time / attack, 0, 1) * np.clip(time[::-1] / release, 0, 1)


def mix(*waves: Wave) -> Wave:
    total = np.zeros(max(map(len, waves)))
    for wave in waves:
        total[: len(wave)] += wave
    return total


def after(seconds: float, wave: Wave) -> Wave:
    return np.pad(wave, (round(seconds * RATE), 0))


def driven(wave: Wave, amount: float) -> Wave:
    """Soft clipping, which gives a low thump the harmonics that small speakers can play."""
    return np.tanh(wave * amount)


def hall(seconds: float, seed: int = 0) -> Wave:
    """The echo of a room, at unit energy."""
    echo = struck(noise(seconds, 250, 4500, seed), seconds / 6, 0.015)
    return np.asarray(echo / np.linalg.norm(echo))


def roomy(wave: Wave, seconds: float, wet: float = 0.25) -> Wave:
    return mix(wave, wet * signal.fftconvolve(wave, hall(seconds)))


def thump(start: float, end: float, decay: float) -> Wave:
    return struck(tone(glide(decay * 5, start, end, decay / 2.5)), decay)


def burst(low: float, high: float, decay: float, seed: int = 0) -> Wave:
    return struck(noise(decay * 5, low, high, seed), decay)


def zap(start: float, end: float, decay: float, harmonics: Sequence[float] = SAW) -> Wave:
    return struck(tone(glide(decay * 5, start, end, decay), harmonics), decay)


def clang(pitch: float, decay: float) -> Wave:
    """Struck metal, whose overtones are out of tune with each other."""
    modes = enumerate((1, 1.59, 2.76, 4.07), start=1)
    return mix(*(struck(note(pitch * m, decay * 5, SINE), decay / n**0.5) / n for n, m in modes))


def bell(key: float, decay: float) -> Wave:
    return struck(note(hertz(key), decay * 5, (1, 0.35, 0, 0.22, 0, 0.06), 2.5), decay, 0.003)


def brass(key: float, seconds: float, mellowing: float = 0.5) -> Wave:
    voices = (note(hertz(key + detune), seconds, SAW[:14], mellowing) for detune in (-0.07, 0.06))
    return held(filtered(mix(*voices), "lowpass", 2600), 0.025, min(0.4, seconds / 3)) / 2


def whoosh(seconds: float, start: float, end: float) -> Wave:
    """Air whose pitch slides, as bands of noise that swell one after another."""
    share = clock(seconds) / seconds
    bands = (
        noise(seconds, pitch * 0.8, pitch * 1.25) * np.exp(-(((share - peak) / 0.16) ** 2))
        for pitch, peak in zip(np.geomspace(start, end, 6), np.linspace(0.15, 0.75, 6), strict=True)
    )
    return held(mix(*bands), seconds / 8, seconds / 3)
