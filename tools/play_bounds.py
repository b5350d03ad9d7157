#!/usr/bin/env python3
"""Play every level of a folder with each hammer and no enemies, and say how near play comes to the play bound.

Each result is that of `wreck solve --rules game` on one thread, confirmed on tetanes-core. Prints a Markdown table and
its totals. Exits 1 if a play beats its bound.
"""

import argparse
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from play_phases import Phase, phases, solve

HAMMERS = ("plain", "golden")
NEAR = 1.03


@dataclass(frozen=True)
class Bounded:
    """One level's play beside its bound."""

    phase: Phase
    frames: int | None
    bound: int | None
    is_final: bool
    is_beaten: bool


def play(wreck: str, phase: Phase, effort: str) -> Bounded:
    """Solve and tighten one level."""
    with tempfile.TemporaryDirectory() as scratch:
        result = solve(wreck, phase, ["--effort", effort, "--threads", "1", "--no-fceux", "--out", scratch])
    replay = (result["best"] or result).get("replay") or {}
    frames = replay["frames"] if replay.get("cleared") else None
    is_final, is_beaten = bool(result.get("play_bound_is_final")), bool(result.get("play_bound_withdrawn"))
    return Bounded(phase, frames, result.get("play_bound"), is_final, is_beaten)


def totals(results: list[Bounded]) -> str:
    """Sum up in a sentence."""
    pairs = [(it.frames, it.bound) for it in results if it.frames and it.bound]
    played, least = sum(pair[0] for pair in pairs), sum(pair[1] for pair in pairs)
    near = sum(frames <= NEAR * bound for frames, bound in pairs)
    return (
        f"{sum(it.frames is not None for it in results)} of {len(results)} clear; {len(pairs)} have a bound, "
        f"{sum(it.is_final for it in results)} a final one; {sum(it.is_beaten for it in results)} beat it; "
        f"{near} are within {NEAR - 1:.0%}; the sum is {played} against {least}, or {played / max(least, 1) - 1:+.1%}."
    )


def main() -> int:
    """Play the folder that the command line names."""
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    add = parser.add_argument
    add("folder", type=Path, help="a folder of .ron levels")
    add("--wreck", default="target/release/wreck", help="the program (default: %(default)s)")
    add("--effort", default="2", metavar="SECONDS", help="for each play (default: %(default)s)")
    add("--jobs", type=int, default=2, metavar="N", help="levels to play side by side (default: %(default)s)")
    args = parser.parse_args()
    results = []
    print("| Level | Hammer | Practice cartridge | Play bound |\n|---|---|--:|--:|")
    try:
        plays = [phase for hammer in HAMMERS for phase in phases(args.folder, hammer)]
        with ThreadPoolExecutor(max(args.jobs, 1)) as pool:
            for it in pool.map(lambda phase: play(args.wreck, phase, args.effort), plays):
                bound = "beaten" if it.is_beaten else it.bound or "-"
                print(f"| {it.phase.file.stem} | {it.phase.hammer} | {it.frames or '-'} | {bound} |", flush=True)
                results.append(it)
    except (OSError, ValueError, KeyError) as error:
        print(f"error: {error}", file=sys.stderr)
        return 2
    for hammer in HAMMERS:
        print(f"\nWith the {hammer} hammer, {totals([it for it in results if it.phase.hammer == hammer])}")
    return int(any(it.is_beaten for it in results))


if __name__ == "__main__":
    sys.exit(main())
