"""The effects. Their notes come from C major pentatonic, which suits every music loop.

Those that the game transposes (pop, match, star) are rooted on C, so pentatonic steps
keep them in key.
"""

from collections.abc import Callable
from typing import TypeAlias

import numpy as np

from instruments import (
    bubble,
    chime,
    drum,
    flute,
    glide,
    harp,
    marimba,
    pad,
    puff,
    struck,
    sustained,
    whoosh,
    wood,
)
from studio import (
    RATE,
    TAU,
    Decibels,
    Hertz,
    Lufs,
    Samples,
    Seconds,
    Seed,
    Voice,
    burst_loudness,
    clock,
    fade,
    gain,
    hertz,
    highpass,
    loudness,
    lowpass,
    mix,
    noise,
    reverb,
    samples,
    wrap,
)

Design: TypeAlias = Callable[[], Samples]

LOUDNESS: Lufs = -18
DANGER_LOUDNESS: Lufs = -25
EFFECTS: dict[str, tuple[Design, Lufs, Seconds]] = {}


def effect(level: Decibels = 0, room: Seconds = 0.0) -> Callable[[Design], Design]:
    """Registers an effect, `level` dB from the common loudness, with `room` seconds of reverb."""

    def register(design: Design) -> Design:
        EFFECTS[design.__name__] = (design, LOUDNESS + level, room)
        return design

    return register


def render(name: str) -> Samples:
    design, target, room = EFFECTS[name]
    sound = reverb(design(), room, 0.25) if room else design()
    sound = lowpass(highpass(np.pad(sound, (0, samples(0.05))), 45), 6500, order=4)
    audible = np.flatnonzero(np.abs(sound) > np.abs(sound).max() * gain(-54))
    sound = fade(sound[: audible[-1] + samples(0.01)], 0.0004, 0.02)
    # The codec smears the tail a little, so leave it room to reach silence.
    return np.pad(sound * gain(target - burst_loudness(sound)), (0, samples(0.04)))


def run(voice: Voice, notes: str, gap: Seconds, held: Seconds = 0.12, growth: float = 1.0) -> Samples:
    """Notes `gap` seconds apart, each `growth` times as strong as the one before."""
    steps = enumerate(notes.split())
    return mix(*[(i * gap, growth**i * voice(hertz(note), held)) for i, note in steps])


def froth(count: int, seconds: Seconds, low: Hertz, high: Hertz, seed: Seed) -> Samples:
    """A cloud of small bubbles that thins out."""
    random = np.random.default_rng(seed)
    moments = np.sort(random.random(count) ** 1.5)
    return mix(*[(m * seconds, (1 - 0.8 * m) * bubble(random.uniform(low, high))) for m in moments])


@effect(level=-1)
def shoot() -> Samples:
    cork = glide(170, hertz("G4"), 0.03, 0.04)
    return mix(cork, 0.17 * whoosh(0.2, 700, 1900, 0.015), 0.15 * puff(300, 1400, 0.008))


@effect(level=-8)
def bounce() -> Samples:
    return mix(wood(hertz("A5")), 0.5 * glide(330, hertz("A4"), 0.008, 0.016))


@effect(level=-2)
def stick() -> Samples:
    squash = glide(560, hertz("C4"), 0.012, 0.034)
    return mix(squash, 0.1 * puff(500, 1800, 0.006), (0.045, 0.2 * bubble(hertz("G4"))))


@effect(level=-6)
def pop() -> Samples:
    """Short, dry and quiet, since ten come at once; dull enough to go up an octave."""
    body = glide(hertz("C5") * 0.55, hertz("C5"), 0.005, 0.024, 0.001)
    skin = glide(700, hertz("C6"), 0.004, 0.009, 0.001)
    return lowpass(mix(body, 0.4 * skin, 0.3 * puff(900, 2600, 0.003, 0.0005)), 3600, order=4)


@effect(level=-3, room=0.25)
def crack() -> Samples:
    splinters = [(0, 1, 760), (0.021, 0.7, 1180), (0.05, 0.8, 930), (0.092, 0.35, 1420)]
    chips = [
        (start, level * mix(wood(pitch), 0.5 * puff(900, 3600, 0.007, 0.0006, seed=pitch)))
        for start, level, pitch in splinters
    ]
    return mix(0.6 * glide(340, 210, 0.015, 0.03), *chips)


