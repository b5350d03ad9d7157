// The puzzle as it is now, with the ones to undo and redo. The address and the tab's session follow it.

import { type Edit, edit } from "../generated/wreck.js";
import { fromAddress, type Puzzle, toAddress } from "./puzzle.js";
import { recall, remember } from "./session.js";

const MOST_STEPS = 200;
const RETRY_MILLISECONDS = 500;

/** An earlier puzzle is kept as its address, unless it is of the user's ROM. */
type Step = string | Puzzle;

function stepOf(puzzle: Puzzle): Step {
  return puzzle.phase ? puzzle : toAddress(puzzle);
}

export class PuzzleHistory {
  now: Puzzle;
  #done: Step[];
  #undone: Step[];
  /** The changes of a stroke are one step, and are stored when it ends. */
  #stroke: "none" | "begun" | "changed" = "none";
  /** So are the letters of a name. */
  #isNaming = false;
  #retry = 0;
  readonly #listeners: (() => void)[] = [];

  constructor(first: Puzzle) {
    this.now = first;
    [this.#done, this.#undone] = recall<[string[], string[]]>("history", [[], []]);
  }

  get canUndo(): boolean {
    return this.#done.length > 0;
  }

  get canRedo(): boolean {
    return this.#undone.length > 0;
  }

  /** Calls `listener` now, and after each change. */
  follow(listener: () => void): void {
    this.#listeners.push(listener);
    listener();
  }

  change(changes: Partial<Puzzle>, isNaming = false): void {
    const next = { ...this.now, ...changes };
    if (toAddress(next) === toAddress(this.now) && next.phase === this.now.phase) return;
    const isSameStep = this.#stroke === "changed" || (isNaming && this.#isNaming);
    if (!isSameStep) this.#done = [...this.#done.slice(1 - MOST_STEPS), stepOf(this.now)];
    if (this.#stroke === "begun") this.#stroke = "changed";
    [this.#undone, this.#isNaming] = [[], isNaming];
    this.#become(next);
  }

  /** A phase that is changed is no longer the ROM's, and a hammer cannot be fetched without a prize. */
  edit(change: Edit, fetch: boolean = this.now.fetch): void {
    const level = edit(this.now.level.text, change);
    const phase = level.text === this.now.level.text ? this.now.phase : undefined;
    const hasLostPrize = !phase && !level.hasPrize && (this.now.level.hasPrize || this.now.phase !== undefined);
    this.change({ level, phase, fetch: fetch && !hasLostPrize }, change.kind === "name");
  }

  beginStroke(): void {
    this.#stroke = "begun";
  }

  endStroke(): void {
    if (this.#stroke === "changed") this.#store();
    this.#stroke = "none";
  }

  undo(): void {
    this.#move(this.#done, this.#undone);
  }

  redo(): void {
    this.#move(this.#undone, this.#done);
  }

  #move(from: Step[], to: Step[]): void {
    const step = from.pop();
    if (step === undefined) return;
    this.endStroke();
    this.#isNaming = false;
    to.push(stepOf(this.now));
    this.#become(typeof step === "string" ? fromAddress(step) : step);
  }

  #become(puzzle: Puzzle): void {
    this.now = puzzle;
    for (const listener of this.#listeners) listener();
    if (this.#stroke === "none") this.#store();
  }

  #store(): void {
    remember(
      "history",
      [this.#done, this.#undone].map((steps) => steps.filter((step) => typeof step === "string")),
    );
    // Nothing of the user's ROM goes into the browser's history.
    if (!this.now.phase) this.#address(`#${toAddress(this.now)}`);
  }

  /** A browser refuses too many changes in a row, as from a key that is held. */
  #address(hash: string): void {
    clearTimeout(this.#retry);
    try {
      history.replaceState(null, "", hash);
    } catch {
      // Some refuse aloud, and some silently.
    }
    if (location.hash !== hash) this.#retry = setTimeout(() => this.#address(hash), RETRY_MILLISECONDS);
  }
}
