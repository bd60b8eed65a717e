// Keeping the canvas and the screen as the game wants them: size, context, fullscreen and staying awake.

import type { Game } from "./bubble_web.js";
import { showMessage } from "./cover.js";

/** In pixels. The backdrop is one texture of the canvas's size, and not every phone has larger ones. */
const LONGEST_SIDE = 4096;

export class Screen {
  #game: Game;
  #canvas: HTMLCanvasElement;
  #size = "";
  #wakeLock?: Promise<WakeLockSentinel | void>;

  constructor(game: Game, canvas: HTMLCanvasElement, gl: WebGL2RenderingContext) {
    this.#game = game;
    this.#canvas = canvas;
    game.setContext(gl);
    game.fullscreen = false;
    canvas.addEventListener("webglcontextlost", (event) => {
      // This asks for it back.
      event.preventDefault();
      game.setContext(undefined);
      showMessage("contextLost");
    });
    canvas.addEventListener("webglcontextrestored", () => game.setContext(gl));
    document.addEventListener("fullscreenchange", () => (game.fullscreen = document.fullscreenElement !== null));
    this.follow();
  }

  /** Called before each frame, since a canvas is cleared when it is resized. */
  follow(): void {
    const { clientWidth: width, clientHeight: height } = this.#canvas;
    const scale = Math.min(devicePixelRatio, LONGEST_SIDE / Math.max(width, height));
    const size = `${width} ${height} ${scale}`;
    if (size !== this.#size) {
      this.#size = size;
      this.#canvas.width = Math.round(width * scale);
      this.#canvas.height = Math.round(height * scale);
      this.#game.resize(this.#canvas.width, this.#canvas.height, scale);
    }
    if (this.#game.needsScreenAwake()) {
      this.#wakeLock ??= navigator.wakeLock?.request().catch(console.warn);
    } else {
      void this.#wakeLock?.then((lock) => lock?.release());
      this.#wakeLock = undefined;
    }
  }

  /** A browser allows this only just after a press, and an iPhone never. */
  async followFullscreen(): Promise<void> {
    if (this.#game.fullscreen === Boolean(document.fullscreenElement)) return;
    try {
      await (this.#game.fullscreen ? document.documentElement.requestFullscreen() : document.exitFullscreen());
    } catch {
      this.#game.fullscreen = Boolean(document.fullscreenElement);
    }
  }
}
