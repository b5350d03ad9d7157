// A dropped ROM, and what is made with it.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { complaint, inEachBrowser, inProject, wreck } from "./browser.js";
import { addressOf, practiceIn, STRANGER, strangerIn, WITH_STRANGER, zipIn } from "./samples.js";

/** It is solved at once, and leaves the processors to the ROM. */
const SMALL = { address: addressOf("M1__________") };

inEachBrowser("a ROM", (open) => {
  test(
    "the second cartridge is calibrated, and its own counters confirm a run of phases 1 to 4",
    WITH_STRANGER,
    async () => {
      const tab = await open(SMALL);
      await tab.drop("[data-drop=rom]", "game.nes", strangerIn(tab.folder));
      assert.equal(await tab.result("doctor"), "Movies can be made for this ROM.");
      assert.match(await tab.text("#cartridge-name"), /^game\.nes: an unknown ROM.*for this ROM only/);
      const report = JSON.parse(readFileSync((await tab.download("doctor", "doctor.json")).path));
      const native = wreck(tab.folder, "doctor", "--rom", "game.nes", "--no-fceux");
      for (const field of ["md5", "fit", "costs", "checks"]) assert.deepEqual(report[field], native[field]);

      await tab.page.click("#make-run");
      assert.equal(await tab.result("run"), "4 phases cleared, no life lost");
      const { path, note } = await tab.download("run", "run.fm2");
      const same = wreck(tab.folder, "run", "--rom", "game.nes", "--phases", "1-4", "--effort", "1", "--no-fceux");
      assert.ok(
        readFileSync(path).equals(readFileSync(join(tab.folder, same.movie))),
        "the command makes another movie",
      );
      const replay = wreck(tab.folder, "replay", path, "--rom", "game.nes", "--fceux");
      assert.match(note, new RegExp(`^${replay.fceux.frames} frames .* on an unknown ROM, for FCEUX`));
      const truth = JSON.parse(
        execFileSync("python3", [join(STRANGER, "truth.py"), join(tab.folder, "game.nes"), path, "300"]),
      );
      assert.deepEqual([truth.phases_cleared, truth.lives_lost], [4, 0]);
      assert.ok(wreck(tab.folder, "replay", (await tab.download("run", "run.bk2")).path, "--rom", "game.nes").cleared);
      assert.match(readFileSync((await tab.download("run", "run.lss")).path, "utf8"), /Phase 4/);
      assert.doesNotMatch(await tab.text("#run-task .downloads"), /\.nes/);
    },
  );

  test("a zipped one gives a phase, a book and a comparison, and none of it goes into the address", async () => {
    const tab = await open(SMALL);
    practiceIn(tab.folder, "level01", "round-the-back");
    await tab.drop("header", "game.zip", zipIn(tab.folder, "game.nes"));
    await tab.shows("#cartridge-name", /^game\.zip: the practice cartridge/);
    const address = await tab.page.evaluate(() => location.hash);
    await tab.type("#phase", "2");
    await tab.page.click("#solve-phase");
    await tab.shows("title", /^Phase 2/);
    const { best } = wreck(tab.folder, "solve", "--rom", "game.nes", "--phase", "2", "--threads", "1");
    assert.match(await tab.result("solve"), new RegExp(`: ${best.replay.frames} frames`));
    assert.equal((await tab.route()).steps, best.steps);
    assert.equal(await tab.page.evaluate(() => location.hash), address);
    assert.doesNotMatch(await tab.text("#solve-task .downloads"), /\.nes|\.zip/);

    await tab.drop("header", "mine.fm2", readFileSync((await tab.download("solve", "phase002-best.fm2")).path));
    assert.match(await tab.result("compare"), new RegExp(`^Phase 2 cleared in ${best.replay.frames} frames`));

    await tab.type("#last", "2");
    await tab.page.click("#make-book");
    assert.match(await tab.result("book"), /2 of 2/);
    const { page } = wreck(tab.folder, "book", "--rom", "game.nes", "--phases", "1-2");
    const book = readFileSync((await tab.download("book", "book.html")).path, "utf8");
    assert.ok(book === readFileSync(join(tab.folder, page), "utf8"), "the command makes another book");
  });

  test("a bad ROM or movie gets the command's message, and the ROM before it stays", async () => {
    const tab = await open(SMALL);
    const rom = practiceIn(tab.folder, "round-the-back");
    await tab.drop("header", "game.nes", rom);
    await tab.shows("#cartridge-name", /^game\.nes/);
    const zip = zipIn(tab.folder, "game.nes");
    const roms = {
      "short.nes": rom.subarray(0, 9000),
      "short.zip": zip.subarray(0, 900),
      "game.7z": Buffer.from("377abcaf271c0004", "hex"),
    };
    for (const [name, contents] of Object.entries(roms)) {
      writeFileSync(join(tab.folder, name), contents);
      await tab.drop("[data-drop=rom]", name, contents);
      await tab.shows("#doctor-task .error", new RegExp(name));
      assert.equal(await tab.text("#doctor-task .error"), complaint(tab.folder, "doctor", "--rom", name));
    }
    assert.match(await tab.text("#cartridge-name"), /^game\.nes/);
    const movies = { "notes.fm2": "my best run", "other.fm2": readFileSync(inProject("movies/level01-best.fm2")) };
    for (const [name, contents] of Object.entries(movies)) {
      writeFileSync(join(tab.folder, name), contents);
      await tab.drop("[data-drop=movie]", name, contents);
      const [message] = await tab.shows("#compare-task .error", new RegExp(`${name}[^]*`));
      assert.ok(complaint(tab.folder, "compare", name, "--rom", "game.nes").endsWith(message), message);
    }
  });

  test("a stopped run gives the movie so far, and goes on from there after a reload", async () => {
    const tab = await open(SMALL);
    await tab.type("#last", "9");
    await tab.page.click("#make-run");
    await tab.shows("#run-task .status", /phase 3/);
    await tab.page.click("#run-task .stop");
    const [, count] = (await tab.result("run")).match(/^only (\d) of 9 phases cleared/);
    const { phases } = wreck(tab.folder, "replay", (await tab.download("run", "run.fm2")).path);
    assert.equal(phases.filter(({ cleared }) => cleared).length, Number(count));

    await tab.page.reload();
    await tab.route();
    await tab.type("#last", "9");
    await tab.page.click("#make-run");
    await tab.shows("#run-task .notes", new RegExp(`Going on .* after ${count} phases`));
  });
});
