// Playing the music and effects. A sound that has not arrived, or cannot be decoded, is left out.

import { effectNames, type Game } from "./bubble_web.js";
import { fetchFile } from "./loading.js";

/** In seconds: a change is all but complete after three of these. */
const FADE = 0.17;

/** Plays one looped sound at a time, and carries on with it from where it was stopped. */
class Loop {
  #context: AudioContext;
  #wanted?: string;
  #gain = 0;
  /** Decoded music is large, so only the latest is kept. */
  #loaded?: { name: string; sound: AudioBuffer; seconds: number };
  #playing?: { source: AudioBufferSourceNode; volume: GainNode; since: number };

  constructor(context: AudioContext) {
    this.#context = context;
  }

  follow(name: string | undefined, gain: number): void {
    const hasChanged = name !== this.#wanted;
    if (gain !== this.#gain) this.#playing?.volume.gain.setTargetAtTime(gain, this.#context.currentTime, FADE);
    this.#wanted = name;
    this.#gain = gain;
    if (hasChanged) {
      this.#stop();
      if (name) this.#start(name).catch(console.warn);
    }
  }

  #stop(): void {
    if (!this.#playing || !this.#loaded) return;
    const now = this.#context.currentTime;
    this.#playing.volume.gain.setTargetAtTime(0, now, FADE);
    this.#playing.source.stop(now + 4 * FADE);
    this.#loaded.seconds += now - this.#playing.since;
    this.#playing = undefined;
  }

  async #start(name: string): Promise<void> {
    const loaded =
      this.#loaded?.name === name ? this.#loaded : { name, sound: await load(this.#context, name), seconds: 0 };
    if (this.#wanted !== name || this.#playing) return;
    const source = new AudioBufferSourceNode(this.#context, { buffer: loaded.sound, loop: true });
    const volume = new GainNode(this.#context, { gain: 0 });
    source.connect(volume).connect(this.#context.destination);
    source.start(0, loaded.seconds % loaded.sound.duration);
    volume.gain.setTargetAtTime(this.#gain, this.#context.currentTime, FADE);
    this.#loaded = loaded;
    this.#playing = { source, volume, since: this.#context.currentTime };
  }
}

async function load(context: AudioContext, name: string): Promise<AudioBuffer> {
  return context.decodeAudioData(await (await fetchFile(`sounds/${name}.ogg`)).arrayBuffer());
}

export class Speaker {
  /** At the rate of the files, so that a loop is not resampled across its seam. */
  #context = new AudioContext({ sampleRate: 44_100 });
  #effects = new Map<string, AudioBuffer>();
  #music = new Loop(this.#context);
  #danger = new Loop(this.#context);

  constructor() {
    for (const name of effectNames()) {
      load(this.#context, name).then((sound) => this.#effects.set(name, sound), console.warn);
    }
  }

  /** A browser keeps a page silent until the player has pressed something. */
  wake(): void {
    void this.#context.resume();
  }

  follow(game: Game): void {
    for (const effect of game.takeEffects()) {
      const buffer = this.#effects.get(effect.name);
      if (buffer && this.#context.state === "running") {
        const source = new AudioBufferSourceNode(this.#context, { buffer, playbackRate: 2 ** (effect.semitones / 12) });
        source.connect(new GainNode(this.#context, { gain: effect.gain })).connect(this.#context.destination);
        source.start();
      }
      effect.free();
    }
    const loops = game.loops();
    this.#music.follow(loops.music, loops.musicGain);
    this.#danger.follow(loops.danger, loops.dangerGain);
    loops.free();
  }
}
