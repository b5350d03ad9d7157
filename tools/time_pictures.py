#!/usr/bin/env python3
"""Time every kind of picture and print a Markdown table. Exits 1 if a target is missed.

It draws level01 and, from the folder LEVELS if one is given, the three levels with the most
targets. A time is that of the whole command, with its search and its emulation. Peak memory
comes from wait4, so this needs Linux or macOS.
"""

import argparse
import os
import re
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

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
        allowed = STILL_SECONDS if self.file.suffix == ".png" else ANIMATION_SECONDS
        too_big = (
            self.file.name == "level01.html"
            and self.file_megabytes() >= REPORT_MEGABYTES
        )
        return self.seconds >= allowed or self.megabytes >= MEGABYTES or too_big


def measure(command: list[str | Path], file: Path) -> Cost:
    """Run a command that writes `file`."""
    file.unlink(missing_ok=True)
    began = time.perf_counter()
    process = subprocess.Popen(
        command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
    )
    _, status, usage = os.wait4(process.pid, 0)
    seconds = time.perf_counter() - began
    # Status 1 says that there is no route, and comes with a picture all the same.
    if os.waitstatus_to_exitcode(status) not in (0, 1) or not file.exists():
        sys.exit(f"failed: {' '.join(map(str, command))}")
    return Cost(
        seconds, usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3), file
    )


def costs(wreck: Path, level: Path, out: Path) -> dict[str, Cost]:
    """Make every picture of one level."""
    found: dict[str, Cost] = {}
    for view, ending in VIEWS:
        file = out / f"{view}.{ending}"
        command: list[str | Path] = [
            wreck,
            "draw",
            level,
            "--view",
            *view.split(),
            "--out",
            file,
        ]
        found[f"draw --view {view}"] = measure(command, file)
    solve = ["solve", "--time-limit", "0.5", "--threads", "1", "--report"]
    found["solve --report"] = measure(
        [wreck, *solve, level, "--out", out], out / f"{level.stem}.html"
    )
    movie = out / f"{level.stem}-best.fm2"
    if movie.exists():
        for option, file in (
            ("--screenshot", out / "shot.png"),
            ("--gif", out / "replay.gif"),
        ):
            found[f"replay {option}"] = measure(
                [wreck, "replay", movie, option, file], file
            )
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
    args = parser.parse_args()
    others = sorted(args.levels.glob("*.ron")) if args.levels else []
    crowded = sorted(
        others, key=lambda level: (targets(level), level.name), reverse=True
    )[:3]
    levels = [LEVEL01, *crowded]
    with tempfile.TemporaryDirectory() as folder:
        columns = [
            costs(args.wreck.resolve(), level, Path(folder) / str(number))
            for number, level in enumerate(levels)
        ]
        print(
            "| Command |",
            " | ".join(level.stem for level in levels),
            "| Memory | File |",
        )
        print("|---|" + "--:|" * (len(levels) + 2))
        missed = []
        for name in columns[0]:
            row = [column[name] for column in columns if name in column]
            times = [
                f"{c[name].seconds:.2f} s" if name in c else "no movie" for c in columns
            ]
            memory = max(cost.megabytes for cost in row)
            size = max(cost.file_megabytes() for cost in row)
            print(
                f"| `{name}` |",
                " | ".join(times),
                f"| {memory:.0f} MB | {size:.1f} MB |",
            )
            missed += [name] * any(cost.misses() for cost in row)
        report = columns[0]["solve --report"].file_megabytes()
    print(
        f"\nLevel01's report is {report:.1f} MB. Targets missed: {', '.join(missed) or 'none'}."
    )
    return 1 if missed else 0


if __name__ == "__main__":
    sys.exit(main())
