// Reporting the mouse, fingers, keys and files to the game.

import { Game, Pointing } from "./bubble_web.js";
import { chooser, dialog } from "./requests.js";

/** The browser keeps these: reload, its own fullscreen, its tools, and the way out of the page. */
const BROWSERS_KEYS = new Set(["F5", "F11", "F12", "Tab"]);

const POINTING = {
  pointerdown: Pointing.Down,
  pointermove: Pointing.Moved,
  pointerup: Pointing.Up,
  pointercancel: Pointing.Cancelled,
};

/** `afterPress` is called while the browser still counts the player as having asked for something. */
export function listen(game: Game, canvas: HTMLCanvasElement, afterPress: () => void): void {
  function point(event: PointerEvent): void {
    const pointing = POINTING[event.type as keyof typeof POINTING];
    const x = (event.clientX * canvas.width) / canvas.clientWidth;
    const y = (event.clientY * canvas.height) / canvas.clientHeight;
    if (pointing === Pointing.Down) canvas.setPointerCapture(event.pointerId);
    if (event.pointerType !== "mouse") game.finger(event.pointerId, pointing, x, y);
    else if (pointing === Pointing.Moved || event.button === 0) game.mouse(pointing, x, y);
    else if (pointing === Pointing.Down && event.button === 2) game.rightClick();
    if (pointing === Pointing.Up) afterPress();
  }

  function press(event: KeyboardEvent): void {
    const isDown = event.type === "keydown";
    const isShortcut = (event.ctrlKey && event.key !== "Control") || event.metaKey;
    if (BROWSERS_KEYS.has(event.key) || (isDown && (isShortcut || dialog.open))) return;
    if (!event.altKey && !dialog.open) event.preventDefault();
    // With Shift, a key does not type what is printed on it.
    const isShifted = event.shiftKey && event.key.length === 1;
    game.key(event.code, isShifted ? "Unidentified" : event.key, isDown, event.repeat);
    afterPress();
  }

  async function open(file: File | undefined): Promise<void> {
    if (file) game.openFile(file.name, new Uint8Array(await file.slice(0, Game.mostBytes()).arrayBuffer()));
    chooser.value = "";
  }

  for (const type of Object.keys(POINTING) as (keyof typeof POINTING)[]) canvas.addEventListener(type, point);
  canvas.addEventListener("contextmenu", (event) => event.preventDefault());
  // A tap is followed by a mock click, which would land on whatever the tap had opened.
  canvas.addEventListener("touchend", (event) => event.preventDefault());
  addEventListener("keydown", press);
  addEventListener("keyup", press);
  addEventListener("hashchange", () => game.followLink(location.href));
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    event.preventDefault();
    void open(event.dataTransfer?.files[0]);
  });
  chooser.addEventListener("change", () => void open(chooser.files?.[0]));
}
