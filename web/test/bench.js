// The page's speed beside the command's on one thread: npm run bench -- [ROM.nes] [LEVEL...]
//
// Without files it uses a practice cartridge and a level of its own. It exits 3 if a figure misses its target.

import { readFileSync, statSync, writeFileSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { BROWSERS, launch, PAGE, wreck } from "./browser.js";
import { addressOf, HARD, practiceIn } from "./samples.js";

const given = process.argv.slice(2).map((path) => resolve(process.env.INIT_CWD ?? ".", path));
const isRom = (path) => path.endsWith(".nes");

function report(browser, what, figure, isMet) {
  console.log(`${browser.name.padEnd(9)} ${isMet ? "met   " : "MISSED"} ${what}: ${figure}`);
  if (!isMet) process.exitCode = 3;
}

function median(values) {
  return values.toSorted((one, other) => one - other)[values.length >> 1];
}

async function opening(browser) {
  const noteTheRoute = () => {
    const observer = new MutationObserver(() => {
      if (!document.querySelector("#score .verdict")) return;
      observer.disconnect();
      // A frame's callback runs just before it is painted.
      requestAnimationFrame(() => setTimeout(() => Object.assign(window, { routeShown: performance.now() })));
    });
    observer.observe(document, { childList: true, subtree: true });
  };
  const times = [];
  for (let run = 0; run < 5; run++) {
    // The browser's own start, or the last tab's end, is not the page's time.
    await sleep(3000);
    const { page } = await browser.open({ beforehand: noteTheRoute });
    times.push(Math.round(await (await page.waitForFunction(() => window.routeShown, { polling: 500 })).jsonValue()));
    await browser.closeTabs();
  }
  const megabytes = (statSync(PAGE).size / 1e6).toFixed(2);
  report(
    browser,
    "first route within 1000 ms",
    `${times.join(", ")} ms, from ${megabytes} MB`,
    Math.max(...times) < 1000,
  );
}

async function routeSearch(browser) {
  const levels = given.filter((path) => !isRom(path));
  if (levels.length === 0) levels.push(join(browser.folder, "hard.txt"));
  for (const path of levels) {
    writeFileSync(join(browser.folder, "hard.txt"), HARD.join("\n"));
    await sleep(3000);
    const native = wreck(browser.folder, "solve", path, "--rules", "game", "--threads", "1", "--no-replay");
    const level = readFileSync(path, "utf8").replace(/rules: \w+/, "rules: Game");
    const tab = await browser.open({ address: new URLSearchParams({ level }).toString() });
    await tab.page.waitForFunction(
      () => /Playing|Confirming|in play/.test(document.querySelector("#solve-task").textContent),
      { polling: 500 },
    );
    const [nodes, seconds] = (await tab.facts("#route-details")).Search.match(/[\d.]+/g).map(Number);
    const [own, theirs] = [nodes / seconds, native.nodes / native.seconds];
    const figure = `${own.toFixed(0)} nodes a second against ${theirs.toFixed(0)}, ${(own / theirs).toFixed(2)}`;
    report(browser, `route search at half speed, ${basename(path)}`, figure, own >= theirs / 2);
    await browser.closeTabs();
  }
}

async function withRom(browser) {
  const rom = given.some(isRom) ? readFileSync(given.find(isRom)) : practiceIn(browser.folder, "level01");
  writeFileSync(join(browser.folder, "game.nes"), rom);
  const tab = await browser.open();
  await tab.drop("body", "game.nes", rom);
  await tab.result("doctor");
  await tab.result("solve");
  await tab.shows("#race-play", /Play/);
  return tab;
}

async function searchCore(browser, tab) {
  const [own, theirs] = [[], []];
  for (let run = 0; run < 7; run++) {
    await tab.page.click("#check-cores");
    await tab.result("cores");
    own.push(await tab.facts("#cores-task"));
    theirs.push(wreck(browser.folder, "doctor", "--rom", "game.nes", "--cores"));
  }
  for (const [label, field] of [
    ["Search core", "search_fps"],
    ["In branches", "branching_fps"],
  ]) {
    const [here, native] = [
      median(own.map((it) => Number.parseFloat(it[label]))),
      median(theirs.map((it) => it[field])),
    ];
    const figure = `${here} frames a second against ${native.toFixed(0)}, ${(here / native).toFixed(2)}`;
    report(browser, `search core at half speed, ${field}`, figure, here >= native / 2);
  }
}

async function playing(browser, { page }) {
  await page.click("#play");
  await page.waitForFunction(() => /frame/.test(document.querySelector("#play-readout").value));
  const rate = await page.evaluate(async () => {
    const now = () => [Number(document.querySelector("#play-readout").value.slice(6)), performance.now()];
    const [frame, time] = now();
    await new Promise((resolve) => setTimeout(resolve, 5000));
    return (1000 * (now()[0] - frame)) / (now()[1] - time);
  });
  report(browser, "play at 60 frames a second", rate.toFixed(1), rate > 59);
}

/** From the input's own time to the end of the frame that shows it, while a run and a route search keep both busy. */
async function clicks(browser, tab) {
  const { page } = tab;
  await page.goto(`${PAGE.href}#${addressOf(...HARD)}`);
  await page.select("#effort", "30");
  await page.click("#make-run");
  await page.evaluate(() => {
    window.delays = [];
    const note = ({ timeStamp }) =>
      requestAnimationFrame(() => setTimeout(() => window.delays.push(performance.now() - timeStamp)));
    addEventListener("pointerdown", note);
  });
  for (let click = 0; click < 20; click++) {
    await tab.shows("#solve-task .status:not([hidden])", /Searching/);
    await sleep(300);
    await page.mouse.click(...(await tab.centreOf(click < 10 ? 0 : 5, 3 + (click % 10))), { button: "right" });
    await sleep(300);
    await page.keyboard.down("Control");
    await page.keyboard.press("z");
    await page.keyboard.up("Control");
  }
  const delays = await page.evaluate(() => window.delays);
  const isAtWork = (await page.$("#run-task[aria-busy=true]")) !== null;
  const figure = `median ${median(delays).toFixed(0)} ms, slowest of ${delays.length} ${Math.max(...delays).toFixed(0)} ms`;
  report(browser, "a click on the board within 100 ms", figure, isAtWork && Math.max(...delays) < 100);
}

const parts = (process.env.WRECK_BENCH ?? "opening,route,core,play,clicks").split(",");
for (const name of BROWSERS) {
  const browser = await launch(name);
  try {
    if (parts.includes("opening")) await opening(browser);
    if (parts.includes("route")) await routeSearch(browser);
    const onRom = Object.entries({ core: searchCore, play: playing, clicks }).filter(([part]) => parts.includes(part));
    const tab = onRom.length > 0 && (await withRom(browser));
    for (const [, measure] of onRom) await measure(browser, tab);
  } finally {
    await browser.close();
  }
}
