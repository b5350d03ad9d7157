#!/usr/bin/env python3
"""Benchmark the route search and print Markdown tables. Exits 1 if an answer is wrong or worse than a known one.

level01      the search and the whole command on the first phase
signature    the nodes of a fixed set of quick searches, which change only if the search does; a DIR adds some phases
static DIR   `wreck` beside OR-Tools CP-SAT, on levels whose graph never changes
phases DIR   every phaseNNN.ron under `full`, `golden` and `game` with each hammer, against a results.tsv if there is one
             (columns phase, beam_full, beam_golden, human_frames, human_hammer; -1 for none)
held-out DIR the same on mirrors and variations of them, against `--method beam`; tune nothing on these
tuning DIR   the other half of those
threads DIR  the nodes a second of the hard phases, on one thread and on two
without DIR  the levels that are proved quickly, with each technique switched off in turn
"""

import argparse
import csv
import re
import statistics
import sys
import tempfile
from pathlib import Path
from typing import Any

import wide_set
from measuring import measure, table

Result = dict[str, Any]
SETTLED = ("optimal", "unclearable")
KINDS = {
    "`full`": ("--rules", "full"),
    "`golden`": ("--rules", "golden"),
    "`game` plain": ("--rules", "game", "--hammer", "plain"),
    "`game` golden": ("--rules", "game", "--hammer", "golden"),
}
# The wider set has variations of these. The list is fixed, so that the set does not follow the search.
HARD_PHASES = (24, 31, 39, 49, 66, 72, 79, 94, 97)
LARGE = 16
# The signature's levels. The phases settle quickly, and some only after the scouts have set out.
BUILT_IN = (
    *("level01", "round-the-back", "point-of-no-return", "ladder-last", "greedy-trap"),
    *("chain-reaction", "house-of-cards", "walking-on-air", "third-time-lucky"),
)
QUICK_PHASES = (4, 9, 12, 17, 29, 34, 42, 54, 62, 64, 69)
# A person can beat a bound, since he hits from the edges of tiles; but not by more than this.
MOST_ABOVE_RECORDED = 1.05


def frames_of(result: Result) -> int | None:
    return result["best"]["frames"] if result["best"] else None


def is_settled(result: Result) -> bool:
    """Proved optimal, or proved to have no route, be it only without Spike's help."""
    return result["verdict"] in SETTLED or result["reason"] is not None


def number_of(level: Path) -> int:
    return int(re.sub(r"\D", "", level.stem) or 0)


def known_results(folder: Path) -> dict[int, dict[str, str]]:
    if not (folder / "results.tsv").exists():
        return {}
    with (folder / "results.tsv").open(encoding="utf-8", newline="") as file:
        return {int(row["phase"]): row for row in csv.DictReader(file, delimiter="\t")}


