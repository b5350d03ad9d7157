// The page against the command.

import assert from "node:assert/strict";
import { readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { test } from "node:test";
import { inEachBrowser, inProject, PAGE, wreck } from "./browser.js";
import { addressOf, HARD, WITH_FCEUX } from "./samples.js";

function routeOf(folder, ...args) {
  const { verdict, best } = wreck(folder, "solve", ...args, "--no-replay", "--threads", "1");
  return { verdict, frames: best?.frames, steps: best?.steps };
}

test("the page is one file under 5 MB, which names no folder of its builder's", () => {
  assert.deepEqual(readdirSync(new URL(".", PAGE)), ["index.html"]);
  assert.ok(statSync(PAGE).size < 5e6);
  assert.doesNotMatch(readFileSync(inProject("web/generated/wreck_bg.wasm"), "latin1"), /\.cargo[/\\]registry/);
});

inEachBrowser("solving", (open) => {
  test("it opens on Phase 1, solved, from a host too, and asks that for nothing else", async () => {
    const asked = [];
    const server = createServer((request, response) => {
      asked.push(request.url);
      response.setHeader("Content-Type", "text/html").end(readFileSync(PAGE));
    });
    await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
    try {
      const tab = await open({ url: `http://127.0.0.1:${server.address().port}/wreck/` });
      assert.deepEqual(await tab.route(), routeOf(tab.folder, "level01"));
      await tab.shows("#screens", /Nearest neighbour.*left.*Best route/);
      assert.match(await tab.text("#stage-cartridge"), /tetanes-core on the practice cartridge.*not the real game/);
      assert.deepEqual(asked, ["/wreck/"]);
    } finally {
      server.close().closeAllConnections();
    }
  });

  test("each built-in level has the command's route and verdict", async () => {
    const tab = await open();
    const offered = await tab.page.$$eval("#built-in option:enabled", (options) =>
      options.map((it) => `${it.value}.ron`),
    );
    assert.deepEqual(offered.toSorted(), readdirSync(inProject("levels")).toSorted());
    for (const file of offered) {
      await tab.page.select("#built-in", file.replace(".ron", ""));
      await tab.page.waitForSelector("#stage[data-mode=racing]");
      assert.deepEqual(await tab.route(), routeOf(tab.folder, file), file);
    }
  });

  test("the rules, the hammer and the tricks are the command's", async () => {
    const tab = await open();
    await tab.page.select("#rules", "game");
    await tab.page.select("#hammer", "golden");
    await tab.page.click("#tricks [value=bombs]");
    await tab.page.waitForSelector("#stage[data-mode=racing]");
    const flags = ["--rules", "game", "--hammer", "golden", "--forbid", "bombs"];
    assert.deepEqual(await tab.route(), routeOf(tab.folder, "level01", ...flags));
    await tab.page.select("#built-in", "third-time-lucky");
    await tab.page.click("#tricks [value=bombs]");
    await tab.page.select("#hammer", "fetch");
    const { replay } = wreck(tab.folder, "solve", "third-time-lucky", "--hammer", "fetch", "--threads", "1").best;
    assert.match(await tab.result("solve"), new RegExp(`: ${replay.frames} frames`));
    assert.ok((await tab.facts("#route-details")).Fetch);
  });

  test("a downloaded movie replays to the page's time, tightened or not, and in FCEUX", WITH_FCEUX, async () => {
    const tab = await open();
    const replays = async (name, ...flags) => {
      const { path, note } = await tab.download("solve", name);
      const { frames, fceux } = wreck(tab.folder, "replay", path, ...flags);
      const emulator = name.endsWith("fm2") ? "FCEUX" : "BizHawk";
      assert.match(note, new RegExp(`^${frames} frames .* on the practice cartridge, for ${emulator}\\.`));
      assert.equal(fceux?.frames, flags.length > 0 ? frames : undefined);
      return frames;
    };
    const heading = await tab.result("solve");
    const plain = await replays("phase-1-best.fm2", "--fceux");
    assert.match(heading, new RegExp(`: ${plain} frames`));
    await replays("phase-1-best.bk2");
    assert.ok(plain < (await replays("phase-1-nearest.fm2", "--fceux")));
    await tab.page.click("#tighten");
    await tab.shows("#solve-task h3", /Tightened/);
    assert.ok((await replays("phase-1-tightened.fm2", "--fceux")) < plain);
    await tab.shows("#screens", /Nearest neighbour.*Tightened/);
  });

  test("tightening that finds nothing faster leaves the movies as they are", async () => {
    const tab = await open({ address: addressOf("M1__________") });
    await tab.page.locator("#tighten:not([hidden])").click();
    await tab.shows("#tighten:not([hidden])", /further/);
    const tightened = await tab.text("#solve-task .result");
    await tab.page.click("#tighten");
    await tab.shows("#solve-task .notes", /Nothing faster/);
    assert.equal(await tab.text("#solve-task .result"), tightened);
  });

  test("a stopped search keeps its best route so far, and plays it", async () => {
    const tab = await open({ address: addressOf(...HARD) });
    await tab.shows("#solve-task .status", /Searching.*best \d+, bound \d+/);
    await tab.route();
    await tab.page.click("#solve-task .stop");
    const { verdict, frames, steps } = await tab.route();
    assert.equal(verdict, "feasible");
    writeFileSync(join(tab.folder, "hard.txt"), HARD.join("\n"));
    assert.equal(wreck(tab.folder, "check", "hard.txt", steps).frames, frames);
    assert.match(await tab.result("solve"), /in play: \d+ frames/);
    assert.deepEqual(await tab.route(), { verdict, frames, steps });
    assert.ok(await tab.page.$("#search-longer:not([hidden])"));
  });
});
