// The `bubble-server` that `cargo test` built, on a free port of this machine.

import assert from "node:assert/strict";
import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";

export class Server {
  #program: ChildProcess;
  #url: string;
  #headers: Record<string, string>;

  private constructor(program: ChildProcess, url: string, token: string) {
    this.#program = program;
    this.#url = url;
    this.#headers = { Authorization: `Bearer ${token}` };
  }

  static async start(data: string): Promise<Server> {
    const path = join(import.meta.dirname, "../../target/debug/bubble-server");
    const program = spawn(path, ["--listen", "127.0.0.1:0", "--data", data], { stdio: ["ignore", "pipe", "ignore"] });
    const [url] = await once(createInterface(program.stdout), "line");
    return new Server(program, url, readFileSync(join(data, "token"), "utf8").trim());
  }

  async publish(zip: string): Promise<{ link: string; results: () => Promise<string> }> {
    const headers = this.#headers;
    const answer = await fetch(`${this.#url}api/packs`, { method: "POST", headers, body: readFileSync(zip) });
    assert.equal(answer.status, 200);
    const { code } = (await answer.json()) as { code: string };
    const results = async () => (await fetch(`${this.#url}api/packs/${code}/results`, { headers })).text();
    return { link: `${this.#url}play/${code}/`, results };
  }

  async [Symbol.asyncDispose](): Promise<void> {
    this.#program.kill();
    await once(this.#program, "exit");
  }
}
