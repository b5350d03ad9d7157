// The race, and playing beside the ghost.

import assert from "node:assert/strict";
import { test } from "node:test";
import { inEachBrowser, wreck } from "./browser.js";
import { addressOf } from "./samples.js";

const SHORT = addressOf("M_2_________");

function pictures({ page }) {
  return page.$$eval("canvas", (screens) => screens.map((screen) => screen.toDataURL()));
}

/** Walks right to the wall, by the phase's clock, and swings until it is gone. `hold` takes a button or null. */
function playInPage(hold) {
  return new Promise((resolve) => {
    const pilot = () => {
      if (document.querySelector("#stage").dataset.mode !== "playing") return resolve(hold(null));
      const clock = Number(document.querySelector("#play-readout").value.slice(6)) || 0;
      // It dawdles first, for the coach to find.
      if (clock < 60) hold(null);
      else if (clock < 94) hold("right");
      else hold(clock % 16 < 8 ? "swing" : null);
      requestAnimationFrame(pilot);
    };
    pilot();
  });
}

inEachBrowser("the stage", (open) => {
  test("the race is scrubbed and stepped, and ends with the movies' times", async () => {
    const tab = await open();
    await tab.shows("#race-readout", /frame [1-9]/);
    await tab.page.focus("#race-clock");
    await tab.page.keyboard.press("End");
    const { nearest, best } = wreck(tab.folder, "solve", "level01");
    const [slow, fast] = [nearest, best].map(({ replay }) => replay.bk2_replay.frames);
    await tab.shows("#screens", new RegExp(`cleared in ${slow}.*cleared in ${fast}`));

    await tab.page.keyboard.press("Home");
    await tab.shows("#race-readout", /frame 0 /);
    const start = await pictures(tab);
    for (let step = 0; step < 12; step++) await tab.page.click("#race-on");
    await tab.shows("#race-readout", /frame 12 /);
    assert.notDeepEqual(await pictures(tab), start);
    for (let step = 0; step < 12; step++) await tab.page.click("#race-back");
    await tab.shows("#race-readout", /frame 0 /);
    assert.deepEqual(await pictures(tab), start);
    await tab.page.select("#race-speed", "0.1");
    await tab.page.click("#race-play");
    await tab.shows("#race-readout", /frame [1-9]/);
  });

  test("the keyboard clears a level, the coach finds the dawdling, and the movie replays to that time", async () => {
    const tab = await open({ address: SHORT });
    await tab.page.locator("#play:enabled").click();
    await tab.shows("#screens", /You.*Ghost: best route/);
    await tab.page.evaluate(`(${playInPage})((button) => {
      for (const [name, code] of [["right", "ArrowRight"], ["swing", "Space"]]) {
        document.activeElement.dispatchEvent(new KeyboardEvent(name === button ? "keydown" : "keyup", { code, bubbles: true }));
      }
    })`);
    const [, frames] = (await tab.result("coach")).match(/cleared in (\d+) frames/);
    assert.ok(Number(await tab.text("#coach-task td")) >= 55);
    assert.equal(
      wreck(tab.folder, "replay", (await tab.download("coach", "your-run.bk2")).path).frames,
      Number(frames),
    );
  });

  test("so does a gamepad, here a pretended one", async () => {
    const tab = await open({ address: SHORT });
    await tab.page.locator("#play:enabled").click();
    await tab.page.evaluate(`(${playInPage})((button) => {
      navigator.getGamepads = () => [null, { axes: [button === "right" ? 1 : 0, 0], buttons: [{ pressed: button === "swing" }] }];
    })`);
    assert.match(await tab.result("coach"), /Phase 1 cleared/);
  });

  test("a go is begun again, given up, or ended by a change to the level", async () => {
    const tab = await open({ address: SHORT });
    const { keyboard } = tab.page;
    await tab.page.locator("#play:enabled").click();
    await keyboard.down("ArrowLeft");
    await tab.shows("#screens .held", /←/);
    await keyboard.up("ArrowLeft");
    await tab.shows("#play-readout", /frame/);
    await keyboard.press("KeyR");
    await tab.shows("#play-readout", /Get ready/);
    await tab.shows("#play-readout", /frame/);
    await keyboard.press(" ");
    await tab.shows("#play-readout", /frame \d{3}/);
    await keyboard.press("Escape");
    assert.match(await tab.result("coach"), /not cleared: 1 target left/);

    await tab.page.click("#play");
    await tab.shows("#play-readout", /frame/);
    await tab.page.select("#built-in", "level01");
    await tab.shows("#screens", /Nearest neighbour/);
    await tab.shows("#race-readout", /frame [1-9]\d* of \d{4}/);
  });
});