@effect(room=0.5)
def drop() -> Samples:
    tumble = run(bubble, "A5 G5 E5 D5 C5 A4 G4", 0.052, growth=0.92)
    return mix(tumble, 0.12 * whoosh(0.5, 1300, 400, 0.08))


@effect(level=2, room=0.8)
def blast() -> Samples:
    boom = np.tanh(2 * glide(210, 58, 0.045, 0.12))
    water = mix(0.45 * puff(90, 600, 0.12), 0.2 * puff(500, 2200, 0.04, seed=1))
    return mix(0.8 * boom, water, (0.1, 0.16 * froth(14, 0.55, 350, 1200, seed=2)))


@effect(room=0.5)
def zap() -> Samples:
    t = clock(0.42)
    pitch = (hertz("A4") + 1200 * np.exp(-t / 0.06)) * (1 + 0.07 * noise(0.42, 30, 140))
    arc = sustained(pitch, [1, 0.4, 0.35]) + 0.3 * noise(0.42, 1400, 3600)
    flicker = (1 + 0.5 * np.sin(TAU * 42 * t)) * np.exp(-t / 0.11)
    return mix(fade(arc * flicker, 0.002, 0.15), (0.04, 0.3 * chime(hertz("E6"), 0.09)))


@effect(level=1, room=0.9)
def seek() -> Samples:
    sparks = run(chime, "C5 E5 D5 G5 E5 A5 G5 C6 A5 D6 C6 E6 G6", 0.045, 0.1, growth=0.97)
    return mix(sparks, 0.3 * whoosh(0.8, 450, 2000, 0.35), 0.7 * drum(hertz("C3")))


@effect(room=0.7)
def rescue() -> Samples:
    """A small voice chirps "whee-hee" and swims off."""
    chirps = [
        (start, glide(hertz(low), hertz(high), 0.03, decay, 0.012))
        for start, low, high, decay in [(0, "D5", "A5", 0.05), (0.13, "G5", "E6", 0.08)]
    ]
    return mix(*chirps, (0.24, 0.4 * run(chime, "C5 G5 C6", 0.06, 0.16)))


@effect(level=-2)
def swap() -> Samples:
    there = glide(hertz("E4"), hertz("A4"), 0.02, 0.03, 0.005)
    back = glide(hertz("G4"), hertz("D5"), 0.02, 0.03, 0.005)
    return mix(there, (0.07, 0.8 * back), 0.14 * whoosh(0.18, 700, 1400, 0.06))


@effect(level=-1)
def refuse() -> Samples:
    def bump(frequency: Hertz, held: Seconds) -> Samples:
        return mix(glide(frequency * 1.25, frequency, 0.015, 0.042), 0.25 * wood(2 * frequency))

    return run(bump, "D4 A3", 0.12)


@effect(room=0.5)
def match() -> Samples:
    return mix(0.7 * bubble(hertz("C5")), run(chime, "C5 G5 C6", 0.035, 0.09, growth=0.75))


@effect(level=-11)
def land() -> Samples:
    return mix(glide(330, hertz("A3"), 0.01, 0.02), 0.3 * wood(660), (0.06, 0.18 * wood(587)))


@effect(room=0.9)
def special() -> Samples:
    glint = run(chime, "G5 C6 D6 G6", 0.055, 0.18, growth=0.9)
    return mix(0.8 * glide(hertz("C4"), hertz("C5"), 0.04, 0.11), (0.04, 0.7 * glint))


@effect(level=-1, room=0.5)
def shuffle() -> Samples:
    clatter = run(wood, "G4 D5 A4 E5 C5 G5 D5 A5 E5 G5 C5 E5", 0.048)
    swirl = mix(whoosh(0.4, 450, 1500, 0.2), (0.28, whoosh(0.4, 1500, 600, 0.15)))
    return mix(clatter, 0.2 * swirl, (0.6, 0.6 * run(bubble, "G5 C6", 0.06)))


@effect(room=0.5)
def row() -> Samples:
    brass = struck(hertz("A3"), [(1, 1, 0.08), (1.5, 0.9, 0.08), (2.76, 0.6, 0.05)], 0.002)
    settle = (0.12, 0.3 * drum(hertz("C3")))
    return mix(drum(hertz("A2")), brass, 0.3 * puff(250, 900, 0.07), settle)


