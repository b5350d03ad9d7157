#!/usr/bin/env python3
"""Time every kind of picture and print a Markdown table. Exits 1 if a target is missed.

It draws level01 and, from the folder LEVELS if one is given, the three levels with the most
targets. Times are CPU seconds of the whole command. From those of `replay`, the emulation is
taken off: a plain replay for each time that a movie is played. Times and peak memory come from
wait4, so this needs Linux or macOS.
"""

import argparse
import re
import sys
import tempfile
from dataclasses import dataclass, replace
from pathlib import Path

from measuring import measure, table

LEVEL01 = Path(__file__).resolve().parent.parent / "levels" / "level01.ron"
STILL_SECONDS, ANIMATION_SECONDS = 1, 10
MEGABYTES, REPORT_MEGABYTES = 300, 5

VIEWS = (
    ("level", "png"),
    ("graph", "png"),
    ("graph --layout force --unreachable", "png"),
    ("distances", "png"),
    ("route", "png"),
    ("morph --unreachable", "gif"),
    ("nearest", "gif"),
    ("search", "gif"),
)


@dataclass(frozen=True)
class Cost:
    """What one command took and wrote."""

    seconds: float
    megabytes: float
    file: Path

    def file_megabytes(self) -> float:
        """Return the size of what it wrote."""
        return self.file.stat().st_size / 1e6

    def misses(self) -> bool:
        """Tell whether it is over a target."""
        if self.file.suffix == ".html":
            too_big = self.file.stem == "level01" and self.file_megabytes() >= REPORT_MEGABYTES
            return too_big or self.megabytes >= MEGABYTES
        allowed = STILL_SECONDS if self.file.suffix == ".png" else ANIMATION_SECONDS
        return self.seconds >= allowed or self.megabytes >= MEGABYTES


def make(command: list[str | Path], file: Path) -> Cost:
    """Run a command, after which `file` must exist."""
    run = measure(*command)
    if not file.exists():
        sys.exit(f"{file.name} was not written")
    return Cost(run.cpu_seconds, run.megabytes, file)


def drawings(wreck: Path, level: Path, out: Path) -> dict[str, Cost]:
    """Draw every view of a level."""
    found: dict[str, Cost] = {}
    for view, ending in VIEWS:
        file = out / f"{view}.{ending}"
        found[f"draw --view {view}"] = make([wreck, "draw", level, "--view", *view.split(), "--out", file], file)
    return found


def recordings(wreck: Path, level: Path, out: Path) -> dict[str, Cost]:
    """Write a level's report, and film its best movie."""
    solve: list[str | Path] = [wreck, "solve", level, "--time-limit", "2", "--report", "--out", out]
    found = {"solve --report": make(solve, out / f"{level.stem}.html")}
    movie = out / f"{level.stem}-best.fm2"
    if not movie.exists():
        return found
    emulation = measure(wreck, "replay", movie).cpu_seconds
    # Each movie is played once to judge it and once to film it.
    films: list[tuple[str, list[str | Path], str, int]] = [
        ("--screenshot", ["--screenshot"], "shot.png", 2),
        ("--gif", ["--gif"], "replay.gif", 2),
        ("--race", ["--race", movie, "--gif"], "race.gif", 4),
    ]
    for name, options, file, plays in films:
        cost = make([wreck, "replay", movie, *options, out / file], out / file)
        found[f"replay {name}"] = replace(cost, seconds=max(0, cost.seconds - plays * emulation))
    return found


def targets(level: Path) -> int:
    """Count the walls and breakable ladders in a level file."""
    rows = re.findall(r'"[^"\s]{12,16}"', level.read_text(errors="replace"))
    return len(re.findall("[123L]", "".join(rows)))


def main() -> int:
    """Print a row for each kind of picture and a column for each level."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("wreck", type=Path, help="a release build of the program")
    parser.add_argument("levels", type=Path, nargs="?", metavar="LEVELS")
    parser.add_argument("--film-all", action="store_true", help="film all levels, not only level01; takes minutes")
    args = parser.parse_args()
    others = sorted(args.levels.glob("*.ron")) if args.levels else []
    crowded = sorted(others, key=lambda level: (targets(level), level.name), reverse=True)[:3]
    levels = [LEVEL01, *crowded]
    with tempfile.TemporaryDirectory() as folder:
        columns = []
        for number, level in enumerate(levels):
            job = (args.wreck.resolve(), level, Path(folder) / str(number))
            filmed = args.film_all or level == LEVEL01
            columns.append(drawings(*job) | (recordings(*job) if filmed else {}))
        rows, missed = [], []
        for name in columns[0]:
            row = [column[name] for column in columns if name in column]
            times = [f"{c[name].seconds:.2f} s" if name in c else "-" for c in columns]
            memory = max(cost.megabytes for cost in row)
            size = max(cost.file_megabytes() for cost in row)
            rows.append([f"`{name}`", *times, f"{memory:.0f} MB", f"{size:.1f} MB"])
            missed += [name] * any(cost.misses() for cost in row)
        report = columns[0]["solve --report"].file_megabytes()
    table("Pictures", ", ".join(["Command", *(level.stem for level in levels), "Memory", "File"]), rows)
    print(f"Level01's report is {report:.1f} MB. Targets missed: {', '.join(missed) or 'none'}.")
    return 1 if missed else 0


if __name__ == "__main__":
    sys.exit(main())
