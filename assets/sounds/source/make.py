"""Writes every sound, or those named: python make.py [NAME ...]"""

import io
import sys
import zlib
from pathlib import Path

import soundfile

import effects
from music import MUSIC
from studio import RATE, Samples

FOLDER = Path(__file__).resolve().parent.parent
NAMES = [*effects.EFFECTS, "danger", *MUSIC]
MIRRORED = bytes(int(f"{byte:08b}"[::-1], 2) for byte in range(256))


def encode(sound: Samples, quality: float) -> bytes:
    stream = io.BytesIO()
    with soundfile.SoundFile(stream, "w", RATE, sound.ndim, format="OGG", compression_level=1 - quality) as file:
        # One long write overflows the encoder's stack.
        for start in range(0, len(sound), RATE):
            file.write(sound[start : start + RATE])
    return stream.getvalue()


def checksum(page: bytearray) -> bytes:
    """Ogg's CRC is zlib's with the bit order reversed and no inversion."""
    mirrored = zlib.crc32(page.translate(MIRRORED), 0xFFFFFFFF) ^ 0xFFFFFFFF
    return mirrored.to_bytes(4, "big").translate(MIRRORED)


def with_serial(ogg: bytes, serial: int) -> bytes:
    """Replaces the encoder's random stream number, so that equal sound gives equal bytes."""
    pages, start = [], 0
    while start < len(ogg):
        body = start + 27 + ogg[start + 26]
        end = body + sum(ogg[start + 27 : body])
        page = bytearray(ogg[start:end])
        page[14:18] = serial.to_bytes(4, "little")
        page[22:26] = bytes(4)
        page[22:26] = checksum(page)
        pages.append(page)
        start = end
    return b"".join(pages)


def make(name: str) -> None:
    if name in MUSIC:
        ogg = encode(MUSIC[name](), quality=0.3)
    else:
        ogg = encode(effects.danger() if name == "danger" else effects.render(name), quality=0.7)
    (FOLDER / f"{name}.ogg").write_bytes(with_serial(ogg, zlib.crc32(name.encode())))


if __name__ == "__main__":
    if unknown := set(sys.argv[1:]) - set(NAMES):
        sys.exit(f"no such sound: {', '.join(sorted(unknown))}")
    for name in sys.argv[1:] or NAMES:
        make(name)
        print(name, flush=True)
