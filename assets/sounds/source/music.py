"""The five loops, in the notation of score.py. Each is a different mode of the white keys."""

import instruments as voice
from score import Score
from studio import Samples


def shallows() -> Samples:
    """C major. A skipping kalimba tune, a long-breathed flute reply, then both together."""
    ask = "C G/B Am7 Fmaj7 C/E Fmaj7 Dm7 Gsus "
    answer = "C G/B Am7 Fmaj7 Dm7 G C C "
    bridge = "Fmaj7 G Em7 Am7 Dm7 C/E Fmaj7 Gsus "
    score = Score(192, 8, ask + answer + bridge + answer + "Am7 Fmaj7 Dm7 Gsus")
    motif = "- E5 G5 A5:2 G5 E5:2 | D5:3 G4 D5:4 | - C5 E5 G5:2 E5 C5:2 | A4:6 -:2 |"
    rising = "- E5 G5 A5:2 G5 C6:2 | A5:3 G5 E5:4 | F5:2 E5 D5:2 A4 C5:2 | D5:6 -:2"
    varied = "- E5 G5 A5:2 G5 E5 G5 | D5:3 G5 D5:4 | - C5 E5 G5:2 A5 C6:2 | A5:4 E5:2 -:2 |"
    closing = "- D5 F5 A5:2 F5 E5:2 | D5:3 B4 G4:2 D5:2 | C5:8 | -:8"
    reply = """A4:3 C5 E5:4 | D5:3 B4 D5:2 -:2 | G4:3 B4 D5:2 G5:2 | E5:6 -:2 |
               F5:3 E5 D5:2 A4:2 | C5:3 E5 G5:4 | A5:3 G5 E5:2 C5:2 | D5:6 -:2"""
    under = "G4:8 | B4:6 -:2 | C5:4 G4:4 | A4:6 -:2 | F4:4 A4:4 | G4:8 | E4:6 -:2 | -:8"
    memory = "-:8 | - C5 E5 G5:5 | -:8 | -:3 G4 C5:2 D5:2"
    tune = (0, 8, motif + rising), (8, 16, varied + closing), (24, 32, motif + closing)
    score.play(voice.kalimba, 0, *tune, (32, 36, memory), side=-0.15, echo=3)
    score.play(voice.flute, -1, (16, 24, reply), side=0.15)
    score.play(voice.flute, -7, (24, 32, under), side=0.3)
    sparse, flowing = "1:3 2:3 3:2", "1 2 3 4:2 3 2:2 | 1 2 3 4:3 -:2"
    score.play(voice.harp, -5, (0, 8, sparse), (8, 32, flowing), (32, 36, sparse), side=0.3)
    score.play(voice.pad, -10, (0, 36, "1+2+3:8"))
    score.play(voice.bass, -7, (0, 8, "0:8"), (8, 32, "0:3 0:3 -:2"), (32, 36, "0:8"))
    score.play(voice.shaker, -23, (8, 32, "-:2 C7:3 C7 D7:2"), side=-0.4)
    fizz = "-:8 | -:4 G5 C6 E6 -"
    score.play(voice.bubble, -13, (14, 16, fizz), (30, 32, fizz), side=0.4, echo=3)
    score.water(-22, 300, 1500, waves=9)
    return score.render(hall=2.2, wet=0.4)


def reef() -> Samples:
    """G Mixolydian, swung. A marimba leaves gaps in its tune, and bubbles answer in them."""
    ask = "G G F C G Em7 F Dm7 "
    answer = "G G F C Am7 F G G "
    bridge = "C6 C6 Em7 Em7 F C/E Dm7 Gsus "
    score = Score(216, 8, ask + answer + bridge + "Am7 Em7 F C Am7 Em7 F F " + answer, swing=0.24)
    motif = "D5 - B4 D5 - E5 D5:2 | G4:2 -:6 | C5 - A4 C5 - F5 E5:2 | C5:2 -:6 |"
    rising = "D5 - B4 D5 - E5 G5:2 | E5:2 D5 B4:3 -:2 | A4 C5 - F5 - E5 C5:2 | D5:2 -:6"
    varied = "D5 D5 B4 D5 - E5 G5:2 | D5:2 -:6 | C5 C5 A4 C5 - F5 A5:2 | G5:2 -:6 |"
    closing = "E5 - C5 E5 - G5 E5:2 | F5:2 C5 A4:3 C5:2 | B4 D5 - G4:5 | -:8"
    reply = """G5:3 E5:3 -:2 | A5 G5 E5:4 -:2 | G5:3 D5:3 -:2 | E5 D5 B4:4 -:2 |
               A4:3 C5:3 F5:2 | E5:3 G5:3 -:2 | F5 E5 D5:2 A4:2 C5:2 | D5:5 -:3"""
    tiptoe = """E4 - C4 E4 - G4 A4:2 | -:8 | A4 - F4 A4 - D5 C5:2 | -:8 |
                E5 - C5 E5 - G5 E5:2 | -:8 | C5 - A4 C5 -:4 | -:4 F4 A4 C5:2"""
    tune = (0, 8, motif + rising), (8, 16, varied + closing), (32, 40, motif + closing)
    score.play(voice.marimba, 0, *tune, (24, 32, tiptoe), side=-0.15)
    score.play(voice.flute, -1, (16, 24, reply), side=0.15)
    gaps = "-:8 | -:3 D5 G5 - D5 - | -:8 | -:3 G5 E5 - G5 -"
    score.play(voice.bubble, -7, (0, 4, gaps), (8, 12, gaps), (32, 36, gaps), side=0.45)
    glints = "-:8 | -:2 B4 D5:2 G5:3 | -:8 | -:2 C5 E5:2 G5:3"
    score.play(voice.kalimba, -5, (24, 28, glints), side=0.35, echo=3)
    skank = "-:2 1+2+3:4 2+3+4:2 | -:2 1+2+3:3 2+3+4:3"
    score.play(voice.pizzicato, -5, (0, 24, skank), (32, 40, skank), side=0.3)
    score.play(voice.pad, -10, (16, 32, "1+2+3:8"))
    score.play(voice.pad, -15, (0, 16, "1+3:8"), (32, 40, "1+3:8"))
    hop = "0:2 -:2 0:2 -:2 | 0:2 - 0 0:2 -:2"
    score.play(voice.bass, -5, (0, 24, hop), (24, 32, "0:6 -:2"), (32, 40, hop))
    clave = "-:2 G5:4 D5:2 | -:2 G5:3 D5 G5:2"
    score.play(voice.wood, -17, (8, 24, clave), (32, 40, clave), side=-0.45)
    score.play(voice.shaker, -22, (4, 28, "C7:3 D7 C7:3 D7"), side=0.4)
    return score.render(hall=1.6, wet=0.35)


