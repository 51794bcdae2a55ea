"""Writes assets/sounds and assets/music; see `build`."""

import subprocess
from pathlib import Path

import numpy as np
from scipy import signal

from audio import effects, music
from audio.synth import RATE, Wave, filtered, held

ASSETS = Path(__file__).parent.parent / "assets"
CEILING = 0.5


def mastered(wave: Wave, decibels: float) -> Wave:
    """Sets the loudest tenth of a second to `decibels`, rounds off peaks and cuts the dead tail."""
    wave = filtered(wave, "highpass", 35)
    power = signal.fftconvolve(wave**2, np.full(RATE // 10, 10 / RATE)).max()
    wave = CEILING * np.tanh(wave * 10 ** (decibels / 20) / np.sqrt(power) / CEILING)
    audible = np.flatnonzero(np.abs(wave) > np.abs(wave).max() / 300)
    return held(wave[: audible[-1]], 0.0005, 0.02)


def write(wave: Wave, path: Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    raw = ["-t", "f64", "-r", str(RATE), "-c", str(wave.ndim), "-"]
    # -R fixes the stream's serial number, so that a rebuild gives the same bytes.
    command = ["sox", "-R", *raw, "-C", "3", "--comment", "", str(path)]
    subprocess.run(command, input=wave.tobytes(), check=True)


def main() -> None:
    for name, (decibels, wave) in effects.catalogue().items():
        write(mastered(wave, decibels), ASSETS / f"sounds/{name}.ogg")
    for name, layer in music.catalogue().items():
        write(layer, ASSETS / f"music/{name}.ogg")


if __name__ == "__main__":
    main()
