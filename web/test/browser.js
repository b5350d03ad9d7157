// The built page in a real browser, used as a person would use it.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { after, afterEach, before, describe } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import puppeteer from "puppeteer-core";

export const PAGE = new URL("../dist/index.html", import.meta.url);
export const BROWSERS = (process.env.WRECK_BROWSERS ?? "chromium,firefox").split(",");
/** Only a hang takes this many seconds. */
const PATIENCE = Number(process.env.WRECK_PATIENCE ?? 600) * 1000;

export function inProject(path) {
  return fileURLToPath(new URL(`../../${path}`, import.meta.url));
}

function onPath(...names) {
  const paths = process.env.PATH.split(delimiter).flatMap((folder) => names.map((name) => join(folder, name)));
  return paths.find(existsSync) ?? assert.fail(`${names[0]} is not on the search path`);
}

export async function launch(name) {
  const folder = mkdtempSync(join(tmpdir(), "wreck-web-"));
  const options = {
    chromium: () => ({
      executablePath: onPath("chromium", "chromium-browser", "google-chrome"),
      args: ["--disable-quic", "--disable-component-update", ...(process.getuid?.() === 0 ? ["--no-sandbox"] : [])],
      downloadBehavior: { policy: "allow", downloadPath: folder },
    }),
    firefox: () => ({
      browser: "firefox",
      executablePath: onPath("firefox", "firefox-esr"),
      extraPrefsFirefox: {
        "browser.download.folderList": 2,
        "browser.download.dir": folder,
        "browser.download.alwaysOpenPanel": false,
      },
    }),
  };
  const browser = await puppeteer.launch({ ...options[name](), protocolTimeout: PATIENCE });
  const tabs = [];
  return {
    name,
    folder,
    async open(settings = {}) {
      tabs.push(await Tab.open(browser, folder, settings));
      return tabs.at(-1);
    },
    /** Fails if a page threw, or asked for anything but itself. */
    async closeTabs() {
      const closed = tabs.splice(0);
      for (const { page } of closed) await page.close();
      assert.deepEqual(
        closed.flatMap(({ faults }) => faults),
        [],
      );
      for (const file of readdirSync(folder)) rmSync(join(folder, file), { recursive: true });
    },
    async close() {
      await browser.close();
      rmSync(folder, { recursive: true });
    },
  };
}

/** Declares the same tests for each browser. `current()` is the one that runs. */
export function inEachBrowser(subject, declare) {
  for (const name of BROWSERS) {
    describe(`${subject}, in ${name}`, () => {
      let browser;
      before(async () => {
        browser = await launch(name);
      });
      afterEach(() => browser.closeTabs());
      after(() => browser.close());
      declare((settings) => browser.open(settings), name);
    });
  }
}

/** The command's JSON. A negative answer is one too. */
export function wreck(folder, ...args) {
  const { stdout, stderr } = run(folder, [...args, "--json"]);
  return stdout ? JSON.parse(stdout) : assert.fail(stderr);
}

/** What the command says of bad input. */
export function complaint(folder, ...args) {
  return run(folder, args)
    .stderr.replace(/^error: /, "")
    .trimEnd();
}

export function run(cwd, args) {
  const [command, env] = [
    process.env.WRECK ?? inProject("target/release/wreck"),
    { ...process.env, WRECK_CACHE: join(cwd, "cache") },
  ];
  try {
    return { stdout: execFileSync(command, args, { cwd, env, encoding: "utf8", stdio: "pipe" }), stderr: "" };
  } catch (failure) {
    if (!failure.status) throw failure;
    return failure;
  }
}

class Tab {
  faults = [];

  static async open(browser, folder, { address = "", url = PAGE.href, viewport, beforehand }) {
    const tab = Object.assign(new Tab(), { page: await browser.newPage(), folder });
    tab.page.setDefaultTimeout(PATIENCE);
    tab.page.on("pageerror", (error) => tab.faults.push(error.message));
    tab.page.on("dialog", (dialog) =>
      dialog.type() === "beforeunload" ? dialog.accept() : tab.faults.push("a dialog"),
    );
    tab.page.on("request", (request) => {
      if (!/^(blob|data|about):/.test(request.url()) && request.url().split("#")[0] !== url)
        tab.faults.push(request.url());
    });
    await tab.page.setViewport(viewport ?? { width: 1280, height: 900 });
    if (beforehand) await tab.page.evaluateOnNewDocument(beforehand);
    await tab.page.goto(address ? `${url}#${address}` : url);
    await tab.page.waitForSelector("#cells td");
    return tab;
  }

  text(selector) {
    return this.page.$eval(selector, (element) => element.textContent);
  }

  /** Waits for an element's text to match, and gives the match. */
  async shows(selector, pattern) {
    const matches = (selector, source) => new RegExp(source).test(document.querySelector(selector)?.textContent ?? "");
    await this.page.waitForFunction(matches, { polling: 50 }, selector, pattern.source);
    return (await this.text(selector)).match(pattern);
  }

  /** The labelled facts within an element. */
  facts(selector) {
    const pairs = (labels) => Object.fromEntries(labels.map((it) => [it.textContent, it.nextSibling.textContent]));
    return this.page.$$eval(`${selector} dt`, pairs);
  }

  async route() {
    await this.page.waitForSelector("#score[aria-busy=false] .verdict");
    const frames = Number.parseInt(await this.text("#score b"), 10) || undefined;
    return { frames, verdict: await this.text("#score .verdict"), steps: (await this.facts("#route-details")).Steps };
  }

  /** The heading of a task's result. */
  async result(task) {
    await this.page.waitForSelector(`#${task}-task[aria-busy=false] :is(h3, .error)`);
    return this.text(`#${task}-task :is(h3, .error)`);
  }

  /** The level's rows, as the address holds them. */
  async rows() {
    const level = new URLSearchParams((await this.page.evaluate(() => location.hash)).slice(1)).get("level");
    return level.match(/"==.{12}=="/g).map((row) => row.slice(1, -1));
  }

  async centreOf(row, column) {
    const cell = await this.page.$(`#cells tr:nth-child(${row + 1}) td:nth-child(${column + 1})`);
    await cell.scrollIntoView();
    const { x, y, width, height } = await cell.boundingBox();
    return [Math.round(x + width / 2), Math.round(y + height / 2)];
  }

  async type(selector, text) {
    await this.page.$eval(selector, (field) => {
      field.focus();
      field.select();
    });
    await this.page.keyboard.type(text);
  }

  drop(selector, name, contents) {
    const drop = (target, name, base64) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([Uint8Array.from(atob(base64), (it) => it.charCodeAt(0))], name));
      target.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
    };
    return this.page.$eval(selector, drop, name, Buffer.from(contents).toString("base64"));
  }

  /** Clicks a file that a task offers. It gives its path on the disk, and what the page says of it. */
  async download(task, name) {
    const button = await this.page.$(`#${task}-task .downloads button ::-p-text(${name})`);
    assert.ok(button, `${name} is not offered: ${await this.text(`#${task}-task`)}`);
    await button.click();
    return { path: await this.saved(name), note: await button.evaluate((label) => label.nextSibling.textContent) };
  }

  async saved(name) {
    const path = join(this.folder, name);
    const isWhole = () =>
      existsSync(path) && statSync(path).size > 0 && !readdirSync(this.folder).some((it) => it.endsWith(".part"));
    for (let waited = 0; !isWhole(); waited += 50) {
      assert.ok(waited < PATIENCE, `${name} was not saved`);
      await sleep(50);
    }
    return path;
  }

  async contentsOf(name) {
    return readFileSync(await this.saved(name), "utf8");
  }
}
