// Inputs that the tests and the benchmark make for themselves.

import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { inProject, run } from "./browser.js";

/** The second stand-in cartridge, which is no part of the project. */
export const STRANGER = inProject("../shared/stranger");

/** For a test's options: it is skipped aloud without something, unless the environment requires that. */
function needs(isThere, what, variable) {
  if (!isThere && process.env[variable]) throw new Error(`${what} is missing, and ${variable} is set`);
  return { skip: !isThere && `${what} is missing` };
}

export const WITH_STRANGER = needs(existsSync(STRANGER), "the second cartridge", "WRECK_REQUIRE_REFERENCE_DATA");
export const WITH_FCEUX = needs(existsSync("/usr/games/fceux"), "FCEUX", "WRECK_REQUIRE_FCEUX");

export function strangerIn(folder) {
  execFileSync("python3", [join(STRANGER, "build.py"), "plain", join(folder, "game.nes")]);
  return readFileSync(join(folder, "game.nes"));
}

/** A practice cartridge with these built-in levels, which a page takes as it takes a dump. */
export function practiceIn(folder, ...levels) {
  run(folder, ["cartridge", ...levels, "--out", "game.nes"]);
  return readFileSync(join(folder, "game.nes"));
}

export function zipIn(folder, name) {
  execFileSync("python3", ["-m", "zipfile", "--create", `${name}.zip`, name], { cwd: folder });
  return readFileSync(join(folder, `${name}.zip`));
}

export function addressOf(...rows) {
  const all = [...Array(8 - rows.length).fill("............"), ...rows];
  return new URLSearchParams({ level: all.join("\n") }).toString();
}

/** It has routes at once, and no proof for minutes. */
export const HARD = [
  "1B2L1T3B1L21",
  "2H1LB21H3TB1",
  "1HT2B1LH12B3",
  "B2H1T3L1BH12",
  "21HB12TL3H1B",
  "H1B2T1H2B13H",
  "H21T3BH1T2BH",
  "H1_2B_HM1_2H",
];
