// What the page may ask of a worker, and what comes back.

import type { Lineup, NamedFile, News, Outcome, Request, Shelf, Shot } from "../generated/wreck.js";

export interface Calls {
  work(request: Request, shelf: Shelf): Outcome;
  /** Starts filming these movies, in place of any others. */
  race(movies: NamedFile[], shelf: Shelf): Lineup;
  /** `reached` is as far as all have been filmed, unless that is to their end. */
  shots(clock: number): { shots: Shot[]; reached: number | undefined };
  /** Hands the pad to the player, beside the fastest movie. */
  go(): void;
  /** The player's screen and the ghost's, after so many frames. */
  press(buttons: number, frames: number): { shots: Shot[]; sounds: Float32Array[]; isOver: boolean };
  /** The BK2 of the player's go. */
  finish(): Uint8Array;
}

export type Question = WebAssembly.Module | { name: keyof Calls; args: unknown[] };

export type Answer = News | { kind: "done"; value: unknown } | { kind: "failed"; message: string; isCrash: boolean };
