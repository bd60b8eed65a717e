// Loading the site, and all that a browser or a network can take away.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { gzipSync } from "node:zlib";

import { PNG } from "pngjs";

import { launch, PHONE, Player } from "./player.ts";
import { PAIR, Site } from "./site.ts";

const browser = await launch();
after(() => browser.close());

const LONG = "colours = 4\nboard.random_rows = 4\nrules.pressure = 'none'";

async function playOneShot(player: Player, link: string): Promise<void> {
  await player.page.goto(link);
  await player.sees("Got it");
  await player.skipLessons();
  await player.fireStraightUp();
}

test("at most 2.5 MB gzipped is fetched before the first level is playable, all from the site itself", async (t) => {
  using site = await Site.start();
  await using player = await Player.with(browser, { ...PHONE, serviceWorkers: "block" });
  await player.page.goto(site.url());
  await player.choose("Play");
  await player.skipLessons();
  await player.sees("SCORE");

  const files = [...new Set(site.served)].filter((path) => !path.includes("/sounds/"));
  const bytes = files.reduce((sum, path) => sum + gzipSync(readFileSync(site.path(path))).length, 0);
  t.diagnostic(`${bytes} bytes gzipped, in ${files.length} files`);
  assert.ok(bytes < 2_500_000 && files.some((path) => path.endsWith(".wasm")));
  assert.ok(!files.some((path) => path.includes("/fonts/")));
  assert.ok(player.requests.every((url) => url.startsWith(site.url())));
});

test("Chinese fetches the game's own small font, and a rare name only its slice", async () => {
  using site = await Site.start();
  await using player = await Player.with(browser, { ...PHONE, locale: "zh-CN", serviceWorkers: "block" });
  const fonts = () => site.served.filter((path) => path.includes("/fonts/")).map((path) => path.split("/").at(-1));
  await player.page.goto(site.url());
  await player.sees("开始游戏");
  assert.deepEqual(fonts(), ["game.otf"]);

  await player.page.evaluate((link) => (location.hash = new URL(link).hash), site.link(PAIR.replace("Pair", "饕")));
  await player.until("a second font", async () => fonts().length > 1);
  assert.deepEqual(fonts(), ["game.otf", "76.otf"]);
});

test("after one visit, an exported site plays with no network", async () => {
  using site = await Site.start();
  await using player = await Player.with(browser, PHONE);
  site.write({ "pack/1.toml": PAIR });
  site.bubble("export", "pack", "--web", "--out", "exported");
  await player.page.goto(site.url("exported"));
  await player.until("copy", () => player.page.evaluate(async () => Boolean(await caches.match("pack.zip"))));

  site.isDown = true;
  await playOneShot(player, site.url("exported"));
  await player.sees("Level complete!");
});

test("effects and music are decoded and played", async () => {
  using site = await Site.start();
  await using player = await Player.with(browser, PHONE);
  await player.page.addInitScript(() => {
    const { start } = AudioBufferSourceNode.prototype;
    AudioBufferSourceNode.prototype.start = function (...times) {
      sessionStorage[this.loop ? "music" : "effect"] = this.buffer!.duration;
      start.apply(this, times);
    };
  });
  await playOneShot(player, site.link(LONG));
  await player.until("sound", () => player.page.evaluate(() => sessionStorage.music > 60 && sessionStorage.effect > 0));
});

test("a gamepad works the menus, and the tip names it", async () => {
  using site = await Site.start();
  await using player = await Player.with(browser, PHONE);
  await player.page.addInitScript(() => {
    const button = (index: number) => {
      const pressed = sessionStorage.held === String(index);
      return { pressed, touched: pressed, value: Number(pressed) };
    };
    const pad = { id: "Pad", index: 0, connected: true, mapping: "standard", axes: [0, 0, 0, 0] };
    const live = Object.defineProperty(pad, "buttons", {
      get: () => Array.from({ length: 17 }, (_, at) => button(at)),
    });
    navigator.getGamepads = () => [live as unknown as Gamepad];
  });
  await player.page.goto(site.url());
  await player.sees("Play");
  await player.wait(0.5);
  await player.page.evaluate(() => (sessionStorage.held = 0));
  await player.sees("Aim with the stick");
});

test("with storage blocked the game is played, and says that it is not kept", async () => {
  using site = await Site.start();
  await using player = await Player.with(browser, PHONE);
  await player.page.addInitScript(() => {
    Object.defineProperty(window, "localStorage", {
      get() {
        throw new DOMException("denied", "SecurityError");
      },
    });
  });
  await player.page.goto(site.link(PAIR));
  await player.choose("Got it");
  await player.sees("its storage is blocked");
  await player.skipLessons();
  await player.fireStraightUp();
  await player.sees("Level complete!");
});

test("a move made while storage is full is saved once there is room", async () => {
  using site = await Site.start();
  await using player = await Player.with(browser, PHONE);
  await playOneShot(player, site.link(LONG));
  await player.reads("SHOTS", "1");
  await player.page.evaluate(() => {
    for (let size = 1 << 22; size >= 1; size >>= 1) {
      try {
        localStorage.filler = (localStorage.filler ?? "") + "x".repeat(size);
      } catch {}
    }
  });
  await player.fireStraightUp();
  await player.sees("its storage is full");
  await player.page.evaluate(() => localStorage.removeItem("filler"));
  await player.wait(2.5);

  await player.page.reload();
  await player.reads("SHOTS", "2");
});

test("a lost WebGL context pauses the game, and the picture comes back with it", async () => {
  using site = await Site.start();
  await using player = await Player.with(browser, PHONE);
  await playOneShot(player, site.link(LONG));
  await player.wait(3);
  await player.pause();
  const picture = async () => {
    await player.wait(0.3);
    return PNG.sync.read(await player.page.screenshot()).data;
  };
  const before = await player.until("still picture", async () => {
    const first = await picture();
    return first.equals(await picture()) && first;
  });
  const context = await player.page.evaluateHandle(() =>
    document.querySelector("canvas")!.getContext("webgl2")!.getExtension("WEBGL_lose_context")!,
  );
  await context.evaluate((context) => context.loseContext());
  await player.page.getByText("taken the graphics away").waitFor();
  await context.evaluate((context) => context.restoreContext());
  // Images are packed afresh, so a pixel may round the other way.
  await player.until("same picture", async () =>
    (await picture()).every((byte, at) => Math.abs(byte - before[at]) < 3),
  );
});

test("a hidden tab pauses the game", async () => {
  using site = await Site.start();
  await using player = await Player.with(browser, PHONE);
  await playOneShot(player, site.link(LONG));
  await player.reads("SHOTS", "1");
  await player.page.evaluate(() => {
    Object.defineProperty(document, "hidden", { value: true });
    document.dispatchEvent(new Event("visibilitychange"));
  });
  await player.sees("Paused");
});

test("with no WebGL 2, the page says so", async () => {
  using site = await Site.start();
  await using plain = await launch("--disable-webgl2");
  await using player = await Player.with(plain, PHONE);
  await player.page.goto(site.url());
  await player.page.getByText("needs WebGL 2").waitFor();
});
