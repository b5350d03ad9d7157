#!/usr/bin/env python3
"""Make the command's pictures in docs/images again."""

import argparse
import shutil
import subprocess
import tempfile
from pathlib import Path

PROJECT = Path(__file__).resolve().parent.parent
IMAGES = PROJECT / "docs" / "images"
LEVEL = PROJECT / "levels" / "level01.ron"


def main() -> None:
    """Draw the routes, race them on the practice cartridge, and draw two boards."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--wreck", type=Path, help="the program [default: built by cargo run]")
    program: Path | None = parser.parse_args().wreck
    wreck = [str(program.resolve())] if program else ["cargo", "run", "--quiet", "--"]

    def run(*arguments: str | Path) -> None:
        subprocess.run([*wreck, *arguments], cwd=PROJECT, check=True, stdout=subprocess.DEVNULL)

    run("draw", LEVEL, "--view", "route", "--out", IMAGES / "route.png")
    with tempfile.TemporaryDirectory() as folder:
        run("solve", LEVEL, "--threads", "1", "--report", "--out", folder)
        shutil.copyfile(Path(folder) / "level01-race.gif", IMAGES / "race.gif")
        reduced = Path(folder) / "two-of-three.txt"
        run("cover", "reduce", "boards/two-of-three.cnf", "--out", reduced)
        run("cover", "draw", reduced, "--out", IMAGES / "cover-reduction.svg")
    clearing = IMAGES / "cover-clearing.svg"
    run("cover", "solve", "boards/courtyard.txt", "--range", "2", "--picture", clearing)
    for image in sorted(IMAGES.iterdir()):
        print(f"{image.relative_to(PROJECT)}: {image.stat().st_size // 1000} kB")


if __name__ == "__main__":
    main()
