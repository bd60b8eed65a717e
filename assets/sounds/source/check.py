"""Measures the decoded files and fails if any is out of bounds: python check.py [FOLDER]

Given a folder, it also draws spectrograms there.
"""

import sys
from collections.abc import Iterator, Mapping
from pathlib import Path

import numpy as np
import soundfile
from scipy import signal

import effects
import score
from make import FOLDER, NAMES
from music import MUSIC
from studio import RATE, Decibels, Samples, burst_loudness, gain, highpass, loudness, mix, samples

ANY = -np.inf
BUDGET = 4_500_000


def decibels(amplitude: float) -> Decibels:
    return 20 * float(np.log10(max(amplitude, 1e-10)))


def true_peak(sound: Samples) -> Decibels:
    return decibels(np.abs(signal.resample_poly(sound, 4, 1)).max())


def treble(sound: Samples) -> Decibels:
    """The share of the energy that lies above 8 kHz, in dB."""
    channels = np.pad(np.atleast_2d(sound.T), [(0, 0), (2048, 2048)])
    f, power = signal.welch(channels, RATE, nperseg=2048, detrend=False)
    return decibels(np.sqrt(power[:, f > 8000].sum() / power.sum()))


def seam(loop: Samples) -> tuple[float, float]:
    """The percentiles, within the file, of the seam's step and of its energy above 4 kHz."""
    window = 256
    middle = len(loop) // 2 // window * window
    turned = np.roll(loop.reshape(len(loop), -1), middle + window // 2, axis=0)
    steps = np.abs(np.diff(turned, axis=0)).max(axis=1)
    hiss = (highpass(highpass(turned, 4000), 4000) ** 2).sum(axis=1)
    hiss = hiss[: len(hiss) // window * window].reshape(-1, window).sum(axis=1)
    return (
        100 * np.mean(steps < steps[middle + window // 2 - 1]),
        100 * np.mean(hiss < hiss[middle // window]),
    )


def measure(name: str, sound: Samples) -> Iterator[tuple[str, float, float, float]]:
    """Yields (label, value, lowest allowed, highest allowed)."""
    channels = 2 if name in MUSIC else 1
    yield "channels", sound.ndim, channels, channels
    shortest, longest = (75, 110) if name in MUSIC else (2, 4) if name == "danger" else (0.05, 3.5)
    yield "seconds", len(sound) / RATE, shortest, longest
    yield "peak", true_peak(sound), ANY, -1.5
    yield "DC", decibels(np.abs(sound.mean(axis=0)).max()), ANY, -70
    yield ">8kHz", treble(sound), ANY, -45
    if name in effects.EFFECTS:
        _, target, _ = effects.EFFECTS[name]
        yield "LUFS", burst_loudness(sound), target - 0.5, target + 0.5
        onset = np.argmax(np.abs(sound) > np.abs(sound).max() * gain(-30))
        yield "onset-ms", 1000 * onset / RATE, 0, 3
        yield "end", decibels(np.abs(sound[-samples(0.01) :]).max()), ANY, -80
    else:
        target = score.LOUDNESS if name in MUSIC else effects.DANGER_LOUDNESS
        yield "LUFS", loudness(sound), target - 0.5, target + 0.5
        step, hiss = seam(sound)
        yield "seam-step%", step, 0, 90
        yield "seam-hiss%", hiss, 0, 90
    if name in MUSIC:
        yield "mono-loss", loudness(sound) - loudness(sound.mean(axis=1)) - 3, ANY, 1.5
    if name == "pop":
        # As the game plays it: ten in 300 ms, rising by an octave.
        lengths = np.geomspace(len(sound), len(sound) / 2, 10).astype(int)
        ripple = mix(*[(0.03 * i, signal.resample(sound, n)) for i, n in enumerate(lengths)])
        yield "ripple-peak", true_peak(ripple), ANY, -1.5
        yield "ripple>8kHz", treble(ripple), ANY, -45


def draw(sounds: Mapping[str, Samples], columns: int, window: int, path: Path) -> None:
    from matplotlib.figure import Figure

    rows = -(-len(sounds) // columns)
    figure = Figure(figsize=(20, 2.8 * rows), layout="constrained")
    for place, (name, sound) in enumerate(sounds.items(), 1):
        mono = np.pad(sound.reshape(len(sound), -1).mean(axis=1), window)
        f, t, level = signal.spectrogram(mono, RATE, "hann", window, window * 3 // 4, detrend=False, scaling="spectrum")
        axes = figure.add_subplot(rows, columns, place, title=name, yscale="log", ylim=(50, 2e4))
        picture = 10 * np.log10(level[1:] + 1e-14)
        axes.pcolormesh(t - window / RATE, f[1:], picture, vmin=-95, vmax=-15, cmap="magma")
    figure.savefig(path)


def main(pictures: str | None = None) -> str | None:
    sounds: dict[str, Samples] = {}
    faults: list[str] = []
    for name in NAMES:
        decoded, rate = soundfile.read(FOLDER / f"{name}.ogg")
        # Already float64, but soundfile's type allows for every format that it can read.
        sounds[name] = np.asarray(decoded, dtype=np.float64)
        figures = list(measure(name, sounds[name]))
        print(f"{name:15}", *[f"{label} {value:.3g} " for label, value, _, _ in figures])
        for label, value, low, high in [*figures, ("rate", rate, RATE, RATE)]:
            if not low <= value <= high:
                faults.append(f"{name}: {label} is {value:.3g}, outside {low} to {high}")
    size = sum(path.stat().st_size for path in FOLDER.glob("*.ogg"))
    print(f"{size} bytes")
    if size > BUDGET:
        faults.append(f"the files exceed {BUDGET} bytes")
    if pictures:
        Path(pictures).mkdir(parents=True, exist_ok=True)
        draw({n: sounds[n] for n in NAMES if n not in MUSIC}, 5, 512, Path(pictures, "effects.png"))
        draw({n: sounds[n] for n in MUSIC}, 1, 4096, Path(pictures, "music.png"))
    return "\n".join(faults) or None


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:2]))