@effect(room=0.6)
def warning() -> Samples:
    """Two strokes of a trembling bell: urgent without being an alarm."""

    def bell(frequency: Hertz, held: Seconds) -> Samples:
        ring = mix(chime(frequency, held), 0.5 * chime(hertz("D5"), held))
        return ring * (1 + 0.4 * np.sin(TAU * 17 * clock(len(ring) / RATE)))

    return run(bell, "A4 A4", 0.19, 0.1)


@effect(level=1, room=1.0)
def praise() -> Samples:
    chord = mix(run(chime, "E5 G5 C6 E6", 0.014, 0.22), run(harp, "C4 G4", 0.014, 0.2))
    return mix(run(marimba, "G4 C5 D5 A5", 0.07), (0.3, 0.6 * chord))


@effect(room=0.5)
def attack() -> Samples:
    volley = run(bubble, "A3 D4 E4 A4 D5 E5", 0.055)
    return mix(0.7 * drum(hertz("D3")), volley, 0.35 * whoosh(0.5, 300, 1500, 0.28))


@effect(room=0.9)
def star() -> Samples:
    ring = mix(chime(hertz("C6"), 0.2), 0.6 * marimba(hertz("C5")))
    return mix(ring, 0.4 * drum(hertz("C3")), (0.05, 0.2 * chime(hertz("G6"), 0.12)))


@effect(level=2, room=1.3)
def win() -> Samples:
    climb = mix(run(marimba, "E5 G5 A5", 0.12), (0.48, run(marimba, "G5 A5 D6", 0.12)))
    steps = mix(run(harp, "C3 G3 E4", 0.02, 0.01), (0.48, run(harp, "G3 D4 A4", 0.02, 0.01)))
    home = mix(
        0.7 * run(harp, "C3 G3 C4 E4 G4", 0.025, 0.8),
        0.5 * run(chime, "C6 G5 E5", 0.01, 0.35),
        0.3 * flute(hertz("C5"), 0.9),
        (0.25, 0.16 * run(chime, "E6 G6 A6 C7", 0.08, 0.16, growth=0.8)),
    )
    return mix(climb, 0.6 * steps, (0.96, home))


@effect(level=-1, room=1.3)
def lose() -> Samples:
    """A sigh that sinks on to A minor: a shrug, since the player is about to try again."""
    sigh = mix(run(marimba, "E5 D5 A4 C5", 0.21, growth=0.9), (0.92, chime(hertz("A4"), 0.25)))
    bed = mix(*[pad(hertz(note), 0.9).mean(axis=1) for note in ("A3", "C4", "E4")])
    return mix(sigh, (0.4, 0.08 * bed), (0.92, 0.45 * run(harp, "A2 E3 C4", 0.04, 0.5)))


@effect(level=-5)
def click() -> Samples:
    return mix(glide(480, hertz("G5"), 0.006, 0.022, 0.001), 0.5 * wood(hertz("G4")))


@effect(level=-13)
def focus() -> Samples:
    return glide(520, hertz("E5"), 0.005, 0.013, 0.003)


def danger() -> Samples:
    """Four heartbeats under a ticking clock. All is noise or a fast sweep, to suit any chord."""
    beat = 0.75

    def thump(top: Hertz, seed: Seed) -> Samples:
        sweep = glide(top, 42, 0.04, 0.05, 0.008)
        # The knock is the part that small speakers can play.
        return mix(sweep, 0.75 * puff(190, 480, 0.026, 0.006, seed))

    heart = mix(thump(165, 1), (beat / 4, 0.7 * thump(190, 2)))
    ticks = [0.2 * puff(1300, 2800, 0.005, 0.001), 0.16 * puff(900, 2000, 0.006, 0.001)]
    pulse = mix(
        *[(0.06 + i * beat, heart) for i in range(4)],
        *[(0.06 + i * beat / 2, ticks[i % 2]) for i in range(8)],
    )
    loop = wrap(highpass(reverb(pulse, 0.4, 0.2), 40), samples(4 * beat))
    return loop * gain(DANGER_LOUDNESS - loudness(loop))
