// A folder of sites on this machine, and the `bubble` command that fills it.

import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { dirname, extname, join } from "node:path";

const ROOT = join(import.meta.dirname, "../..");
/** As a plain host has them: it does not know what a .wasm is. */
const TYPES: Record<string, string> = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
};

/** It is won by one shot straight up. */
export const PAIR = "name = 'Pair'\n[board]\nrows = '. . R R . .'\n";

export class Site {
  readonly folder = mkdtempSync(join(tmpdir(), "bubbleworks-"));
  /** The files that have been served, in order. */
  readonly served: string[] = [];
  isDown = false;

  #server = createServer((request, response) => {
    if (this.isDown) return void request.socket.destroy();
    const path = new URL(request.url!, "http://site").pathname.replace(/\/$/, "/index.html");
    try {
      const bytes = readFileSync(this.path(path));
      this.served.push(path);
      response.writeHead(200, { "Content-Type": TYPES[extname(path)] ?? "application/octet-stream" }).end(bytes);
    } catch {
      response.writeHead(404).end();
    }
  });

  static async start(): Promise<Site> {
    const site = new Site();
    cpSync(join(ROOT, "dist/web"), site.path("some/folder"), { recursive: true });
    await new Promise<void>((resolve) => site.#server.listen(0, "127.0.0.1", resolve));
    return site;
  }

  /** By default, that of the game itself. */
  url(folder = "some/folder"): string {
    return `http://127.0.0.1:${(this.#server.address() as AddressInfo).port}/${folder}/`;
  }

  path(name: string): string {
    return join(this.folder, name);
  }

  write(files: Record<string, string>): void {
    for (const [name, text] of Object.entries(files)) {
      mkdirSync(dirname(this.path(name)), { recursive: true });
      writeFileSync(this.path(name), text);
    }
  }

  /** Runs the command that `cargo test` built. */
  bubble(...words: string[]): string {
    const env = { ...process.env, BUBBLEWORKS_WEB: join(ROOT, "dist/web") };
    return execFileSync(join(ROOT, "target/debug/bubble"), words, { cwd: this.folder, env, encoding: "utf8" }).trim();
  }

  /** A link to a level with this text. */
  link(level: string): string {
    this.write({ "linked.toml": level });
    return this.bubble("link", "linked.toml", "--site", `${this.url()}?seed=1`);
  }

  [Symbol.dispose](): void {
    this.#server.close().closeAllConnections();
    rmSync(this.folder, { recursive: true });
  }
}
