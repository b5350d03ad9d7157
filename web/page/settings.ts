// The controls for a level's name, rules, hammer, tricks and enemies, and for undo.

import { byId, isTyped, onClick, selectOf, trickBoxes } from "./dom.js";
import type { PuzzleHistory } from "./history.js";

export function startSettings(puzzles: PuzzleHistory): void {
  const name = byId("name", HTMLInputElement);
  const rules = selectOf("rules", CATALOGUE.rules);
  const hammer = selectOf("hammer", CATALOGUE.hammers);
  const tricks = trickBoxes("tricks");
  const enemies = byId("enemies", HTMLInputElement);
  const undo = onClick("undo", () => puzzles.undo());
  const redo = onClick("redo", () => puzzles.redo());

  name.addEventListener("input", () => puzzles.edit({ kind: "name", name: name.value }));
  rules.addEventListener("change", () => puzzles.edit({ kind: "rules", word: rules.value }, false));
  hammer.addEventListener("change", () => {
    const fetch = hammer.value === "fetch";
    puzzles.edit({ kind: "hammer", word: fetch ? "plain" : hammer.value }, fetch);
  });
  byId("tricks", HTMLElement).addEventListener("change", () => puzzles.change({ forbid: tricks.forbidden() }));
  enemies.addEventListener("change", () => puzzles.change({ enemies: enemies.checked }));
  addEventListener("keydown", (event) => {
    const key = event.key.toLowerCase();
    if (!(event.ctrlKey || event.metaKey) || isTyped(event) || (key !== "z" && key !== "y")) return;
    event.preventDefault();
    if (key === "y" || event.shiftKey) puzzles.redo();
    else puzzles.undo();
  });

  puzzles.follow(() => {
    const { level, forbid, fetch, phase } = puzzles.now;
    if (name.value !== level.name) name.value = level.name;
    document.title = `${level.name.slice(0, 60)} – wreck`;
    rules.value = level.rules;
    hammer.value = fetch ? "fetch" : level.hammer;
    for (const option of hammer.options) option.disabled = option.value === "fetch" && !level.hasPrize && !phase;
    tricks.forbid(forbid);
    enemies.checked = puzzles.now.enemies || phase !== undefined;
    enemies.disabled = phase !== undefined;
    undo.ariaDisabled = String(!puzzles.canUndo);
    redo.ariaDisabled = String(!puzzles.canRedo);
    byId("of-rom", HTMLElement).hidden = !phase;
  });
}
