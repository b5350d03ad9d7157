// The calibrations and checkpoints that jobs have made, for later jobs to go on from.

import type { NamedFile, Shelf } from "../generated/wreck.js";
import { textFile } from "./files.js";
import { recall, remember } from "./session.js";

const stored = new Map(recall<[string, string][]>("stored", []));

export function store({ name, contents }: NamedFile): void {
  stored.set(name, new TextDecoder().decode(contents));
  remember("stored", [...stored]);
}

export function shelf(rom: NamedFile | undefined): Shelf {
  return { rom, stored: Array.from(stored, ([name, text]) => textFile(name, text)) };
}
