// Someone with a phone or a desktop, who reads the screen and presses what it shows.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { setTimeout as sleep } from "node:timers/promises";

import { type Browser, type BrowserContextOptions, type CDPSession, chromium, type Page } from "playwright-core";

export const PHONE = { viewport: { width: 360, height: 640 }, deviceScaleFactor: 2, hasTouch: true, isMobile: true };
export const DESKTOP = { viewport: { width: 1280, height: 720 } };

export type Point = { x: number; y: number };
type Words = Point & { text: string };

/** WebGL is drawn in software, on a machine that may be busy. */
const PATIENCE = 60_000;

export function launch(...flags: string[]): Promise<Browser> {
  const executablePath = process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
  return chromium.launch({ executablePath, args: ["--enable-unsafe-swiftshader", ...flags] });
}

export class Player {
  readonly page: Page;
  /** Every address that the page has asked for, and every error that it has not caught. */
  readonly requests: string[] = [];
  readonly errors: Error[] = [];
  #fingers: CDPSession;
  #hasTouch: boolean;

  private constructor(page: Page, fingers: CDPSession, hasTouch: boolean) {
    this.page = page;
    this.#fingers = fingers;
    this.#hasTouch = hasTouch;
    page.context().on("request", (request) => this.requests.push(request.url()));
    page.on("pageerror", (error) => this.errors.push(error));
  }

  static async with(browser: Browser, device: BrowserContextOptions): Promise<Player> {
    const context = await browser.newContext({ locale: "en-GB", ...device });
    const page = await context.newPage();
    return new Player(page, await context.newCDPSession(page), device.hasTouch ?? false);
  }

  /** What the game is showing, with places in points. */
  words(): Promise<Words[]> {
    return this.page.evaluate(async () => {
      const { game } = await import(new URL("main.js", location.href).href);
      const scale = innerWidth / document.querySelector("canvas")!.width;
      return (game?.words() ?? []).map(({ text, x, y }: Words) => ({ text, x: x * scale, y: y * scale }));
    });
  }

  async until<T>(what: string, look: () => Promise<T | undefined | false>): Promise<T> {
    for (const end = Date.now() + PATIENCE; Date.now() < end; await sleep(50)) {
      const found = await look();
      if (found) return found;
    }
    assert.fail(`no ${what} among ${JSON.stringify((await this.words()).map(({ text }) => text))}`);
  }

  async shows(part: string): Promise<boolean> {
    return (await this.words()).some(({ text }) => text.includes(part));
  }

  async sees(part: string): Promise<void> {
    await this.until(part, () => this.shows(part));
  }

  /** Waits for a panel to show this under its heading. */
  async reads(heading: string, value: string): Promise<void> {
    await this.until(`${heading} ${value}`, async () => {
      const texts = (await this.words()).map(({ text }) => text);
      return texts.includes(heading) && texts[texts.indexOf(heading) + 1] === value;
    });
  }

  /** Lets this much of the game's own time go by, however slow its frames are. */
  async wait(seconds: number): Promise<void> {
    await this.page.evaluate(async (left) => {
      for (let last = performance.now(); left > 0;) {
        const now = await new Promise(requestAnimationFrame);
        left -= Math.min(now - last, 250) / 1000;
        last = now;
      }
    }, seconds);
  }

  async choose(label: string): Promise<void> {
    const find = () => this.until(label, async () => (await this.words()).findLast(({ text }) => text === label));
    await find();
    // A card slides in, and ignores the first presses.
    await this.wait(0.7);
    await this.press(await find());
  }

  async press(at: Point): Promise<void> {
    await (this.#hasTouch ? this.page.touchscreen.tap(at.x, at.y) : this.page.mouse.click(at.x, at.y));
  }

  async pause(): Promise<void> {
    await this.wait(0.5);
    await this.press({ x: this.page.viewportSize()!.width - 32, y: 30 });
    await this.sees("Paused");
  }

  /** Puts a finger down at the first point, drags it through the rest, and lifts it. */
  async drag(...points: Point[]): Promise<void> {
    await this.wait(0.4);
    for (const [index, point] of points.entries()) {
      const type = index === 0 ? "touchStart" : "touchMove";
      await this.#fingers.send("Input.dispatchTouchEvent", { type, touchPoints: [point] });
      await this.wait(0.05);
    }
    await this.#fingers.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  }

  async fireStraightUp(): Promise<void> {
    const { width, height } = this.page.viewportSize()!;
    const target = { x: width / 2, y: height * 0.55 };
    await this.wait(0.4);
    await (this.#hasTouch ? this.drag({ x: width * 0.7, y: height * 0.7 }, target) : this.press(target));
  }

  async skipLessons(): Promise<void> {
    await this.wait(0.3);
    while (await this.shows("Got it")) {
      await this.choose("Got it");
      await this.wait(0.3);
    }
  }

  async openFile(path: string): Promise<void> {
    await this.choose("Custom");
    const [chooser] = await Promise.all([this.page.waitForEvent("filechooser"), this.choose("Open…")]);
    await chooser.setFiles(path);
  }

  async [Symbol.asyncDispose](): Promise<void> {
    await this.page.context().close();
    assert.deepEqual(this.errors, []);
  }
}
