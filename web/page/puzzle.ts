// What is being solved, and how it is written in the address.

import { builtInLevel, type NamedFile, openLevel, type Sketch } from "../generated/wreck.js";
import { textFile } from "./files.js";

export interface Puzzle {
  level: Sketch;
  forbid: string[];
  /** Take the golden hammer from the prize bomb first. */
  fetch: boolean;
  enemies: boolean;
  /** Where the level is from, if it is played on the user's ROM and not on the practice cartridge. */
  phase?: { number: number; rom: NamedFile } | undefined;
}

/** The part of the address after `#`, which a browser sends to no host. */
export function toAddress({ level, forbid, fetch, enemies }: Puzzle): string {
  const address = new URLSearchParams({ level: level.text.replaceAll(/\n */g, "") });
  if (forbid.length > 0) address.set("forbid", forbid.join(","));
  if (fetch) address.set("hammer", "fetch");
  if (enemies) address.set("enemies", "on");
  return address.toString();
}

export function fromAddress(text: string): Puzzle {
  const address = new URLSearchParams(text);
  const level = address.get("level") ?? "level01";
  const forbid = (address.get("forbid") ?? "")
    .toLowerCase()
    .split(/[\s,]+/)
    .filter(Boolean);
  const known = CATALOGUE.tricks.map(({ word }) => word);
  const unknown = forbid.find((word) => !known.includes(word));
  if (unknown) throw new Error(`link: unknown trick \`${unknown.slice(0, 40)}\`; there are ${known.join(", ")}`);
  return {
    level: /^[\w.-]{1,40}$/.test(level) ? builtInLevel(level) : openLevel(textFile("link", level)),
    forbid,
    fetch: address.get("hammer") === "fetch",
    enemies: address.get("enemies") === "on",
  };
}