class Benchmark:
    def __init__(self, wreck: Path, seconds: float) -> None:
        self.wreck, self.seconds = wreck, seconds
        self.faults: list[str] = []

    def search(self, level: object, *options: object, seconds: float | None = None) -> Result:
        limit = seconds or self.seconds
        run = measure(self.wreck, "solve", level, "--no-replay", "--json", "--time-limit", limit, *options)
        return run.result | {"megabytes": run.megabytes, "command_seconds": run.seconds}

    def level01(self) -> None:
        rows: list[list[object]] = []
        for method in ("anytime", "mst"):
            runs = [self.search("level01", "--threads", 1, "--method", method) for _ in range(21)]
            milliseconds = 1000 * statistics.median(run["seconds"] for run in runs)
            rows.append([f"Search, `--method {method}`", runs[0]["nodes"], f"{milliseconds:.2f} ms", ""])
        with tempfile.TemporaryDirectory() as out:
            wholes = [measure(self.wreck, "solve", "level01", "--out", out) for _ in range(3)]
        seconds, megabytes = statistics.median(run.seconds for run in wholes), max(run.megabytes for run in wholes)
        rows.append(["`wreck solve level01.ron`", "", f"{seconds:.1f} s", f"{megabytes:.0f} MB"])
        table("Phase 1", "What, Nodes, Median time, Peak memory", rows)

    def signature(self, folder: Path | None) -> None:
        kinds = list(KINDS.values())
        searches: dict[str, list[tuple[object, ...]]] = {
            "Built-in levels": [(level, *flags) for level in BUILT_IN for flags in [("--rules", "classic"), *kinds]]
        }
        if folder:
            searches["Phases"] = [(folder / f"phase{it:03}.ron", *flags) for it in QUICK_PHASES for flags in kinds]
        rows, total = [], 0
        for name, cases in searches.items():
            results = [self.search(*case, "--threads", 1, seconds=600) for case in cases]
            self.faults += [
                f"{case}: not settled" for case, it in zip(cases, results, strict=True) if not is_settled(it)
            ]
            nodes, seconds = (sum(result[key] for result in results) for key in ("nodes", "seconds"))
            rows.append([name, len(cases), nodes, f"{seconds:.2f} s"])
            total += nodes
        table("Fixed searches on one thread", "Levels, Searches, Nodes, Time", rows)
        print(f"Signature: {total}")

    def static(self, folder: Path) -> None:
        import circuit_model  # Only this part needs OR-Tools.

        pairs = []
        for level in sorted(folder.glob("*.ron")):
            ours, theirs = self.search(level, "--threads", 1), circuit_model.solve(level, 2 * self.seconds)
            pairs.append((ours, theirs))
            is_beaten = theirs.frames is not None and theirs.frames < (frames_of(ours) or sys.maxsize)
            if ours["verdict"] not in SETTLED or is_beaten or (theirs.proved and theirs.frames != frames_of(ours)):
                self.faults.append(f"{level.name}: {ours['verdict']} at {frames_of(ours)}, against {theirs}")
        large = [(ours, theirs) for ours, theirs in pairs if theirs.walls >= LARGE and ours["best"]]
        our_mean = statistics.geometric_mean(ours["seconds"] for ours, _ in large)
        their_mean = statistics.geometric_mean(theirs.seconds for _, theirs in large)
        command_mean = statistics.geometric_mean(ours["command_seconds"] for ours, _ in large)
        our_settled = sum(ours["verdict"] in SETTLED for ours, _ in pairs)
        our_slowest = max(ours["seconds"] for ours, _ in pairs)
        which = f"the {len(large)} clearable levels of {LARGE} walls or more"
        rows: list[list[object]] = [
            [f"Settled, of {len(pairs)}", our_settled, sum(theirs.proved for _, theirs in pairs)],
            ["Slowest", f"{our_slowest:.2f} s", f"{max(theirs.seconds for _, theirs in pairs):.1f} s"],
            [f"Geometric mean on {which}", f"{1000 * our_mean:.2f} ms", f"{1000 * their_mean:.0f} ms"],
            ["Times faster", f"{their_mean / our_mean:.0f}", ""],
            ["Times faster, counting the start of `wreck`'s process", f"{their_mean / command_mean:.0f}", ""],
        ]
        table("Static levels", "One thread, `wreck`, CP-SAT", rows)

    def phases(self, folder: Path) -> None:
        known, levels = known_results(folder), sorted(folder.glob("*.ron"))
        results = self.solve_all(levels)

        def recorded(level: Path, column: str) -> int:
            return int(known.get(number_of(level), {}).get(column, -1))

        beams = {(kind, level): recorded(level, f"beam_{kind.strip('`')}") for kind in KINDS for level in levels}
        self.summarise(f"{len(levels)} phases", results, beams)
        # A recording that finds the golden hammer on its way is held against the plain one, with which it starts.
        ratios = {}
        for level in levels:
            is_golden = known.get(number_of(level), {}).get("human_hammer") == "golden"
            result = results["`game` golden" if is_golden else "`game` plain", level]
            if not result["leaves_out_spike"] and recorded(level, "human_frames") > 0:
                ratios[level.stem] = result["lower_bound"] / recorded(level, "human_frames")
        self.faults += [f"{it}: the bound is too high" for it, ratio in ratios.items() if ratio > MOST_ABOVE_RECORDED]
        highest = [[name, f"{ratios[name]:.1%}"] for name in sorted(ratios, key=lambda name: -ratios[name])[:1]]
        table("The highest bound under `game` for its recorded time, without Spike", "Phase, Share", highest)

    def held_out(self, folder: Path) -> None:
        self.wider_set(folder, "held-out")

    def tuning(self, folder: Path) -> None:
        self.wider_set(folder, "tuning")

    def wider_set(self, folder: Path, half: str) -> None:
        phases = sorted(folder.glob("*.ron"))
        hard = {place for place, level in enumerate(phases) if number_of(level) in HARD_PHASES}
        with tempfile.TemporaryDirectory() as scratch:
            levels = wide_set.write(phases, hard, half, Path(scratch))
            results = self.solve_all(levels)
            # No beam can beat what is proved.
            beams = {
                (kind, level): frames_of(self.search(level, *KINDS[kind], "--method", "beam", seconds=600)) or -1
                for (kind, level), result in results.items()
                if not is_settled(result)
            }
        self.summarise(f"The {half} half of the wider set: {len(levels)} levels", results, beams)

    def solve_all(self, levels: list[Path]) -> dict[tuple[str, Path], Result]:
        return {(kind, it): self.search(it, *flags, "--threads", 2) for kind, flags in KINDS.items() for it in levels}

    def summarise(
        self, title: str, results: dict[tuple[str, Path], Result], beams: dict[tuple[str, Path], int]
    ) -> None:
        margins = {key: beam - (frames_of(results[key]) or sys.maxsize) for key, beam in beams.items() if beam > 0}
        self.faults += [f"{level.stem}, {kind}: worse than the beam" for (kind, level), it in margins.items() if it < 0]
        columns = []
        for kind in KINDS:
            own = [result for (its_kind, _), result in results.items() if its_kind == kind]
            gains = [gain for (its_kind, _), gain in margins.items() if its_kind == kind]
            gaps = [result["gap"] if result["best"] else 1.0 for result in own if not is_settled(result)]
            columns.append(
                {
                    "Proved optimal": sum(result["verdict"] == "optimal" for result in own),
                    "Proved to have no route, or none without Spike": sum(it["reason"] is not None for it in own),
                    "Settled within 0.1 s": sum(is_settled(result) and result["seconds"] <= 0.1 for result in own),
                    "Open": len(gaps),
                    "Open with a gap above 5%, or no route": sum(gap > 0.05 for gap in gaps),
                    "Faster than the plain beam": f"{sum(gain > 0 for gain in gains)} of {len(gains)}",
                    "Slower than it": sum(gain < 0 for gain in gains),
                    "Peak memory": f"{max(result['megabytes'] for result in own):.0f} MB",
                }
            )
        rows = [[name, *(column[name] for column in columns)] for name in columns[0]]
        table(title, ", ".join([f"{self.seconds:g} s and two threads", *KINDS]), rows)
        still_open = [
            [level.stem, kind, frames_of(it) or "-", it["lower_bound"], f"{it['gap']:.1%}" if it["best"] else "-"]
            for (kind, level), it in results.items()
            if not is_settled(it)
        ]
        table("Open", "Level, Rules, Best, Bound, Gap", sorted(still_open, key=str))

    def threads(self, folder: Path) -> None:
        levels = [level for level in sorted(folder.glob("*.ron")) if number_of(level) in HARD_PHASES]
        rates = []
        for threads in (1, 2):
            results = [self.search(level, *KINDS["`game` plain"], "--threads", threads, seconds=2) for level in levels]
            rates.append(statistics.geometric_mean(result["nodes"] / result["seconds"] for result in results))
        rows = [[threads, f"{rate:,.0f}", f"{rate / rates[0]:.2f}"] for threads, rate in enumerate(rates, 1)]
        table(f"{len(levels)} hard phases under `game`", "Threads, Nodes a second, Ratio", rows)

    def without(self, folder: Path) -> None:
        quick, limit = 0.05, 0.5
        options = ("--rules", "full", "--threads", 1)
        usual = {level: self.search(level, *options, seconds=quick) for level in sorted(folder.glob("*.ron"))}
        levels = [level for level, result in usual.items() if result["verdict"] == "optimal"]
        usage = measure(self.wreck, "solve", "--help").output.decode()
        techniques = re.findall(r"^ +- ([\w-]+):", usage.split("--without <")[1].split("\n      --")[0], re.MULTILINE)
        rows = []
        for flags in ["", *(f"--without {technique}" for technique in techniques), "--method mst"]:
            results = [self.search(level, *options, *flags.split(), seconds=limit) for level in levels]
            for level, result in zip(levels, results, strict=True):
                if not result["lower_bound"] <= usual[level]["lower_bound"] <= (frames_of(result) or sys.maxsize):
                    self.faults.append(f"{level.name}: another answer with {flags}")
            proved = sum(result["verdict"] == "optimal" for result in results)
            nodes = sum(result["nodes"] for result in results)
            seconds = sum(result["seconds"] for result in results)
            rows.append([f"`{flags}`" if flags else "Everything on", proved, f"{nodes:,}", f"{seconds:.2f} s"])
        table(f"Techniques, on {len(levels)} phases", f"Search, Proved within {limit} s, Nodes, Time", rows)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parts = ["level01", "signature", "static", "phases", "held-out", "tuning", "threads", "without"]
    parser.add_argument("part", choices=parts)
    parser.add_argument("folder", type=Path, nargs="?")
    parser.add_argument("--wreck", type=Path, default=Path(__file__).parent.parent / "target" / "release" / "wreck")
    parser.add_argument("--time-limit", type=float, default=10, help="for `wreck`; CP-SAT gets twice as long")
    arguments = parser.parse_args()
    benchmark = Benchmark(arguments.wreck, arguments.time_limit)
    if not arguments.wreck.exists():
        parser.error(f"{arguments.wreck} is missing: run `cargo build --release`")
    if arguments.part == "level01":
        benchmark.level01()
    elif arguments.part == "signature" and not arguments.folder:
        benchmark.signature(None)
    elif arguments.folder and any(arguments.folder.glob("*.ron")):
        getattr(benchmark, arguments.part.replace("-", "_"))(arguments.folder)
    else:
        parser.error(f"{arguments.part} needs a folder of .ron files")
    for fault in benchmark.faults:
        print(fault, file=sys.stderr)
    return 1 if benchmark.faults else 0


if __name__ == "__main__":
    sys.exit(main())
