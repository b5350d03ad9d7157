#!/usr/bin/env python3
"""Tighten phases of a ROM with one thread and with two, and print a Markdown table of the search's speed.

Exits 1 if the number of threads changes a movie.

Example:
  tools/search_threads.py game.nes --phases 1 4 9
"""

import argparse
import sys
import tempfile
from pathlib import Path

from measuring import measure, table


def main() -> int:
    """Measure the phases that the command line names."""
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("rom", type=Path)
    parser.add_argument("--phases", type=int, nargs="+", default=[1, 2, 3], help="default: %(default)s")
    parser.add_argument("--frames", type=int, default=1_500_000, help="for each search (default: %(default)s)")
    parser.add_argument("--wreck", default="target/release/wreck", help="the program (default: %(default)s)")
    args = parser.parse_args()
    rows, is_same = [], True
    seconds = dict.fromkeys((1, 2), 0.0)
    for phase in args.phases:
        rates, movies, megabytes = [], set(), 0.0
        for threads in seconds:
            with tempfile.TemporaryDirectory() as out:
                options = ["--phase", phase, "--frame-budget", args.frames, "--threads", threads, "--out", out]
                run = measure(args.wreck, "solve", "--rom", args.rom, "--tighten", "--no-fceux", "--json", *options)
                movies.add(b"".join(path.read_bytes() for path in sorted(Path(out).glob("*.fm2"))))
            search = run.result["best"]["tighten"]
            rates.append(search["emulated_frames"] / search["seconds"])
            seconds[threads] += search["seconds"]
            megabytes = max(megabytes, run.megabytes)
        is_same &= len(movies) == 1
        figures = [*(f"{rate:,.0f}" for rate in rates), f"{rates[1] / rates[0]:.2f}", f"{megabytes:.0f}"]
        rows.append([phase, *figures, "yes" if len(movies) == 1 else "NO"])
    table("Frames a second", "Phase, One thread, Two, Ratio, Peak MB, Same movies", rows)
    print(f"In all, two threads search {seconds[1] / seconds[2]:.2f} times as fast as one.")
    return 0 if is_same else 1


if __name__ == "__main__":
    sys.exit(main())
