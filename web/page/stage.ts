// What the screens are used for: waiting for movies, racing them, or the player's own go and then the coach.

import type { Lineup, NamedFile, Request } from "../generated/wreck.js";
import { byId, messageOf, onClick } from "./dom.js";
import { Lane } from "./lane.js";
import { play } from "./play.js";
import type { Puzzle } from "./puzzle.js";
import { RaceControls } from "./race.js";
import { nameScreens } from "./screens.js";
import { shelf } from "./shelf.js";
import { Task } from "./task.js";

/** The coach's best is searched for briefly, since the player is waiting. */
const COACH_EFFORT = 1;

const root = byId("stage", HTMLElement);
const curtain = byId("curtain", HTMLElement);

type Mode = "waiting" | "racing" | "playing";

export class Stage {
  readonly #lane = new Lane();
  readonly #controls = new RaceControls(this.#lane, (error) => this.#close(messageOf(error)));
  readonly #coach = new Task("coach-task");
  readonly #start = onClick("play", () => this.#play());
  #shown: { lineup: Lineup; puzzle: Puzzle } | undefined;
  /** Counts the races that were asked for, so that a late one is dropped. */
  #asked = 0;
  /** The go under way. */
  #go: { ending: AbortController; over: Promise<unknown> } | undefined;

  constructor() {
    onClick("give-up", () => this.#go?.ending.abort());
    onClick("again", () => this.#play());
    addEventListener("keydown", ({ code, ctrlKey, metaKey }) => {
      if (code === "Escape") this.#go?.ending.abort();
      else if (code === "KeyR" && this.#go && !ctrlKey && !metaKey) this.#play();
    });
  }

  wait(): void {
    this.#asked++;
    this.#close("Finding the buttons…");
  }

  /** No new movies will come. */
  giveUpWaiting(): void {
    if (!this.#shown) this.#close("There is no movie to show.");
  }

  async race(movies: NamedFile[], puzzle: Puzzle): Promise<void> {
    const asked = ++this.#asked;
    // A tightened movie does not cut a go short.
    while (this.#go) await this.#go.over;
    try {
      if (asked !== this.#asked) return;
      this.#setMode("waiting");
      const lineup = await this.#lane.call("race", movies, shelf(puzzle.phase?.rom));
      if (asked !== this.#asked) return;
      this.#shown = { lineup, puzzle };
      byId("stage-cartridge", HTMLElement).textContent = `Emulated by tetanes-core on ${lineup.cartridge}.`;
      this.#showRace(!matchMedia("(prefers-reduced-motion)").matches);
    } catch (error) {
      if (asked === this.#asked) this.#close(messageOf(error));
    }
  }

  #showRace(isPlaying: boolean): void {
    const runners = this.#shown?.lineup.runners ?? [];
    this.#setMode("racing");
    nameScreens(runners.map(([name]) => name));
    this.#controls.show(Math.max(...runners.map(([, frames]) => frames)), isPlaying);
  }

  #play(): void {
    const [shown, earlier] = [this.#shown, this.#go];
    if (!shown) return;
    earlier?.ending.abort();
    this.#coach.clear();
    this.#setMode("playing");
    nameScreens(["You", `Ghost: ${shown.lineup.runners.at(-1)?.[0].toLowerCase()}`]);
    root.focus({ preventScroll: true });
    root.scrollIntoView({ block: "nearest" });
    const ending = new AbortController();
    const played = (earlier?.over ?? Promise.resolve()).then(() => play(this.#lane, ending));
    const over = played
      .catch((error) => this.#close(messageOf(error)))
      .then((movie) => {
        if (this.#go?.ending !== ending) return;
        this.#go = undefined;
        if (this.#shown === shown) this.#afterGo(movie ?? undefined, shown.puzzle);
      });
    this.#go = { ending, over };
  }

  #afterGo(movie: NamedFile | undefined, { forbid, phase }: Puzzle): void {
    this.#showRace(false);
    this.#start.focus({ preventScroll: true });
    if (!movie) return;
    const request: Request = { kind: "compare", movies: [movie], forbid, effort: COACH_EFFORT, force: false };
    void this.#coach.run({ request, rom: phase?.rom });
    this.#coach.reveal();
  }

  #close(why: string): void {
    this.#shown = undefined;
    this.#go?.ending.abort();
    curtain.textContent = why;
    this.#setMode("waiting");
  }

  #setMode(mode: Mode): void {
    root.setAttribute("data-mode", mode);
    byId("race-controls", HTMLFieldSetElement).disabled = mode !== "racing";
    if (mode !== "racing") this.#controls.hide();
  }
}
