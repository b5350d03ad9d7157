// Makes the README's picture of the page again: npm run picture

import { inProject, launch } from "./browser.js";

const browser = await launch("chromium");
const tab = await browser.open({ viewport: { width: 1280, height: 860 } });
await tab.result("solve");
await tab.page.$eval("#race-clock", (slider) =>
  Object.assign(slider, { value: 800 }).dispatchEvent(new Event("input")),
);
await tab.shows("#race-readout", /frame 800 /);
await tab.page.screenshot({ path: inProject("docs/images/page.png") });
await browser.close();
