// Painting, files and links.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { complaint, inEachBrowser, inProject, wreck } from "./browser.js";
import { addressOf } from "./samples.js";

const FLOOR = addressOf("M_1_________");
const PHONE = { width: 360, height: 740, hasTouch: true };

async function withControl(keyboard, key) {
  await keyboard.down("Control");
  await keyboard.press(key);
  await keyboard.up("Control");
}

inEachBrowser("the editor", (open) => {
  test("a stroke is solved as the command solves its file, is undone whole, and outlasts a reload", async () => {
    const tab = await open({ address: FLOOR });
    const [{ mouse, keyboard }, before] = [tab.page, await tab.route()];
    await tab.page.click("#brushes label:has([value='2'])");
    await mouse.move(...(await tab.centreOf(7, 6)));
    await mouse.down();
    await mouse.move(...(await tab.centreOf(7, 10)));
    await mouse.up();
    assert.equal((await tab.rows())[7], "==M_1_22222___==");
    await tab.page.click("#tricks [value=wrap]");
    const after = await tab.route();
    await tab.page.click("#save");
    const { best, verdict } = wreck(
      tab.folder,
      "solve",
      await tab.saved("link.ron"),
      "--no-replay",
      "--forbid",
      "wrap",
    );
    assert.deepEqual([after.frames, after.verdict], [best.frames, verdict]);

    const patched = await tab.page.$$eval("#board svg > *", (shapes) => shapes.map((shape) => shape.outerHTML));

    await tab.page.reload();
    assert.deepEqual(await tab.route(), after);
    assert.deepEqual(
      await tab.page.$$eval("#board svg > *", (shapes) => shapes.map((shape) => shape.outerHTML)),
      patched,
    );
    assert.equal(await tab.page.$eval("#tricks [value=wrap]", (box) => box.checked), false);
    await tab.page.click("#undo");
    await withControl(keyboard, "z");
    assert.deepEqual(await tab.route(), before);
    await withControl(keyboard, "y");
    assert.equal((await tab.rows())[7], "==M_1_22222___==");
  });

  test("the address keeps up with more changes than a browser takes in a row, and a name is one step", async () => {
    const tab = await open({ address: FLOOR });
    await tab.page.$eval("#name", (field) => {
      for (let count = 1; count <= 1200; count++) {
        Object.assign(field, { value: `take-${count}` }).dispatchEvent(new Event("input"));
      }
    });
    await tab.page.waitForFunction(() => location.hash.includes("take-1200"), { polling: 100 });
    await tab.page.click("#undo");
    assert.equal(await tab.page.$eval("#name", (field) => field.value), "link");
  });

  test("keys alone reach the board and paint it, and an unclearable level says why", async () => {
    const tab = await open({ address: FLOOR });
    const { keyboard } = tab.page;
    for (let tabs = 0; !(await tab.page.$("#cells td:focus")); tabs++) {
      assert.ok(tabs < 30, "Tab does not reach the board");
      await keyboard.press("Tab");
    }
    await keyboard.press(" ");
    assert.match(await tab.text("#editor-hint"), /the player starts there/);
    for (const key of ["ArrowRight", "m", "ArrowRight", "Delete", "ArrowUp", "ArrowUp", "ArrowRight", "3"])
      await keyboard.press(key);
    assert.deepEqual((await tab.rows()).slice(5), ["==...3........==", "==............==", "==_M._________=="]);
    assert.equal(await tab.page.$eval("#cells td:focus", (cell) => cell.ariaLabel), "row 5, column 5: wall, 3 hits");
    assert.equal((await tab.route()).verdict, "unclearable");
    assert.match(await tab.text("#score"), /wall at row 5, column 5/);
    await tab.shows("#curtain", /no movie/);
  });

  test("on a phone nothing is wider than the screen, and a finger paints", async () => {
    const tab = await open({ address: FLOOR, viewport: PHONE });
    await tab.result("solve");
    assert.ok(await tab.page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
    await tab.page.touchscreen.touchStart(...(await tab.centreOf(7, 8)));
    await tab.page.touchscreen.touchMove(...(await tab.centreOf(7, 11)));
    await tab.page.touchscreen.touchEnd();
    await tab.page.waitForFunction(() => location.hash.includes("1111"));
    assert.equal((await tab.rows())[7], "==M_1___1111__==");
  });

  test("a level is opened as Windows saves it, pasted, or read from a savestate", async () => {
    const tab = await open({ address: FLOOR });
    const name = () => tab.page.$eval("#name", (field) => field.value);
    const text = readFileSync(inProject("levels/level01.ron"), "utf8").replaceAll("\n", "\r\n");
    writeFileSync(join(tab.folder, "notepad.txt"), `\ufeff${text}`, "utf16le");
    await (await tab.page.$("#level-file")).uploadFile(join(tab.folder, "notepad.txt"));
    await tab.shows("title", /^Phase 1/);
    assert.equal((await tab.route()).frames, wreck(tab.folder, "solve", "notepad.txt", "--no-replay").best.frames);

    await tab.page.click("#paste");
    await tab.page.keyboard.type(`${"............\n".repeat(7)}M__3________`);
    await tab.page.click("#use-text");
    assert.deepEqual([await name(), (await tab.rows())[7]], ["pasted", "==M__3________=="]);

    const savestate = inProject("tests/savestates/400.fc0");
    await tab.drop("#level", "400.fc0", readFileSync(savestate));
    await tab.shows("title", /^Phase/);
    assert.equal((await tab.route()).frames, wreck(tab.folder, "solve", savestate, "--no-replay").best.frames);
  });

  test("a bad file or link gets the command's message, and the level stays", async () => {
    const tab = await open({ address: FLOOR });
    const before = await tab.route();
    const files = {
      "typo.ron": `(rows: ["M_x"])`,
      "empty.txt": "",
      "huge.ron": " ".repeat(2 ** 20 + 1),
      "photo.png": "\x89PNG\r\n\x1a\n\0",
    };
    for (const [name, text] of Object.entries(files)) {
      writeFileSync(join(tab.folder, name), text, "latin1");
      await tab.drop("#level", name, Buffer.from(text, "latin1"));
      await tab.shows("#level-trouble", new RegExp(name));
      assert.equal(await tab.text("#level-trouble"), complaint(tab.folder, "solve", name));
    }
    for (const [address, message] of [
      ["level=(rows:[", /^link: /],
      ["forbid=jumping", /unknown trick/],
      ["level=greedy-trip", /greedy-trap\?/],
    ]) {
      await tab.page.evaluate((hash) => Object.assign(location, { hash }).hash, address);
      await tab.shows("#level-trouble", message);
    }
    assert.deepEqual(await tab.route(), before);
    await tab.page.reload();
    assert.equal((await tab.route()).verdict, "optimal");
    assert.match(await tab.text("#level-trouble"), /greedy-trap\?/);
  });

  test("names from links and files stay text", async () => {
    const name = `</title><img id=loose src=x onerror=alert(1)> "é" \\ %s #&`;
    const level = `(name: ${JSON.stringify(name)}, rows: ${JSON.stringify([...Array(7).fill("............"), "M_1_________"])})`;
    const tab = await open({ address: new URLSearchParams({ level }).toString() });
    await tab.result("solve");
    await tab.page.click("#enemies");
    await tab.page.reload();
    await tab.result("solve");
    assert.equal(await tab.page.$eval("#name", (field) => field.value), name);
    await tab.drop("#level", "<img id=loose>.ron", "nonsense");
    await tab.shows("#level-trouble", /^<img id=loose>\.ron/);
    await tab.drop("#level", "<img id=loose>.nes", "nonsense");
    assert.match(await tab.result("doctor"), /^<img id=loose>\.nes/);
    assert.equal(await tab.page.$("#loose"), null);
  });
});
