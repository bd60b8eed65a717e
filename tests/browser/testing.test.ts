// The whole way round: from a designer's pack to a tester's browser, and back.

import assert from "node:assert/strict";
import { after, test } from "node:test";

import { DESKTOP, launch, PHONE, Player } from "./player.ts";
import { Server } from "./server.ts";
import { PAIR, Site } from "./site.ts";

const browser = await launch();
after(() => browser.close());

const PACK = { "pack/pack.toml": `id = "tide"\nname = "Tide"`, "pack/1.toml": PAIR };

async function agreeAndWin(player: Player): Promise<void> {
  await player.choose("I agree");
  await player.skipLessons();
  await player.fireStraightUp();
  await player.sees("Level complete!");
}

async function type(player: Player, button: string, text: string): Promise<void> {
  await player.choose(button);
  await player.page.locator("textarea").waitFor();
  await player.page.keyboard.type(text);
  await player.page.getByRole("button", { name: "Done" }).click();
}

test("a game that is played with no connection reaches the designer once, and a bot is fitted to it", async () => {
  using site = await Site.start();
  await using server = await Server.start(site.path("data"));
  await using player = await Player.with(browser, PHONE);
  site.write(PACK);
  site.bubble("export", "pack", "--out", "tide.zip");
  const { link, results } = await server.publish(site.path("tide.zip"));

  await player.page.goto(link);
  await player.sees(`designer at ${new URL(link).host}`);
  await type(player, "Nickname…", "Crab 1");
  await player.sees("You are Crab 1");
  assert.ok(!player.requests.some((url) => url.endsWith("/attempts")));

  await player.page.context().setOffline(true);
  await agreeAndWin(player);
  await player.choose("Too easy");
  await type(player, "Note…", "<b>One shot!");
  await player.choose("My results");
  await player.sees("Games waiting to be sent: 1");
  assert.equal(await results(), "");

  await player.page.context().setOffline(false);
  await player.sees("Every game has been sent.");
  await player.page.reload();
  await player.sees("Pair");
  site.write({ "back.results": await results() });
  const [level, other] = JSON.parse(site.bubble("results", "back.results", "--json"));
  assert.deepEqual(
    [level.name, level.attempts, level.wins, level.ratings, other],
    ["Pair", 1, 1, [1, 0, 0], undefined],
  );
  assert.deepEqual(level.notes, [{ tester: "Crab 1", note: "<b>One shot!" }]);
  assert.ok(level.thinking_seconds > 0 && player.requests.every((url) => url.startsWith(link)));

  const fit = JSON.parse(site.bubble("fit", "back.results", "--out", "testers.toml", "--json"));
  assert.deepEqual([fit.attempts, fit.moves], [1, 1]);
  assert.equal(JSON.parse(site.bubble("playtest", "pack", "--bot", "testers.toml", "--json"))[0].bot, "testers");
});

test("a site with no server sends nothing, and hands the results over as a file after a reload", async () => {
  using site = await Site.start();
  await using player = await Player.with(browser, DESKTOP);
  site.write({ ...PACK, "pack/pack.toml": `id = "tide"\ncollect = true\nserver = "${site.url("elsewhere")}"` });
  site.bubble("export", "pack", "--web", "--out", "tide");
  await player.page.goto(site.url("tide"));
  await player.sees("Nothing is sent.");
  await agreeAndWin(player);

  await player.page.reload();
  await player.sees("Pair");
  await player.pause();
  await player.choose("My results");
  const [download] = await Promise.all([player.page.waitForEvent("download"), player.choose("Save my results")]);
  await download.saveAs(site.path(download.suggestedFilename()));
  assert.equal(JSON.parse(site.bubble("results", download.suggestedFilename(), "--json"))[0].wins, 1);
  assert.ok(!player.requests.some((url) => url.includes("elsewhere")));
});
