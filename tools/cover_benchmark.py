#!/usr/bin/env python3
"""Benchmark `wreck cover` and print Markdown tables. Exits 1 if a target is missed.

BOARDS is a folder of boards with an expected.tsv (board, range, optimum, greedy, proof).
Every clearing is verified by `wreck cover check`, and by --checker if one is given.
Peak memory comes from wait4, so this needs Linux or macOS.
"""

import argparse
import csv
import json
import random
import subprocess
import sys
import tempfile
from pathlib import Path

from measuring import Run, measure, table

RANGES = ("1", "2", "inf")
MEGABYTE_LIMIT = 1000


class Benchmark:
    def __init__(self, wreck: Path, checker: Path | None, scratch: Path) -> None:
        self.wreck, self.checker, self.scratch = wreck.resolve(), checker, scratch
        self.misses: list[str] = []

    def expect(self, holds: bool, miss: str) -> None:
        if not holds:
            self.misses.append(miss)

    def cover(self, *arguments: object) -> Run:
        run = measure(self.wreck, "cover", *arguments, "--json")
        self.expect(run.megabytes < MEGABYTE_LIMIT, f"{run.megabytes:.0f} MB: cover {' '.join(map(str, arguments))}")
        return run

    def solve(self, board: Path, blast: str, seconds: float, *, small: bool = True) -> Run:
        run = self.cover("solve", board, "--range", blast, "--time-limit", seconds)
        if run.result["bombs"] is not None:
            clearing = self.scratch / "clearing.json"
            clearing.write_text(json.dumps(run.result), encoding="utf-8")
            cleared = self.cover("check", board, clearing).result["cleared"]
            if self.checker and small:
                command = [sys.executable, str(self.checker), "verify", str(board), str(clearing), "--range", blast]
                cleared &= subprocess.run(command, stdout=subprocess.DEVNULL, check=False).returncode == 0
            self.expect(cleared, f"{board.name} at range {blast}: the clearing is rejected")
        return run

    def write_board(self, rows: int, columns: int, crates: int, rng: random.Random, *, pillars: bool) -> Path:
        grid = [["#" if pillars and row % 2 and col % 2 else "." for col in range(columns)] for row in range(rows)]
        floor = [(row, col) for row in range(rows) for col in range(columns) if grid[row][col] == "."]
        for mark, (row, col) in zip("P" + "x" * crates, rng.sample(floor, crates + 1), strict=True):
            grid[row][col] = mark
        path = self.scratch / f"{rows}x{columns}.txt"
        path.write_text("".join("".join(row) + "\n" for row in grid), encoding="utf-8")
        return path

    def listed_boards(self, folder: Path) -> None:
        arenas: list[list[object]] = []
        others = []
        with (folder / "expected.tsv").open(encoding="utf-8", newline="") as file:
            cases = list(csv.DictReader(file, delimiter="\t"))
        for case in cases:
            run = self.solve(folder / case["board"], case["range"], 10)
            name, listed = f"{case['board']} at range {case['range']}", case["optimum"]
            count, greedy, verdict = (run.result[key] for key in ("count", "greedy", "verdict"))
            if listed == "impossible":
                self.expect(verdict == "unclearable", f"{name}: {verdict}")
            else:
                as_good = count <= int(listed) if case["proof"] == "unproved" else count == int(listed)
                self.expect(as_good, f"{name}: {count} bombs, listed {listed}")
                self.expect(greedy == int(case["greedy"]), f"{name}: greedy took {greedy}")
            if case["board"].startswith("arena"):
                cost = [f"{run.seconds:.2f}", f"{run.megabytes:.0f}"]
                arenas.append([Path(case["board"]).stem, case["range"], greedy, listed, count, verdict, *cost])
            else:
                others.append(run)
        proved = sum("optimal" in row for row in arenas)
        self.expect(2 * proved >= len(arenas), f"only {proved} arena cases are proved")
        table("Arenas", "Board, Range, Greedy, Listed, Best, Verdict, Seconds, Peak MB", arenas)
        settled = sum(run.result["verdict"] in ("optimal", "unclearable") for run in others)
        slowest = max((run.seconds for run in others), default=0)
        print(f"Of the {len(others)} other listed cases {settled} are proved; the slowest takes {slowest:.2f} s.\n")

    def open_boards(self) -> None:
        rng = random.Random(1)
        rows: list[list[object]] = []
        for side in (6, 7, 8, 10, 15, 30):
            boards = (self.write_board(side, side, 30, rng, pillars=False) for _ in range(5))
            runs = [self.solve(board, blast, 2) for board in boards for blast in ("1", "2", "3", "inf")]
            proved = sum(run.result["verdict"] == "optimal" and run.seconds < 2 for run in runs)
            self.expect(proved == len(runs), f"{side} by {side}: {proved} of {len(runs)} proved within 2 s")
            times = sorted(run.seconds for run in runs)
            rows.append(
                [f"{side} × {side}", f"{proved} of {len(runs)}", f"{times[len(times) // 2]:.2f}", f"{times[-1]:.2f}"]
            )
        table("Open boards of 30 crates", "Size, Proved, Median seconds, Most seconds", rows)

    def large_boards(self) -> None:
        rng = random.Random(2)
        rows: list[list[object]] = []
        for side in (31, 101, 1001):
            crates = side * side * 3 // 8
            board = self.write_board(side, side, crates, rng, pillars=True)
            for blast in RANGES:
                run = self.solve(board, blast, 3, small=False)
                counts = [run.result[key] for key in ("greedy", "count", "lower_bound")]
                rows.append([f"{side} × {side}", crates, blast, *counts, f"{run.seconds:.2f}", f"{run.megabytes:.0f}"])
        table("Large boards, 3 seconds each", "Size, Crates, Range, Greedy, Best, Lower bound, Seconds, Peak MB", rows)

    def reduction(self) -> None:
        """A random 3-SAT formula with a planted assignment goes to a board and back."""
        rng = random.Random(3)
        planted = [rng.choice((variable, -variable)) for variable in range(1, 51)]
        clauses = [
            [a, rng.choice((b, -b)), rng.choice((c, -c))] for a, b, c in (rng.sample(planted, 3) for _ in range(200))
        ]
        formula, board, clearing = (self.scratch / name for name in ("formula.cnf", "reduced.txt", "planted.json"))
        formula.write_text("p cnf 50 200\n" + "".join(f"{a} {b} {c} 0\n" for a, b, c in clauses), encoding="utf-8")
        assignment = " ".join(map(str, planted))
        rows: list[list[object]] = []
        for blast in RANGES:
            reduced = self.cover(
                "reduce", formula, "--range", blast, "--out", board, "--assignment", assignment, "--clearing", clearing
            )
            checked, decoded = (self.cover("check", board, clearing), self.cover("decode", formula, clearing))
            runs = (reduced, checked, decoded)
            self.expect(checked.result["cleared"] and decoded.result["assignment"] == planted, "the round trip failed")
            self.expect(reduced.seconds + checked.seconds < 10, f"the reduction at range {blast} is too slow")
            sizes = [reduced.result[key] for key in ("crates", "budget")]
            rows.append(
                [blast, *sizes, *(f"{run.seconds:.2f}" for run in runs), f"{max(run.megabytes for run in runs):.0f}"]
            )
        table(
            "50 variables, 200 clauses",
            "Range, Crates, Budget, Reduce seconds, Check seconds, Decode seconds, Peak MB",
            rows,
        )


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("wreck", type=Path, metavar="WRECK", help="the wreck binary, best a release build")
    parser.add_argument("boards", type=Path, metavar="BOARDS", nargs="?", help="without it, only generated boards")
    parser.add_argument("--checker", type=Path, help="a Python script: CHECKER verify BOARD CLEARING --range R")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        benchmark = Benchmark(args.wreck, args.checker, Path(scratch))
        if args.boards:
            benchmark.listed_boards(args.boards)
        benchmark.open_boards()
        benchmark.reduction()
        benchmark.large_boards()
    for miss in benchmark.misses:
        print(f"missed: {miss}", file=sys.stderr)
    return 1 if benchmark.misses else 0


if __name__ == "__main__":
    sys.exit(main())
