// Prints how soon the game starts, and its own work in a frame: all that it does when the browser asks for one.

import { launch, PHONE, Player } from "./player.ts";
import { Site } from "./site.ts";

const FRAMES = 600;

const BUBBLES = "board = { columns = 20, max_rows = 20, random_rows = 14 }\ncolours = 6\ngoal.endless = true";
const GEMS = "kind = 'match3'\nboard = { columns = 12, random_rows = 12 }\ngoal.endless = true\nrules.moves = 0";

await using browser = await launch();
using site = await Site.start();

/** Each gets a game going, and gives what to do every so often. */
const SCENES: Record<string, (player: Player) => Promise<() => Promise<void>>> = {
  "the largest shooter, a bot playing": (player) => watchBot(player, BUBBLES),
  "the largest match-3, a bot playing": (player) => watchBot(player, GEMS),
  "endless, with hints and saving": async (player) => {
    for (const label of ["Endless", "Play"]) await player.choose(label);
    await player.skipLessons();
    return async () => {
      await player.page.keyboard.press("h");
      await shootSomewhere(player);
    };
  },
  "versus the computer, with saving": async (player) => {
    for (const label of ["Versus", "Start"]) await player.choose(label);
    return () => shootSomewhere(player);
  },
};

async function watchBot(player: Player, level: string): Promise<() => Promise<void>> {
  await player.page.goto(site.link(level));
  await player.sees("Got it");
  await player.page.keyboard.press("F7");
  return async () => {};
}

async function shootSomewhere(player: Player): Promise<void> {
  await player.press({ x: 40 + 280 * Math.random(), y: 380 });
}

function timeFrames(): void {
  const times: number[] = [];
  const request = requestAnimationFrame;
  Object.assign(window, { times });
  window.requestAnimationFrame = (frame) =>
    request((now) => {
      const start = performance.now();
      frame(now);
      if (frame.name === "frame") times.push(performance.now() - start);
    });
}

for (const [name, start] of Object.entries(SCENES)) {
  await using player = await Player.with(browser, PHONE);
  const times = () => player.page.evaluate(() => (window as unknown as { times: number[] }).times);
  await player.page.addInitScript(timeFrames);
  await player.page.goto(site.url());
  await player.sees("Play");
  const started = await player.page.evaluate(() => performance.now());
  const act = await start(player);
  await player.wait(2);
  const first = (await times()).length;
  while ((await times()).length < first + FRAMES) {
    await act();
    await player.wait(1);
  }
  const sorted = (await times()).slice(first).sort((a, b) => a - b);
  const at = (share: number) => sorted[Math.ceil(share * sorted.length) - 1].toFixed(1);
  console.log(`${name}: title in ${started.toFixed(0)} ms; median ${at(0.5)}, 99% ${at(0.99)}, most ${at(1)} ms`);
}
