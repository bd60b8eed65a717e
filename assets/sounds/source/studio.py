"""Signal tools. A sound is an array of samples: (n,) for mono, (n, 2) for stereo."""

from collections.abc import Callable
from typing import TypeAlias, overload

import numpy as np
import pyloudnorm
from numpy.typing import NDArray
from scipy import signal

Samples: TypeAlias = NDArray[np.float64]
# A value for each sample that is not itself heard: a time, a frequency, an envelope.
Curve: TypeAlias = NDArray[np.float64]
Seconds: TypeAlias = float
Hertz: TypeAlias = float
Decibels: TypeAlias = float
Lufs: TypeAlias = float
Seed: TypeAlias = int | tuple[int, ...]
# Plays a note of some frequency, held for some time.
Voice: TypeAlias = Callable[[Hertz, Seconds], Samples]

RATE = 44100
TAU = 2 * np.pi


def samples(seconds: Seconds) -> int:
    return round(seconds * RATE)


def clock(seconds: Seconds) -> Curve:
    """The time of each sample."""
    return np.arange(samples(seconds)) / RATE


@overload
def gain(decibels: Decibels) -> float: ...
@overload
def gain(decibels: Curve) -> Curve: ...
def gain(decibels: Decibels | Curve) -> float | Curve:
    return 10 ** (decibels / 20)


def hertz(note: str) -> Hertz:
    """The frequency of a natural such as "A4". With no sharps or flats, all is in one key."""
    semitones = "C.D.EF.G.A.B".index(note[0]) - 9 + 12 * (int(note[1:]) - 4)
    return 440 * 2 ** (semitones / 12)


def phase(frequencies: Curve) -> Curve:
    """The phase of an oscillator whose frequency changes from sample to sample."""
    return TAU * np.cumsum(frequencies) / RATE


def ease(x: Curve) -> Curve:
    """Rises from 0 to 1 without a corner, since corners are heard as clicks."""
    return np.sin(np.clip(x, 0, 1) * np.pi / 2) ** 2


def fade(sound: Samples, attack: Seconds, release: Seconds) -> Samples:
    t = np.arange(len(sound)) / RATE
    return (sound.T * ease(t / attack) * ease(t[::-1] / release)).T


def lowpass(sound: Samples, cutoff: Hertz, order: int = 2) -> Samples:
    return signal.sosfilt(signal.butter(order, cutoff, fs=RATE, output="sos"), sound, axis=0)


def highpass(sound: Samples, cutoff: Hertz) -> Samples:
    sections = signal.butter(2, cutoff, "highpass", fs=RATE, output="sos")
    return signal.sosfilt(sections, sound, axis=0)


def noise(seconds: Seconds, low: Hertz, high: Hertz, seed: Seed = 0) -> Samples:
    """A band of noise at unit power. It is built from its spectrum, so it loops."""
    length = samples(seconds)
    f = np.fft.rfftfreq(length, 1 / RATE)
    band = f**2 / np.sqrt((f**4 + float(low) ** 4) * (1 + (f / high) ** 6))
    angles = np.random.default_rng(seed).uniform(0, TAU, len(f))
    sound = np.fft.irfft(band * np.exp(1j * angles), length)
    return sound / float(sound.std())


def mix(*layers: Samples | tuple[Seconds, Samples]) -> Samples:
    """Sums layers, each a sound or a pair of (start in seconds, sound)."""
    timed = [layer if isinstance(layer, tuple) else (0, layer) for layer in layers]
    length = max(samples(start) + len(sound) for start, sound in timed)
    total = np.zeros((length, *timed[0][1].shape[1:]))
    for start, sound in timed:
        total[samples(start) :][: len(sound)] += sound
    return total


def pan(sound: Samples, position: float) -> Samples:
    """Places a mono sound between -1 (left) and 1 (right) at constant power."""
    angle = (position + 1) * np.pi / 4
    return np.outer(sound, [np.cos(angle), np.sin(angle)])


def wrap(sound: Samples, length: int) -> Samples:
    """Folds whatever rings past the end of a loop on to its start."""
    loop = np.zeros((length, *sound.shape[1:]))
    for start in range(0, len(sound), length):
        lap = sound[start : start + length]
        loop[: len(lap)] += lap
    return loop


def reverb(sound: Samples, seconds: Seconds, wet: float) -> Samples:
    """Adds a watery hall that dies by 60 dB in `seconds`, and sooner in the treble."""
    t = clock(seconds * 1.2)

    def hall(seed: int) -> Samples:
        bands = [(220, 900, 1.0, 1.0), (900, 2400, 0.9, 0.75), (2400, 5000, 0.5, 0.4)]
        response = ease((t - 0.012) / 0.03) * sum(
            level * noise(seconds * 1.2, low, high, (seed, low)) * gain(-60 * t / seconds / life)
            for low, high, level, life in bands
        )
        f = np.fft.rfftfreq(len(t), 1 / RATE)
        middle = np.abs(np.fft.rfft(response))[(f > 300) & (f < 1200)]
        return response / float(np.sqrt(np.mean(middle**2)))

    halls = hall(0) if sound.ndim == 1 else np.column_stack([hall(0), hall(1)])
    return mix(sound, wet * signal.oaconvolve(sound, halls, axes=0))


def loudness(sound: Samples) -> Lufs:
    """Integrated loudness in LUFS."""
    return pyloudnorm.Meter(RATE).integrated_loudness(sound)


def burst_loudness(sound: Samples) -> Lufs:
    """LUFS of the loudest 200 ms: most effects are shorter than the standard 400 ms block."""
    meter = pyloudnorm.Meter(RATE, block_size=0.2)
    padded = np.pad(sound, (0, samples(0.2)))
    starts = range(0, len(sound), samples(0.02))
    return max(meter.integrated_loudness(padded[i : i + samples(0.2)]) for i in starts)
