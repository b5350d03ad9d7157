// Levels coming and going: built in, from a file, the clipboard or a link.

import { builtInLevel, openLevel, type Sketch } from "../generated/wreck.js";
import { byId, isTyped, messageOf, onClick, selectOf } from "./dom.js";
import { onChosen, read, save, textFile } from "./files.js";
import { PuzzleHistory } from "./history.js";
import { fromAddress, toAddress } from "./puzzle.js";

const trouble = byId("level-trouble", HTMLElement);

/** A level that cannot be read leaves the one that is open as it is. */
function attempt<Value>(action: () => Value, place: HTMLElement = trouble): Value | undefined {
  try {
    place.textContent = "";
    return action();
  } catch (error) {
    complain(error, place);
    return undefined;
  }
}

function complain(error: unknown, place: HTMLElement = trouble): void {
  place.textContent = messageOf(error);
  place.scrollIntoView({ block: "nearest" });
}

export function startLevels(): { puzzles: PuzzleHistory; openFile(file: File): void } {
  const linked = (): ReturnType<typeof fromAddress> | undefined => attempt(() => fromAddress(location.hash.slice(1)));
  const puzzles = new PuzzleHistory(linked() ?? fromAddress(""));
  const open = (level: () => Sketch, place?: HTMLElement): boolean => {
    const sketch = attempt(level, place);
    if (sketch) puzzles.change({ level: sketch, fetch: false, phase: undefined });
    return sketch !== undefined;
  };
  const openText = (text: string, place?: HTMLElement): boolean =>
    open(() => openLevel(textFile("pasted", text)), place);
  const openFile = (file: File): void => {
    read(file).then((named) => open(() => openLevel(named)), complain);
  };
  addEventListener("hashchange", () => {
    const puzzle = linked();
    if (puzzle) puzzles.change({ ...puzzle, phase: undefined });
  });

  const builtIn = selectOf("built-in", CATALOGUE.levels);
  builtIn.addEventListener("change", () => open(() => builtInLevel(builtIn.value)));
  let isFirst = true;
  puzzles.follow(() => {
    const { name, text } = puzzles.now.level;
    const choice = CATALOGUE.levels.find(({ word, label }) => label === name && builtInLevel(word).text === text);
    builtIn.value = choice?.word ?? "";
    byId("editor-hint", HTMLElement).textContent = choice?.help ?? "";
    if (!isFirst) trouble.textContent = "";
    isFirst = false;
  });

  onChosen("level-file", (files) => files.forEach(openFile));
  onClick("save", () => save(textFile(puzzles.now.level.fileName, puzzles.now.level.text)));
  const [dialog, pasted] = [byId("text-dialog", HTMLDialogElement), byId("level-text", HTMLTextAreaElement)];
  const textTrouble = byId("text-trouble", HTMLElement);
  onClick("paste", () => {
    pasted.value = puzzles.now.level.text;
    textTrouble.textContent = "";
    dialog.showModal();
    pasted.select();
  });
  onClick("use-text", () => openText(pasted.value, textTrouble) && dialog.close());
  onClick("close-text", () => dialog.close());
  addEventListener("paste", (event) => {
    const text = event.clipboardData?.getData("text/plain");
    if (text && !isTyped(event)) openText(text);
  });
  onClick("share", async () => {
    const link = new URL(`#${toAddress(puzzles.now)}`, location.href).href;
    try {
      await navigator.clipboard.writeText(link);
      byId("editor-hint", HTMLElement).textContent = "The link is copied. It holds the level and its settings.";
    } catch {
      complain(`This browser does not let the page copy. The link is:\n${link}`);
    }
  });
  return { puzzles, openFile };
}
