// A whole cartridge: the user's ROM, or until there is one the practice cartridge with the built-in levels.

import type { NamedFile, News, Phases } from "../generated/wreck.js";
import { byId, onClick, selectOf, trickBoxes } from "./dom.js";
import { onChosen, read } from "./files.js";
import type { PuzzleHistory } from "./history.js";
import { glanceAt } from "./solver.js";
import { Task } from "./task.js";

const ROM_PHASES = 100;
const PRACTICE = "the practice cartridge with the built-in levels, not the real game";

const [first, last, phase] = [numberField("first"), numberField("last"), numberField("phase")];
const effort = byId("effort", HTMLSelectElement);

function numberField(id: string): HTMLInputElement {
  return byId(id, HTMLInputElement);
}

export function startCartridge(puzzles: PuzzleHistory): { openRom(file: File): void; compare(files: File[]): void } {
  const hammer = selectOf("run-hammer", CATALOGUE.hammers);
  const tricks = trickBoxes("run-tricks");
  const [doctor, cores, picked] = [new Task("doctor-task"), new Task("cores-task"), new Task("phase-task")];
  const [run, book, coach] = [new Task("run-task"), new Task("book-task"), new Task("compare-task")];
  let rom: NamedFile | undefined;

  const insert = (file: NamedFile | undefined, cartridge: string): void => {
    rom = file;
    byId("cartridge-name", HTMLElement).textContent = file ? `${file.name}: ${cartridge}` : cartridge;
    byId("cartridge", HTMLElement).classList.toggle("own", file !== undefined);
    for (const field of [first, last, phase]) field.max = String(file ? ROM_PHASES : CATALOGUE.levels.length);
    doctor.dropResult();
    cores.clear();
  };
  const openRom = async (given: File): Promise<void> => {
    try {
      const file = await read(given);
      // A file that turns out to be no ROM leaves the one that was there.
      const onNews = (news: News): void => void (news.kind === "loaded" && insert(file, news.cartridge));
      void doctor.run({ request: { kind: "doctor" }, rom: file, onNews });
    } catch (error) {
      doctor.fail(error);
    }
    doctor.reveal();
  };
  const compare = async (files: File[]): Promise<void> => {
    try {
      const [movies, force] = [await Promise.all(files.map(read)), byId("force", HTMLInputElement).checked];
      coach.clear();
      void coach.run({
        request: { kind: "compare", movies, forbid: tricks.forbidden(), effort: Number(effort.value), force },
        rom,
      });
    } catch (error) {
      coach.fail(error);
    }
    coach.reveal();
  };
  const phases = (): Phases | undefined => {
    last.min = first.value;
    if (!first.reportValidity() || !last.reportValidity()) return undefined;
    const [forbid, seconds] = [tricks.forbidden(), Number(effort.value)];
    return { first: first.valueAsNumber, last: last.valueAsNumber, hammer: hammer.value, forbid, effort: seconds };
  };

  onChosen("rom-file", (files) => files.forEach(openRom));
  onChosen("movie-file", compare);
  onClick("eject", () => {
    doctor.clear();
    insert(undefined, PRACTICE);
  });
  onClick("check-cores", () => void cores.run({ request: { kind: "cores" }, rom }));
  onClick("solve-phase", () => {
    if (!rom || !phase.reportValidity()) return;
    const chosen = { phase: { number: phase.valueAsNumber, rom }, forbid: tricks.forbidden(), fetch: false };
    const onNews = (news: News): void => {
      if (news.kind !== "routed" || !news.routing.level) return;
      puzzles.change({ ...chosen, level: news.routing.level });
      byId("workshop", HTMLElement).focus();
    };
    void picked.run({ request: glanceAt({ ...puzzles.now, ...chosen }), rom, onNews });
  });
  onClick("make-run", () => {
    const [asked, own] = [phases(), rom];
    if (!asked) return;
    let hasCheckpoint = false;
    const onNews = (news: News): void => {
      hasCheckpoint ||= news.kind === "stored";
    };
    // As after Ctrl-C, the phases so far become a movie.
    const onStop = (): void =>
      void (hasCheckpoint && run.run({ request: { kind: "run", phases: asked, isStopped: true }, rom: own }));
    void run.run({ request: { kind: "run", phases: asked, isStopped: false }, rom: own, onNews, onStop });
    run.reveal();
  });
  onClick("make-book", () => {
    const asked = phases();
    if (asked) void book.run({ request: { kind: "book", phases: asked }, rom });
    book.reveal();
  });
  addEventListener("beforeunload", (event) => run.isBusy && event.preventDefault());
  insert(undefined, PRACTICE);
  return { openRom, compare };
}
