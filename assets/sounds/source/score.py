"""A small notation, and a sequencer that turns it into a seamless loop.

Time is counted in quavers and "|" ends a bar. "E5:3" is E5 for three quavers, "E5" lasts
one, and "-" is a rest. In place of a note, a digit picks from the bar's chord (0 is the
bass) and "+" joins notes that sound together. A line shorter than its span repeats.
"""

from collections.abc import Iterator
from functools import cache
from typing import TypeAlias

import numpy as np

from studio import (
    Decibels,
    Hertz,
    Lufs,
    Samples,
    Seconds,
    Voice,
    clock,
    gain,
    hertz,
    highpass,
    loudness,
    mix,
    noise,
    pan,
    reverb,
    samples,
    wrap,
)

Quavers: TypeAlias = int
Bar: TypeAlias = int
Passage: TypeAlias = tuple[Bar, Bar, str]

LOUDNESS: Lufs = -22
# The first downbeat comes just after the loop point, so that no attack straddles the seam.
LEAD_IN: Seconds = 0.08

# A bass note, then four upper voices that move little from one chord to the next.
CHORDS = {
    "C": "C2 G3 C4 E4 G4",
    "C6": "C2 G3 C4 E4 A4",
    "C/E": "E2 G3 C4 E4 G4",
    "Dm": "D2 A3 D4 F4 A4",
    "Dm7": "D2 A3 C4 F4 A4",
    "Em": "E2 G3 B3 E4 G4",
    "Em7": "E2 G3 B3 D4 G4",
    "F": "F2 A3 C4 F4 A4",
    "Fmaj7": "F2 A3 C4 E4 A4",
    "G": "G2 G3 B3 D4 G4",
    "Gsus": "G2 G3 C4 D4 G4",
    "G/B": "B1 G3 B3 D4 G4",
    "G/F": "F2 G3 B3 D4 G4",
    "Am": "A2 A3 C4 E4 A4",
    "Am7": "A2 G3 C4 E4 G4",
}


class Score:
    def __init__(self, tempo: int, metre: Quavers, chords: str, swing: float = 0.0) -> None:
        """`tempo` is in quavers a minute and `metre` in quavers a bar; `chords` has one a bar."""
        self.quaver = 60 / tempo
        self.metre = metre
        self.swing = swing
        self.chords = [CHORDS[name].split() for name in chords.split()]
        self.length = samples(len(self.chords) * metre * self.quaver)
        self.random = np.random.default_rng(tempo)
        self.stems: list[Samples] = []

    def notes(self, first: Bar, end: Bar, line: str) -> Iterator[tuple[Quavers, str, Quavers]]:
        """Yields (quaver, note, quavers held) as `line` plays from bar `first` up to `end`."""
        bars = line.split("|")
        if (end - first) % len(bars):
            raise ValueError(f"{len(bars)} bars do not fill bars {first} to {end}: {line}")
        for bar in range(first, end):
            text, position = bars[(bar - first) % len(bars)], 0
            for word in text.split():
                names, _, count = word.partition(":")
                held = int(count or 1)
                for name in names.split("+") if names != "-" else []:
                    note = self.chords[bar][int(name)] if name.isdigit() else name
                    yield bar * self.metre + position, note, held
                position += held
            if position != self.metre:
                raise ValueError(f"a bar of {position} quavers: {text}")

    def play(self, voice: Voice, level: Decibels, *passages: Passage, side: float = 0.0, echo: Quavers = 0) -> None:
        """Adds a part, `level` LU from the tune. A passage is (first bar, end bar, line).

        With `echo`, the part repeats from side to side that many quavers later.
        """
        voice = cache(voice)
        stem = np.zeros((self.length + samples(10), 2))
        for passage in passages:
            for quaver, note, held in self.notes(*passage):
                sound = voice(hertz(note), held * self.quaver) * self.touch(quaver)
                if sound.ndim == 1:
                    # Low notes sit to the left of high ones, as on a keyboard.
                    spread = 0.12 * np.log2(max(hertz(note), 220) / 440) + 0.06
                    sound = pan(sound, side + spread)
                stem[samples(self.moment(quaver)) :][: len(sound)] += sound
        if echo:
            delay = echo * self.quaver
            stem = mix(stem, (delay, stem * [0.3, 0.08]), (2 * delay, stem * [0.04, 0.15]))
        self.add(stem, level)

    def moment(self, quaver: Quavers) -> Seconds:
        """When a note is played: swung, and a few milliseconds off the grid."""
        swung = quaver + self.swing * (quaver % 2)
        return LEAD_IN + swung * self.quaver + self.random.uniform(-0.006, 0.006)

    def touch(self, quaver: Quavers) -> float:
        """How hard a note is played: leaning on strong beats, and swelling over four bars."""
        accent = 1.5 if quaver % self.metre == 0 else 0
        phrase: Decibels = 1.5 * np.sin(np.pi * (quaver / self.metre % 4) / 4)
        return gain(accent + phrase + self.random.uniform(-1, 1))

    def water(self, level: Decibels, low: Hertz, high: Hertz, waves: int) -> None:
        """Adds a wash of water that swells a whole number of times in the loop."""
        seconds = self.length / samples(1)
        turn = np.pi * waves * clock(seconds) / seconds
        sides = [noise(seconds, low, high, seed) * (0.15 + np.sin(turn + 0.3 * seed) ** 4) for seed in (0, 1)]
        self.add(np.column_stack(sides), level)

    def add(self, stem: Samples, level: Decibels) -> None:
        # Parts are balanced by measured loudness, so changing a voice does not upset the mix.
        self.stems.append(stem * gain(level - loudness(stem)))

    def render(self, hall: Seconds, wet: float) -> Samples:
        """Every step is linear, so wrapping last equals playing the loop for ever."""
        loop = wrap(highpass(reverb(mix(*self.stems), hall, wet), 35), self.length)
        return loop * gain(LOUDNESS - loudness(loop))
