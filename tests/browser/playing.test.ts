// Playing in a real browser, by touch and by mouse.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";

import { DESKTOP, launch, PHONE, Player } from "./player.ts";
import { PAIR, Site } from "./site.ts";

const browser = await launch();
after(() => browser.close());

const LONG = "colours = 4\nboard.random_rows = 4\nrules.pressure = 'none'";
const PACK = {
  "pack/pack.toml": `id = "tide"\nname = "Tide <b>& co"\nauthor = "Bubbleworks"\ndescription = "Two shots."\nunlock = "in-order"`,
  "pack/1.toml": PAIR,
  "pack/2.toml": PAIR.replace("Pair", "Other"),
};

for (const [name, device] of Object.entries({ phone: PHONE, desktop: DESKTOP })) {
  test(`on a ${name}, an exported site opens on its pack, and a win is there after a reload`, async () => {
    using site = await Site.start();
    await using player = await Player.with(browser, device);
    site.write(PACK);
    site.bubble("export", "pack", "--web", "--out", "tide");
    await player.page.goto(site.url("tide"));
    await player.sees("Two shots.");
    assert.equal(await player.page.title(), "Tide <b>& co - Bubbleworks");
    await player.choose("Play");
    await player.sees(name === "phone" ? "lift to fire" : "with the mouse");
    await player.skipLessons();
    await player.fireStraightUp();
    await player.sees("Level complete!");

    await player.page.reload();
    await player.sees("3 of 6 stars");
  });
}

test("the campaign's first level is won by touch, and is won after a reload", async () => {
  using site = await Site.start();
  await using player = await Player.with(browser, PHONE);
  const level = `${import.meta.dirname}/../../levels/1-shallows/01-bunting.toml`;
  const { moves } = JSON.parse(site.bubble("solve", level, "--seed", "1", "--json"));
  await player.page.goto(`${site.url()}?seed=1`);
  await player.choose("Play");
  await player.skipLessons();
  // The tank is 9.7 bubbles across the screen. The launcher is 1.7 above its floor, and points 1.5 above a finger.
  const bubble = 360 / 9.7;
  const pivot = { x: 180, y: 640 - 1.7 * bubble };
  for (const move of moves.split(" ")) {
    const angle = (Number(move) * Math.PI) / 180;
    const finger = { x: pivot.x + 4.5 * bubble * Math.sin(angle), y: pivot.y + (1.5 - 4.5 * Math.cos(angle)) * bubble };
    await (move === "swap" ? player.press(pivot) : player.drag(pivot, finger));
    await player.wait(1.5);
  }
  await player.sees("Level complete!");

  await player.page.reload();
  await player.choose("Map");
  await player.sees("3 of 72 stars");
});

test("a finger that slides back to the launcher fires nothing, and turning the phone keeps the game", async () => {
  using site = await Site.start();
  await using player = await Player.with(browser, PHONE);
  await player.page.goto(site.link(LONG));
  await player.sees("Got it");
  await player.skipLessons();
  await player.drag({ x: 250, y: 350 }, { x: 220, y: 450 }, { x: 180, y: 585 });
  await player.fireStraightUp();
  await player.wait(2);
  await player.reads("SHOTS", "1");

  await player.page.setViewportSize({ width: 640, height: 360 });
  await player.fireStraightUp();
  await player.reads("SHOTS", "2");
});

test("a link opens its level, with its name as text, and a cut-off one says so", async () => {
  using site = await Site.start();
  await using player = await Player.with(browser, PHONE);
  const name = "<img src=x onerror=alert(1)>";
  const link = site.link(PAIR.replace("Pair", name));
  await player.page.goto(link);
  await player.sees(name);
  await player.until("title", async () => (await player.page.title()).startsWith(name));
  assert.equal(await player.page.locator("img").count(), 1);

  await player.page.goto(link.slice(0, -9));
  await player.sees("The link is cut off");
});

test("a zip that is opened is still among the player's levels after a reload", async () => {
  using site = await Site.start();
  await using player = await Player.with(browser, PHONE);
  site.write(PACK);
  site.bubble("export", "pack", "--out", "tide.zip");
  await player.page.goto(site.url());
  await player.openFile(site.path("tide.zip"));
  await player.sees("Two shots.");

  await player.page.reload();
  await player.choose("Custom");
  await player.choose("tide.zip");
  await player.sees("0 of 6 stars");
});

const GEMS = "kind = 'match3'\ncolours = 5\nboard.random_rows = 8\nrules.moves = 6\ngoal.score = 99999";
const BUBBLES = "colours = 4\nboard.random_rows = 5\nrules = { moves = 8, pressure_after = 2, queue = '? * ? @ !' }";

for (const [kind, level] of Object.entries({ shooter: BUBBLES, "match-3": GEMS })) {
  test(`a ${kind} recording made in the browser replays in the command`, async () => {
    using site = await Site.start();
    await using player = await Player.with(browser, { viewport: { width: 640, height: 360 } });
    await player.page.goto(site.link(level));
    await player.sees("Got it");
    await player.page.keyboard.press("F7");
    await player.sees("Watch replay");
    const [download] = await Promise.all([player.page.waitForEvent("download"), player.page.keyboard.press("F8")]);
    await download.saveAs(site.path("browser.replay"));

    // The command checks every move and the digest of the final board.
    const { score } = JSON.parse(site.bubble("replay", "browser.replay", "--json")).turns.at(-1).state;
    assert.ok(score > 0);
    await player.until("score", async () => (await player.page.title()).includes(score.toLocaleString("en")));
  });

  test(`a ${kind} recording made by the command replays in the browser, to the same bytes`, async () => {
    using site = await Site.start();
    await using player = await Player.with(browser, { viewport: { width: 640, height: 360 } });
    site.write({ "level.toml": level.replace("99999", "900").replace("moves = 8", "moves = 40") });
    site.bubble("solve", "level.toml", "--seed", "5", "--record", "command.replay");
    await player.page.goto(site.url());
    await player.openFile(site.path("command.replay"));
    await player.sees("Take over");
    const [download] = await Promise.all([player.page.waitForEvent("download"), player.page.keyboard.press("F8")]);
    assert.equal(readFileSync(await download.path(), "utf8"), readFileSync(site.path("command.replay"), "utf8"));
  });
}
