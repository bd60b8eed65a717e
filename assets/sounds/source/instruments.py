"""The voices. Pitched ones take a frequency and the seconds for which the note is held.

Tones are sums of sines that stop at CEILING, so nothing aliases or turns shrill.
"""

from collections.abc import Iterable, Sequence
from typing import TypeAlias

import numpy as np
from scipy import signal

from studio import RATE, TAU, Curve, Hertz, Samples, Seconds, Seed, clock, ease, fade, mix, noise, phase, samples

# One way in which an object rings: (frequency ratio, level, decay time).
Mode: TypeAlias = tuple[float, float, Seconds]

CEILING: Hertz = 6500


def struck(frequency: Hertz, modes: Sequence[Mode], attack: Seconds) -> Samples:
    """A ringing object."""
    life = 6 * max(decay for _, _, decay in modes)
    t = clock(life)
    partials = (
        level * np.sin(TAU * frequency * ratio * t) * np.exp(-t / decay)
        for ratio, level, decay in modes
        if frequency * ratio < CEILING
    )
    return fade(sum(partials, np.zeros_like(t)), attack, life / 4)


def sustained(frequencies: Curve, harmonics: Iterable[float]) -> Samples:
    angle = phase(frequencies)
    partials = (
        level * np.sin(number * angle)
        for number, level in enumerate(harmonics, 1)
        if number * frequencies.max() < CEILING
    )
    return sum(partials, np.zeros_like(angle))


def damped(sound: Samples, held: Seconds, release: Seconds) -> Samples:
    return fade(sound[: samples(held + release)], 1e-4, release)


def marimba(frequency: Hertz, held: Seconds | None = None) -> Samples:
    decay = 0.2 * (440 / frequency) ** 0.5
    modes = [(1, 1, decay), (2, 0.06, decay / 2), (4, 0.3, decay / 4), (9.2, 0.05, 0.015)]
    return struck(frequency, modes, 0.004)


def kalimba(frequency: Hertz, held: Seconds) -> Samples:
    modes = [(1, 1, 0.6), (2, 0.2, 0.3), (3, 0.1, 0.16), (5.9, 0.08, 0.03)]
    return damped(struck(frequency, modes, 0.006), held, 0.7)


def chime(frequency: Hertz, held: Seconds) -> Samples:
    modes = [(1, 1, held), (2, 0.25, held * 0.6), (3, 0.08, held * 0.3), (4.2, 0.06, 0.03)]
    return struck(frequency, modes, 0.003)


def glass(frequency: Hertz, held: Seconds) -> Samples:
    """Pairs of modes slightly apart beat slowly, which makes the note glow."""
    modes = [(1, 1, 1.3), (1.003, 0.3, 1.5), (2, 0.2, 0.9), (2.005, 0.1, 0.9), (4, 0.05, 0.3)]
    return damped(struck(frequency, modes, 0.025), held, 1.6)


def string(frequency: Hertz, decay: Seconds, place: float, darkness: float) -> Samples:
    """A string plucked at `place` along its length. High harmonics die first."""
    modes = [(n, np.sin(np.pi * n * place) / n**darkness, decay / n**0.8) for n in range(1, 11)]
    return struck(frequency, modes, 0.007)


def harp(frequency: Hertz, held: Seconds) -> Samples:
    return damped(string(frequency, 0.75, 0.27, 1.8), held, 1.0)


def lute(frequency: Hertz, held: Seconds) -> Samples:
    return damped(string(frequency, 0.45, 0.17, 1.5), held, 0.35)


def pizzicato(frequency: Hertz, held: Seconds) -> Samples:
    return string(frequency, 0.11, 0.22, 1.6)


def bass(frequency: Hertz, held: Seconds) -> Samples:
    """Strong overtones carry the line on speakers too small for its fundamental."""
    modes = [(1, 1, 1.1), (2, 0.55, 0.7), (3, 0.25, 0.4), (4, 0.1, 0.25), (5, 0.04, 0.15)]
    return damped(struck(frequency, modes, 0.016), held * 0.85, 0.16)


def flute(frequency: Hertz, held: Seconds) -> Samples:
    seconds = held + 0.12
    t = clock(seconds)
    vibrato = 0.004 * np.sin(TAU * 4.8 * t) * ease((t - 0.2) / 0.6)
    scoop = -0.008 * np.exp(-t / 0.04)
    tone = sustained(frequency * (1 + vibrato + scoop), [1, 0.22, 0.11, 0.03, 0.012])
    breath = noise(seconds, frequency, 3 * frequency) * (0.012 + 0.04 * np.exp(-t / 0.08))
    return fade((tone + breath) * (1 + 18 * vibrato) * np.exp(-t / 3), 0.08, 0.2)


