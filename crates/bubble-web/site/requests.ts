// Doing for the game what only a page can.

import { type Game, type PageRequest, RequestKind } from "./bubble_web.js";

export const chooser = document.querySelector("input")!;
export const dialog = document.querySelector("dialog")!;

/** A browser finishes sending up to 64 KiB after its page has closed. */
const OUTLIVES_PAGE = 60_000;
/** In milliseconds. */
const PATIENCE = 70_000;

export function answerRequests(game: Game): void {
  for (const request of game.takeRequests()) {
    switch (request.kind) {
      case RequestKind.ChooseFile:
        chooser.click();
        break;
      case RequestKind.Download:
        download(request.name, new Uint8Array(request.bytes));
        break;
      case RequestKind.Send:
        void send(game, request.name, new Uint8Array(request.bytes));
        break;
      case RequestKind.Text:
        ask(game, request);
    }
    request.free();
  }
}

function download(name: string, bytes: Uint8Array<ArrayBuffer>): void {
  const href = URL.createObjectURL(new Blob([bytes]));
  Object.assign(document.createElement("a"), { href, download: name }).click();
}

async function send(game: Game, url: string, body: Uint8Array<ArrayBuffer>): Promise<void> {
  const [keepalive, signal] = [body.length < OUTLIVES_PAGE, AbortSignal.timeout(PATIENCE)];
  const answer = await fetch(url, { method: "POST", body, keepalive, signal, redirect: "error" }).catch(
    () => undefined,
  );
  game.answered(answer?.status);
  answerRequests(game);
}

function ask(game: Game, { name, text, most, accept, cancel }: PageRequest): void {
  const field = dialog.querySelector("textarea")!;
  const labels = [name, accept, cancel];
  for (const [index, element] of dialog.querySelectorAll("label, button").entries())
    element.textContent = labels[index]!;
  Object.assign(field, { value: text, maxLength: most, rows: most > 100 ? 4 : 1 });
  field.onkeydown = (event): void => {
    if (event.key !== "Enter" || event.isComposing || event.shiftKey) return;
    event.preventDefault();
    event.stopPropagation();
    dialog.close("accept");
  };
  dialog.returnValue = "";
  dialog.onclose = (): void => {
    if (dialog.returnValue === "accept") game.entered(field.value);
  };
  dialog.showModal();
}
