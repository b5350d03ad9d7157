// The emulators behind the two screens. Movies are filmed between the page's calls, ahead of what it shows.

import { type Go, type Lineup, type NamedFile, Race, type Shelf } from "../generated/wreck.js";
import type { Calls } from "./calls.js";

/** While someone plays, the ghost is filmed only this far ahead, which leaves the time to him. */
const GHOST_LEAD = 60;

let current: { race: Race; runners: number } | undefined;
let player: { go: Go; clock: number } | undefined;
let isFilming = false;
// A message to itself lets the page's calls in between two frames, without a timer's delay.
const turns = new MessageChannel();
turns.port1.onmessage = (): void => {
  isFilming = false;
  film();
};

function film(): void {
  if (!current) return;
  const first = player ? current.runners - 1 : 0;
  const reached = current.race.reached(first);
  if (reached === undefined || (player && reached > player.clock + GHOST_LEAD)) return;
  current.race.advance(first);
  filmSoon();
}

function filmSoon(): void {
  if (!isFilming) turns.port2.postMessage(null);
  isFilming = true;
}

function leave(): void {
  player?.go.free();
  player = undefined;
}

export function race(movies: NamedFile[], shelf: Shelf): Lineup {
  const next = new Race(movies, shelf);
  leave();
  current?.race.free();
  current = { race: next, runners: movies.length };
  filmSoon();
  return next.lineup();
}

export const shots: Calls["shots"] = (clock) => {
  if (!current) throw new Error("there is no race");
  const { race, runners } = current;
  return { shots: Array.from({ length: runners }, (_, runner) => race.shot(runner, clock)), reached: race.reached(0) };
};

export function go(): void {
  if (!current) throw new Error("there is no race");
  leave();
  player = { go: current.race.go(), clock: 0 };
}

export const press: Calls["press"] = (buttons, frames) => {
  if (!current || !player) throw new Error("nobody is playing");
  const sounds: Float32Array[] = [];
  while (sounds.length < frames && !player.go.isOver()) sounds.push(player.go.press(buttons));
  const own = player.go.shot();
  player.clock = own.clock;
  filmSoon();
  return { shots: [own, current.race.shot(current.runners - 1, own.clock)], sounds, isOver: player.go.isOver() };
};

export function finish(): Uint8Array {
  if (!player) throw new Error("nobody is playing");
  const movie = player.go.bk2();
  leave();
  filmSoon();
  return movie;
}