def concertina(frequency: Hertz, held: Seconds) -> Samples:
    """Two reeds tuned a little apart, under a swell of the bellows."""
    t = clock(held + 0.06)
    harmonics = np.array([1, 0.45, 0.55, 0.2, 0.24, 0.09, 0.09, 0.04, 0.03])
    harmonics /= 1 + (frequency * np.arange(1, 10) / 1900) ** 2
    reeds = sum(
        level * sustained(np.full_like(t, frequency * tuning), harmonics)
        for tuning, level in [(0.999, 1), (1.004, 0.4)]
    )
    return fade(reeds * (0.75 + 0.25 * np.sin(np.pi * t / t[-1])), 0.07, 0.14)


def pad(frequency: Hertz, held: Seconds) -> Samples:
    """A stereo choir of three drifting voices."""
    t = clock(held + 0.7)
    harmonics = [1 / n / (1 + (n * frequency / 1100) ** 2) for n in range(1, 8)]

    def voice(tuning: float, drift: Hertz) -> Samples:
        wander = 0.0012 * np.sin(TAU * drift * t + frequency)
        return sustained(frequency * (tuning + wander), harmonics)

    centre, left, right = voice(1, 0.13), voice(0.9965, 0.21), voice(1.0035, 0.17)
    return fade(np.column_stack([centre + 0.5 * left, centre + 0.5 * right]), 0.7, 1.0)


def whale(frequency: Hertz, held: Seconds) -> Samples:
    """A distant call that slides up to its note and sags at the end."""
    t = clock(held + 0.5)
    bend = -3 * (1 - ease(t / 0.9)) - 2 * ease((t - held + 0.6) / 1.1)
    bend += 0.06 * np.sin(TAU * 3.7 * t)
    return fade(sustained(frequency * 2 ** (bend / 12), [1, 0.4, 0.22, 0.06]), 1.1, 1.2)


def glide(start: Hertz, end: Hertz, bend: Seconds, decay: Seconds, attack: Seconds = 0.002) -> Samples:
    """A dying tone that slides from one frequency to another, with time constant `bend`."""
    t = clock(6 * decay)
    tone = sustained(end + (start - end) * np.exp(-t / bend), [1, 0.14, 0.04])
    return fade(tone * np.exp(-t / decay), attack, 2 * decay)


def bubble(frequency: Hertz, held: Seconds | None = None) -> Samples:
    """A bubble's note rises as it nears the surface."""
    return glide(frequency * 0.55, frequency, 0.012, 0.035, 0.004)


def wood(frequency: Hertz, held: Seconds | None = None) -> Samples:
    return struck(frequency, [(1, 1, 0.022), (1.58, 0.4, 0.012), (2.7, 0.2, 0.007)], 0.001)


def puff(low: Hertz, high: Hertz, decay: Seconds, attack: Seconds = 0.002, seed: Seed = 0) -> Samples:
    """A burst of noise."""
    life = attack + 6 * decay
    return fade(noise(life, low, high, seed) * np.exp(-clock(life) / decay), attack, 2 * decay)


def drum(frequency: Hertz, held: Seconds | None = None) -> Samples:
    skin = glide(frequency * 1.7, frequency, 0.025, 0.1, 0.005)
    return mix(skin, 0.16 * puff(150, 600, 0.03, 0.005))


def shaker(frequency: Hertz, held: Seconds) -> Samples:
    return puff(frequency, 2 * frequency, 0.028, 0.018)


def creak(frequency: Hertz, held: Seconds) -> Samples:
    """Timber under strain: friction slips at a wandering rate and rings the plank."""
    t = clock(held)
    rate = 24 + 34 * np.sin(np.pi * (t / held) ** 1.5) + 3 * noise(held, 2, 12, round(frequency))
    slips = np.diff(phase(rate) // TAU, prepend=0)
    modes = [(1, 1, 0.012), (1.7, 0.7, 0.009), (2.9, 0.4, 0.006), (4.4, 0.15, 0.004)]
    rung = signal.oaconvolve(slips, struck(frequency, modes, 0.001))
    return fade(rung, held * 0.4, held * 0.4)


def whoosh(seconds: Seconds, start: Hertz, end: Hertz, attack: Seconds) -> Samples:
    """Rushing water: a narrow band of noise whose centre sweeps from `start` to `end`."""
    sweep = phase(np.geomspace(start, end, samples(seconds)))
    width = min(start, end)
    water = noise(seconds, 10, 0.5 * width, 1) * np.sin(sweep)
    water += 0.4 * noise(seconds, 10, width, 2) * np.sin(2 * sweep)
    return fade(water, attack, len(water) / RATE - attack)
