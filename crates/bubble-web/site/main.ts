// Starting the game, and running a frame of it whenever the browser will show one.

import init, { Game } from "./bubble_web.js";
import { showMessage, uncover } from "./cover.js";
import { listen } from "./input.js";
import { fetchPack, fetchProgram, keepForOffline, server, startWorker } from "./loading.js";
import { answerRequests } from "./requests.js";
import { Screen } from "./screen.js";
import { Speaker } from "./speaker.js";

/** Once it is running. Tests read the screen through it. */
export let game: Game | undefined;

async function load(): Promise<Game> {
  const [program, pack] = await Promise.all([fetchProgram(), fetchPack()]);
  const workers = [startWorker(program), startWorker(program)];
  for (const worker of workers) worker.addEventListener("error", () => showMessage("crashed"));
  await init({ module_or_path: program });
  const seed = new URLSearchParams(location.search).get("seed");
  const isTouched = matchMedia("(pointer: coarse)").matches;
  return new Game(workers, location.href, pack, server, navigator.language, isTouched, seed ? Number(seed) : undefined);
}

function run(loaded: Game, canvas: HTMLCanvasElement, gl: WebGL2RenderingContext): void {
  const screen = new Screen(loaded, canvas, gl);
  let speaker: Speaker | undefined;
  let last = performance.now();

  function frame(now: number): void {
    screen.follow();
    const isWhole = loaded.frame(Math.max(now - last, 0) / 1000);
    last = now;
    if (isWhole) uncover();
    // Sound, and the copy for playing offline, are fetched only once there is something to play.
    if (isWhole && !game) {
      game = loaded;
      setTimeout(() => (speaker = new Speaker()));
      keepForOffline().catch(console.warn);
    }
    speaker?.follow(loaded);
    answerRequests(loaded);
    const title = loaded.title();
    if (document.title !== title) document.title = title;
    requestAnimationFrame(frame);
  }

  function attend(hasFocus: boolean): void {
    loaded.focus(hasFocus);
    // A hidden tab is given no frames.
    speaker?.follow(loaded);
    answerRequests(loaded);
  }

  listen(loaded, canvas, () => {
    speaker?.wake();
    answerRequests(loaded);
    void screen.followFullscreen();
  });
  addEventListener("focus", () => attend(true));
  addEventListener("blur", () => attend(false));
  document.addEventListener("visibilitychange", () => attend(!document.hidden));
  addEventListener("beforeunload", (event) => {
    if (!loaded.finishSaving()) event.preventDefault();
  });
  addEventListener("error", (event) => {
    if (event.error instanceof WebAssembly.RuntimeError) showMessage("crashed");
  });
  requestAnimationFrame(frame);
}

const canvas = document.querySelector("canvas")!;
const gl = canvas.getContext("webgl2", { alpha: false, antialias: false, depth: false });
if (gl) {
  load().then(
    (loaded) => run(loaded, canvas, gl),
    (error: unknown) => {
      console.error(error);
      showMessage("notLoaded");
    },
  );
} else {
  showMessage("noWebGl");
}
