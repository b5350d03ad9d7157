"""More levels than the game has, so that the search cannot be fitted to those: mirrors and seeded variations."""

import random
import re
from collections.abc import Callable, Iterator
from pathlib import Path

Rows = list[str]
SIDE = "=="
FIGURES = "MrpeS"
VARIATIONS_OF_EACH_KIND = 2


def read_rows(level: Path) -> Rows:
    """Without the side columns."""
    rows = re.findall(r'"([^"]*)"', level.read_text("utf-8-sig").split("rows:")[1])
    return [row[2:-2] if len(row) == 16 else row for row in rows]


def start_moved(rows: Rows, rng: random.Random) -> Rows:
    """To any other floor, where it takes the place of an enemy if need be."""
    marks = list("".join(rows))
    places = [index for index, mark in enumerate(marks) if mark in "_" + FIGURES and mark != "M"]
    old, new = marks.index("M"), rng.choice(places or [marks.index("M")])
    marks[old], marks[new] = marks[new], marks[old]
    return ["".join(marks[first : first + 12]) for first in range(0, len(marks), 12)]


def neighbours_swapped(lines: Rows, rng: random.Random) -> Rows:
    """Neighbours, since a swap of distant lines mostly leaves a level with no route."""
    first = rng.randrange(len(lines) - 1)
    return [*lines[:first], lines[first + 1], lines[first], *lines[first + 2 :]]


def transposed(lines: Rows) -> Rows:
    return ["".join(marks) for marks in zip(*lines, strict=True)]


def columns_swapped(rows: Rows, rng: random.Random) -> Rows:
    return transposed(neighbours_swapped(transposed(rows), rng))


KINDS: dict[str, Callable[[Rows, random.Random], Rows]] = {
    "start": start_moved,
    "rows": neighbours_swapped,
    "columns": columns_swapped,
}


def halves(levels: list[Path], hard: set[int]) -> Iterator[tuple[str, str, Rows]]:
    """Each level's half, its name and its rows. The variations are of the levels at the `hard` places in the list.

    Mirrors go to the halves in turn, and so do the variations of each kind.
    """
    for place, level in enumerate(levels):
        rows = read_rows(level)
        yield ("tuning", "held-out")[place % 2], f"{level.stem}-mirrored", [row[::-1] for row in rows]
        for kind, vary in KINDS.items() if place in hard else ():
            for seed in range(VARIATIONS_OF_EACH_KIND):
                name = f"{level.stem}-{kind}{seed}"
                yield ("tuning", "held-out")[seed % 2], name, vary(rows, random.Random(name))


def write(levels: list[Path], hard: set[int], half: str, folder: Path) -> list[Path]:
    """Write one half into a folder, and list its files."""
    folder.mkdir(parents=True, exist_ok=True)
    files = {folder / f"{name}.txt": rows for its_half, name, rows in halves(levels, hard) if its_half == half}
    for file, rows in files.items():
        file.write_text("".join(f"{SIDE}{row}{SIDE}\n" for row in rows), "utf-8")
    return list(files)
