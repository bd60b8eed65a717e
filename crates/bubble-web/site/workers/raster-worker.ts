// Rasterises images for the page, and fetches a font whenever some words need one.
// Its first message is the compiled program, and each later one an order.

import { initSync, Studio } from "./bubble_web.js";

/** Chinese is cut into files of this many code points each. `scripts/web` has the same number. */
const SLICE = 512;

let studio: Studio;
const tried = new Set<string>();

function isChinese(code: number): boolean {
  return (code >= 0x3000 && code < 0x3200) || (code >= 0x4e00 && code < 0xa000) || (code >= 0xfe00 && code < 0x10000);
}

async function addFonts(names: string[]): Promise<void> {
  const add = async (name: string): Promise<void> => {
    if (tried.has(name)) return;
    tried.add(name);
    const response = await fetch(`fonts/${name}`);
    if (response.ok) studio.addFont(new Uint8Array(await response.arrayBuffer()));
  };
  // Without its font a letter is a box, which is better than no picture.
  await Promise.allSettled(names.map(add));
}

function missingCodes(order: Uint8Array): number[] {
  const codes = Array.from(studio.missingLetters(order), (letter) => letter.codePointAt(0)!);
  // These only choose how the letter before them looks.
  return codes.filter((code) => code !== 0xfe0e && code !== 0xfe0f);
}

async function paint(order: Uint8Array): Promise<Uint8Array[]> {
  // The game's own Chinese is one small file, which is often enough.
  if (!tried.has("game.otf") && missingCodes(order).some(isChinese)) await addFonts(["game.otf"]);
  await addFonts(
    missingCodes(order).map((code) => (isChinese(code) ? `${Math.floor(code / SLICE)}.otf` : "emoji.ttf")),
  );
  return studio.paint(order);
}

addEventListener("message", ({ data }: MessageEvent<WebAssembly.Module | Uint8Array>) => {
  if (data instanceof WebAssembly.Module) {
    initSync({ module: data });
    studio = new Studio();
  } else {
    paint(data).then(
      (parts) =>
        postMessage(
          parts,
          parts.map((part) => part.buffer as ArrayBuffer),
        ),
      reportError,
    );
  }
});
