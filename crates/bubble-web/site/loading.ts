// Fetching the game, starting its workers, and keeping it all for when there is no network.

import { FILES, PROGRAM, PROGRAM_BYTES } from "./build.js";
import { showProgress } from "./cover.js";

/** The file of the pack that this site was exported with, if any. */
const pack = document.querySelector<HTMLMetaElement>("meta[name=bubbleworks-pack]")!.content;

/** This page's link, if it comes from a server that takes attempts. */
export const server = document.querySelector<HTMLMetaElement>("meta[name=bubbleworks-sends]")!.content
  ? new URL(".", location.href).href
  : undefined;

export async function fetchFile(name: string): Promise<Response> {
  const response = await fetch(name, { cache: "no-cache" });
  if (!response.ok) throw new Error(`${name}: ${response.status}`);
  return response;
}

export async function fetchProgram(): Promise<WebAssembly.Module> {
  let loaded = 0;
  const counter = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, onward): void {
      loaded += chunk.length;
      showProgress(loaded / PROGRAM_BYTES);
      onward.enqueue(chunk);
    },
  });
  const body = (await fetchFile(PROGRAM)).body!.pipeThrough(counter);
  // Not every host gives the type that a browser insists on.
  return WebAssembly.compileStreaming(new Response(body, { headers: { "Content-Type": "application/wasm" } }));
}

export async function fetchPack(): Promise<Uint8Array | undefined> {
  return pack ? new Uint8Array(await (await fetchFile(pack)).arrayBuffer()) : undefined;
}

export function startWorker(program: WebAssembly.Module): Worker {
  const worker = new Worker("raster-worker.js", { type: "module" });
  worker.postMessage(program);
  return worker;
}

/** A browser allows this only over HTTPS or on this machine, and not where it blocks storage. */
export async function keepForOffline(): Promise<void> {
  await navigator.serviceWorker.register("service-worker.js");
  const { active } = await navigator.serviceWorker.ready;
  active?.postMessage([...FILES, ...(pack ? [pack] : [])]);
}
