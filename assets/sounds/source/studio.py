"""Signal tools. A sound is an array of samples: (n,) for mono, (n, 2) for stereo."""

import numpy as np
import pyloudnorm
from scipy import signal

RATE = 44100
TAU = 2 * np.pi


def samples(seconds):
    return round(seconds * RATE)


def clock(seconds):
    """The time of each sample."""
    return np.arange(samples(seconds)) / RATE


def gain(decibels):
    return 10 ** (decibels / 20)


def hertz(note):
    """The frequency of a natural such as "A4". With no sharps or flats, all is in one key."""
    semitones = "C.D.EF.G.A.B".index(note[0]) - 9 + 12 * (int(note[1:]) - 4)
    return 440 * 2 ** (semitones / 12)


def phase(frequencies):
    """The phase of an oscillator whose frequency changes from sample to sample."""
    return TAU * np.cumsum(frequencies) / RATE


def ease(x):
    """Rises from 0 to 1 without a corner, since corners are heard as clicks."""
    return np.sin(np.clip(x, 0, 1) * np.pi / 2) ** 2


def fade(sound, attack, release):
    t = np.arange(len(sound)) / RATE
    return (sound.T * ease(t / attack) * ease(t[::-1] / release)).T


def lowpass(sound, cutoff, order=2):
    return signal.sosfilt(signal.butter(order, cutoff, fs=RATE, output="sos"), sound, axis=0)


def highpass(sound, cutoff):
    sections = signal.butter(2, cutoff, "highpass", fs=RATE, output="sos")
    return signal.sosfilt(sections, sound, axis=0)


def noise(seconds, low, high, seed=0):
    """A band of noise at unit power. It is built from its spectrum, so it loops."""
    length = samples(seconds)
    f = np.fft.rfftfreq(length, 1 / RATE)
    band = f**2 / np.sqrt((f**4 + float(low) ** 4) * (1 + (f / high) ** 6))
    angles = np.random.default_rng(seed).uniform(0, TAU, len(f))
    sound = np.fft.irfft(band * np.exp(1j * angles), length)
    return sound / sound.std()


def mix(*layers):
    """Sums layers, each a sound or a pair of (start in seconds, sound)."""
    timed = [layer if isinstance(layer, tuple) else (0, layer) for layer in layers]
    length = max(samples(start) + len(sound) for start, sound in timed)
    total = np.zeros((length, *timed[0][1].shape[1:]))
    for start, sound in timed:
        total[samples(start) :][: len(sound)] += sound
    return total


def pan(sound, position):
    """Places a mono sound between -1 (left) and 1 (right) at constant power."""
    angle = (position + 1) * np.pi / 4
    return np.outer(sound, [np.cos(angle), np.sin(angle)])


def wrap(sound, length):
    """Folds whatever rings past the end of a loop on to its start."""
    loop = np.zeros((length, *sound.shape[1:]))
    for start in range(0, len(sound), length):
        lap = sound[start : start + length]
        loop[: len(lap)] += lap
    return loop


def reverb(sound, seconds, wet):
    """Adds a watery hall that dies by 60 dB in `seconds`, and sooner in the treble."""
    t = clock(seconds * 1.2)

    def hall(seed):
        bands = [(220, 900, 1.0, 1.0), (900, 2400, 0.9, 0.75), (2400, 5000, 0.5, 0.4)]
        response = ease((t - 0.012) / 0.03) * sum(
            level * noise(seconds * 1.2, low, high, (seed, low)) * gain(-60 * t / seconds / life)
            for low, high, level, life in bands
        )
        f = np.fft.rfftfreq(len(t), 1 / RATE)
        middle = np.abs(np.fft.rfft(response))[(f > 300) & (f < 1200)]
        return response / np.sqrt(np.mean(middle**2))

    halls = hall(0) if sound.ndim == 1 else np.column_stack([hall(0), hall(1)])
    return mix(sound, wet * signal.oaconvolve(sound, halls, axes=0))


def loudness(sound):
    """Integrated loudness in LUFS."""
    return pyloudnorm.Meter(RATE).integrated_loudness(sound)


def burst_loudness(sound):
    """LUFS of the loudest 200 ms: most effects are shorter than the standard 400 ms block."""
    meter = pyloudnorm.Meter(RATE, block_size=0.2)
    padded = np.pad(sound, (0, samples(0.2)))
    starts = range(0, len(sound), samples(0.02))
    return max(meter.integrated_loudness(padded[i : i + samples(0.2)]) for i in starts)