def kelp() -> Samples:
    """D Dorian, in three. The harp rises and falls like a current under a leaning flute."""
    ask = "Dm7 G Dm7 G Fmaj7 C Em7 Am7 "
    answer = "Dm7 G Dm7 G Fmaj7 Em7 Dm Dm "
    bridge = "Fmaj7 C/E Dm7 Am7 Fmaj7 C G G "
    score = Score(162, 6, ask + answer + bridge + "Am7 G Fmaj7 Em7 " + answer + "Dm7 G Fmaj7 Am7")
    motif = "A4:3 C5 D5:2 | B4:4 G4:2 | A4:3 C5 F5:2 | D5:4 -:2 |"
    rising = "E5:3 C5 A4:2 | G4:3 C5 E5:2 | D5:4 B4:2 | A4:4 -:2"
    varied = "A4:3 C5 D5 E5 | D5:4 B4:2 | A4:3 D5 F5:2 | G5:4 -:2 |"
    closing = "A5:3 G5 E5:2 | D5:3 B4 E5:2 | D5:6 | -:6"
    # The bridge turns the motif upside down.
    reply = """A5:3 G5 E5:2 | G5:6 | F5:3 E5 C5:2 | E5:4 -:2 |
               A5:3 G5 E5:2 | G5:3 E5 C5:2 | D5:3 E5 B4:2 | -:6"""
    drift = "E5:3 G5 A5:2 | -:6 | C5:3 E5 A5:2 | -:6"
    under = "F4:6 | G4:4 -:2 | F4:4 A4:2 | B4:4 -:2 | C5:6 | G4:6 | F4:4 -:2 | -:6"
    tune = (0, 8, motif + rising), (8, 16, varied + closing), (28, 36, motif + closing)
    score.play(voice.flute, 0, *tune, side=-0.15)
    score.play(voice.kalimba, -1, (16, 24, reply), (24, 28, drift), side=0.2, echo=2)
    score.play(voice.glass, -8, (28, 36, under), (36, 40, "-:6 | D5:6 | -:6 | E5:6"), side=0.4)
    sway, still = "1 2 3 4:3 | 4 3 2 1:3", "1:2 2:2 3:2 | 4:6"
    current = (0, 24, sway), (24, 28, still), (28, 36, sway), (36, 40, still)
    score.play(voice.harp, -3, *current, side=0.25)
    score.play(voice.pad, -8, (0, 40, "1+2+3:6"))
    score.play(voice.bass, -7, (0, 40, "0:6"))
    score.play(voice.shaker, -25, (8, 24, "-:2 A6:2 G6:2 | -:2 A6:4"), side=-0.45)
    score.water(-20, 200, 900, waves=10)
    return score.render(hall=2.8, wet=0.45)


