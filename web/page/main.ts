// Puts the page together.

import { startCartridge } from "./cartridge.js";
import { byId, messageOf, onClick } from "./dom.js";
import { startDrop } from "./drop.js";
import { startEditor } from "./editor.js";
import { startLevels } from "./levels.js";
import { start } from "./library.js";
import { startSettings } from "./settings.js";
import { startSolver } from "./solver.js";
import { Stage } from "./stage.js";

async function main(): Promise<void> {
  await start();
  const { puzzles, openFile } = startLevels();
  startSolver(puzzles, new Stage());
  startEditor(puzzles);
  startSettings(puzzles);
  const { openRom, compare } = startCartridge(puzzles);
  startDrop({ level: openFile, rom: openRom, movies: compare });
  // A link would take the level's place in the address.
  onClick("to-cartridge", () => byId("cartridge", HTMLElement).focus());
}

main().catch((error) => {
  const needs = "This page needs WebAssembly with SIMD, as in browsers from 2023 on";
  byId("score", HTMLElement).textContent = `${needs}. It could not start: ${messageOf(error)}`;
});
