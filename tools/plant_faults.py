#!/usr/bin/env python3
"""Put one fault into a good movie, and see whether `wreck compare` names it first.

Each level gets two good movies on the practice cartridge without enemies: its best route steered, and tightened. The
faults are idle frames, a swing at nothing, and a worse order. A fault is found if the first loss has its cause, and both
begins and costs within 5 frames of the truth. Prints a Markdown table, and each fault that was not found.

Example:
  tools/plant_faults.py levels/level01.ron
"""

import argparse
import itertools
import json
import random
import subprocess
import tempfile
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from measuring import Run, measure, table
from missteps import MAP
from recordings import PLAYER_STATE

TOLERANCE = 5
RAM_BYTES, CELLS, ON_FOOT = 2048, 128, (0, 1)
IDLE, SWING = "|0|........|||", "|0|.......A|||"
INSERTS = {"wait": [IDLE] * 60, "miss": [SWING] + [IDLE] * 21}
# A tightened movie may not clear once it has stopped anywhere, so this many places are tried.
TRIES = 40
# A worse order loses at least so many frames in the model.
LEAST_WORSE = 30


@dataclass(frozen=True)
class Movie:
    """An FM2 that clears its phase."""

    header: list[str]
    lines: list[str]
    frames: int


@dataclass(frozen=True)
class Planter:
    """Makes movies of one level."""

    wreck: str
    level: Path
    folder: Path

    def solve(self, *options: object) -> dict[str, Any]:
        """Solve the level under the game's rules."""
        common = ["--rules", "game", "--no-fceux", "--threads", 1, "--json", "--out", tempfile.mkdtemp(dir=self.folder)]
        return measure(self.wreck, "solve", self.level, *common, *options).result

    def played(self, *options: object) -> Movie | None:
        """The movie that these options give, if it clears the phase."""
        replay = (self.solve(*options)["best"] or {}).get("replay")
        if not replay or not replay["cleared"]:
            return None
        lines = Path(replay["movie"]).read_text("utf-8").splitlines()
        return Movie([it for it in lines if it[0] != "|"], [it for it in lines if it[0] == "|"], replay["frames"])

    def written(self, movie: Movie) -> Path:
        """The movie as a file."""
        path = self.folder / "planted.fm2"
        path.write_text("\n".join(movie.header + movie.lines) + "\n", "utf-8")
        return path

    def on(self, movie: Movie, command: str, *options: object) -> Run:
        """Run a command on a movie."""
        return measure(self.wreck, command, self.written(movie), "--json", *options)

    def with_insert(self, good: Movie, cause: str) -> tuple[Movie, int] | None:
        """The movie with a fault where he is free on a floor, and its line, if all else then goes as before."""
        insert, before = INSERTS[cause], self.trace(good)
        free = [
            line
            for line in range(2, len(good.lines) - 1)
            if all(ram[PLAYER_STATE] in ON_FOOT for ram in before[line - 2 : line + 1]) and good.lines[line] != IDLE
        ]
        lines = random.Random(f"{self.level.name} {cause}").sample(free, min(TRIES, len(free)))
        # Setting off again may take a frame or two.
        for line, more in itertools.product(lines, range(3)):
            planted = good.lines[:line] + insert + [good.lines[line - 1]] * more + good.lines[line:]
            movie = Movie(good.header, planted, good.frames + len(insert) + more)
            replay = self.on(movie, "replay", "--core", "search").result
            if replay["cleared"] and replay["frames"] == movie.frames:
                # The insert must change no tile, nor be one that a blast or a drop outlasts.
                maps = {ram[MAP : MAP + CELLS] for ram in self.trace(movie)[line - 1 : line + len(insert)]}
                if len(maps) == 1:
                    return movie, line
        return None

    def trace(self, movie: Movie) -> list[bytes]:
        """RAM after each frame."""
        path = self.folder / "trace"
        command: list[str | Path] = [self.wreck, "replay", self.written(movie), "--core", "search", "--trace", path]
        subprocess.run(command, capture_output=True, check=True)
        trace = path.read_bytes()
        return [trace[start : start + RAM_BYTES] for start in range(0, len(trace), RAM_BYTES)]

    def with_worse_order(self, good: Movie, options: list[object]) -> tuple[Movie, int] | None:
        """The first listed order that is clearly worse, and the line at which its buttons first differ."""
        best, *others = self.solve("--top", 12, "--no-replay")["top"]
        worse = next((it for it in others if it["frames"] >= best["frames"] + LEAST_WORSE), None)
        movie = worse and self.played("--steps", worse["steps"], *options)
        if not movie or movie.frames <= good.frames:
            return None
        return movie, next(
            line for line, pair in enumerate(zip(good.lines, movie.lines, strict=False)) if len(set(pair)) > 1
        )

    def trials(self) -> Iterator[tuple[str, str, bool, str]]:
        """For each fault that could be planted: the kind of movie, the cause, whether it was found, and what was said."""
        kinds: dict[str, list[object]] = {"steered": [], "tightened": ["--effort", 1]}
        for kind, options in kinds.items():
            good = self.played(*options)
            if not good:
                continue
            faults = {cause: self.with_insert(good, cause) for cause in INSERTS}
            # Tightening would mend the order.
            faults |= {} if options else {"order": self.with_worse_order(good, options)}
            for cause, (movie, line) in ((cause, fault) for cause, fault in faults.items() if fault):
                compared = self.on(movie, "compare", "--effort", 1)
                first, cost = json.loads(compared.output)[0]["losses"][0], movie.frames - good.frames
                errors = (first["from_frame"] - line, first["lost"] - cost)
                is_found = first["cause"] == cause and max(map(abs, errors)) <= TOLERANCE
                said = f"{cost} at {line}; named {first['lost']} at {first['from_frame']}: {first['why']}"
                yield kind, cause, is_found, said


def main() -> None:
    """Try the levels that the command line names."""
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("levels", nargs="+", type=Path, metavar="LEVEL")
    parser.add_argument("--wreck", default="target/release/wreck", help="the program (default: %(default)s)")
    args = parser.parse_args()
    planted, found = Counter[tuple[str, str]](), Counter[tuple[str, str]]()
    for level in args.levels:
        with tempfile.TemporaryDirectory() as folder:
            for kind, cause, is_found, said in Planter(args.wreck, level, Path(folder)).trials():
                planted[kind, cause] += 1
                found[kind, cause] += is_found
                if not is_found:
                    print(f"{level.name}, {kind}, {cause}: {said}", flush=True)
    rows = ((f"{kind}: {cause}", count, found[kind, cause]) for (kind, cause), count in sorted(planted.items()))
    table("On the practice cartridge", "Fault, Planted, Found", rows)


if __name__ == "__main__":
    main()
