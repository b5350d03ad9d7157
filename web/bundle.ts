// Packs the library, the scripts and the styles into dist/index.html. `web/build` runs it from this folder.

import { createHash } from "node:crypto";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { buildSync } from "esbuild";
import { catalogue, initSync } from "./generated/wreck.js";

const MOST_BYTES = 5_000_000;

function bundled(entry: string, define: Record<string, string> = {}): string {
  const { outputFiles } = buildSync({
    entryPoints: [entry],
    bundle: true,
    minify: true,
    write: false,
    target: "es2022",
    define,
  });
  return outputFiles.map(({ text }) => text).join("");
}

const library = readFileSync("generated/wreck_bg.wasm");
initSync({ module: library });
const choices = catalogue();
const script = bundled("page/main.ts", {
  CATALOGUE: JSON.stringify(choices),
  WORKER_SCRIPT: JSON.stringify(bundled("worker/main.ts")),
});
const robot = choices.brushes.find(({ name }) => name === "player")?.svg ?? "";
const parts: Record<string, string> = {
  script: `<script>${script}</script>`,
  "script-hash": createHash("sha256").update(script).digest("base64"),
  style: `<style>${choices.palette}${bundled("page/style/main.css")}</style>`,
  robot: `data:image/svg+xml,${encodeURIComponent(robot)}`,
  library: gzipSync(library, { level: 9 }).toString("base64"),
};
const page = readFileSync("page/index.html", "utf8").replaceAll(/(?:<!--|%)([a-z-]+)(?:-->|%)/g, (_, name: string) => {
  if (parts[name] === undefined) throw new Error(`index.html asks for an unknown part, ${name}`);
  return parts[name];
});

const bytes = Buffer.byteLength(page);
if (bytes >= MOST_BYTES) throw new Error(`the page has ${bytes} bytes, and must stay under ${MOST_BYTES}`);
mkdirSync("dist", { recursive: true });
writeFileSync("dist/index.html", page);
console.log(`Wrote web/dist/index.html, ${(bytes / 1e6).toFixed(2)} MB`);