def wreck() -> Samples:
    """A minor, in a slow six-eight. A concertina calls, a crew replies, the hull creaks."""
    ask = "Am Am C Em F C Dm Em "
    answer = "Am Am C Em F Em Am Am "
    chorus = "C G Am Em F C Dm Em "
    score = Score(156, 6, ask + answer + chorus + "Dm Am Dm Am F G Em Em " + answer)
    motif = "A4:2 E4 A4:2 B4 | C5:2 A4 E4:2 - | G4:2 E4 G4:2 C5 | B4:4 -:2 |"
    rising = "A4:2 F4 A4:2 D5 | C5:2 G4 E4:2 - | F4:2 A4 D5:2 C5 | B4:4 -:2"
    varied = "A4:2 E4 A4 B4 C5 | E5:2 C5 A4:2 - | G4:2 C5 E5:2 D5 | B4:4 -:2 |"
    closing = "C5:2 A4 F4:2 A4 | B4:2 E4 G4:2 B4 | A4:6 | -:6"
    heave = """E5+C5:3 C5+G4:2 E5 | D5+B4:5 - | C5+A4:3 A4+E4:2 C5 | B4+G4:5 - |
               A4+F4:2 C5 F5+A4:3 | E5+G4:2 D5 C5+E4:3 | D5+F4:2 A4 F4:2 A4 | B4+G4:4 -:2"""
    ghost = """D5:2 A4 D5:2 E5 | C5:6 | F5:2 D5 A4:2 D5 | E5:6 |
               F5:2 C5 A4:3 | D5:2 B4 G4:3 | B4:6 | -:6"""
    tune = (0, 8, motif + rising), (8, 16, varied + closing), (32, 40, motif + closing)
    score.play(voice.concertina, 0, *tune, (16, 24, heave), side=-0.15)
    score.play(voice.kalimba, -2, (24, 32, ghost), side=0.2, echo=3)
    rock, pick = "-:2 1 2+3:3", "1 2 3 4:2 2 | 1:2 2 3:3"
    deck = (0, 8, rock), (8, 24, pick), (24, 32, "1:3 3:3"), (32, 40, pick)
    score.play(voice.lute, -4, *deck, side=0.35)
    score.play(voice.pad, -9, (0, 16, "1:6"), (16, 40, "1+2+3:6"))
    tread = "0:3 0:2 -"
    score.play(voice.bass, -5, (0, 24, tread), (24, 32, "0:6"), (32, 40, tread))
    stomp = "A2:6 | A2:5 E2"
    score.play(voice.drum, -13, (8, 24, stomp), (32, 40, stomp))
    score.play(voice.wood, -20, (8, 24, "-:3 E4:3"), side=-0.4)
    port = "-:6 | -:6 | -:6 | -:3 D4:3 | -:6 | -:6 | -:6 | -:6"
    starboard = "-:6 | -:6 | -:6 | -:6 | -:6 | -:6 | -:6 | - A3:3 F4:2"
    score.play(voice.creak, -12, (0, 40, port), side=-0.55)
    score.play(voice.creak, -11, (0, 40, starboard), side=0.55)
    score.water(-19, 120, 600, waves=10)
    return score.render(hall=2.4, wet=0.4)


def abyss() -> Samples:
    """F Lydian, very slow. Three rising glass notes search the dark, and a whale answers."""
    ask = "Fmaj7 G/F Fmaj7 G/F Am7 Em7 Dm7 Gsus "
    deep = "Am Em7 Fmaj7 C/E Dm7 Am7 Dm7 Em7 "
    score = Score(116, 8, ask + deep + "Fmaj7 G/F Am7 C/E Dm7 Em7 Fmaj7 Fmaj7")
    motif = "A4:2 E5 G5:5 | -:2 D5:2 B4:4 | A4:2 E5 A5:5 | -:2 G5:2 D5:4 |"
    sinking = "C5:2 G5 E5:5 | -:2 D5:2 B4:4 | A4:3 C5 F5:2 E5:2 | D5:4 -:4"
    varied = "A4:2 E5 G5:3 A5:2 | B5:4 G5:2 D5:2 | C5:2 G5 A5:5 | -:2 G5:2 E5:4 |"
    closing = "F4:2 C5 E5:3 D5:2 | B4:4 G4:4 | A4:8 | -:8"
    reply = """E4:3 A4 C5:4 | B4:6 -:2 | A4:3 C5 E5:2 C5:2 | G4:6 -:2 |
               F4:3 A4 D5:4 | C5:3 G4 E4:3 - | F4:4 A4:4 | G4:6 -:2"""
    tune = (0, 8, motif + sinking), (16, 24, varied + closing)
    score.play(voice.glass, 0, *tune, side=-0.1, echo=3)
    score.play(voice.flute, -2, (8, 16, reply), side=0.15)
    score.play(voice.pad, -3, (0, 24, "1+2+3:8"))
    score.play(voice.pad, -5, (0, 24, "0:8"))
    score.play(voice.harp, -8, (4, 20, "1:2 2:2 3:4 | 1:3 3:5"), side=0.35)
    lights = "-:8 | -:5 E6 B5:2 | -:8 | -:5 C6 G5:2"
    score.play(voice.glass, -13, (8, 12, lights), side=-0.5, echo=3)
    calls = (7, 8, "-:2 D4:6"), (15, 16, "-:3 B3:5"), (23, 24, "E4:6 -:2")
    score.play(voice.whale, -7, *calls, side=0.45, echo=4)
    score.water(-18, 70, 350, waves=6)
    return score.render(hall=4.5, wet=0.55)


MUSIC = {f"music-{piece.__name__}": piece for piece in (shallows, reef, kelp, wreck, abyss)}
