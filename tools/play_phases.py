#!/usr/bin/env python3
"""Play the best route of every level in a folder on the practice cartridge.

Each result is that of `wreck solve`, which replays the movie it wrote from power-on.
Prints a Markdown table for each rule set. Exits 1 if too few routes clear.

Examples:
  tools/play_phases.py phases
  tools/play_phases.py phases --rules full --enemies --limit 20 --required 50
  wreck solve phases --rules golden --no-replay --json > golden.jsonl
  tools/play_phases.py phases --rules golden --routes golden.jsonl
"""

import argparse
import json
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Any

# The steps of the best route, or None if there is none, by level name and rules.
Routes = dict[tuple[str, str], str | None]


class ToolError(Exception):
    """Bad input, or a `wreck` that did not answer."""


@dataclass(frozen=True)
class Played:
    """One route on the cartridge."""

    level: str
    model_frames: int
    frames: int | None
    differences: int
    failure: str


def read_routes(files: list[Path]) -> Routes:
    routes: Routes = {}
    for file in files:
        for number, line in enumerate(file.read_text("utf-8-sig").splitlines(), 1):
            try:
                result = json.loads(line) if line.strip() else {}
                if "best" in result:
                    best = result["best"]
                    routes[result["level"], result["rules"]] = best and best["steps"]
            except (ValueError, KeyError, TypeError) as error:
                message = f"{file}:{number}: not a line of `wreck solve --json`"
                raise ToolError(message) from error
    return routes


def solve(wreck: str, level: Path, options: list[str]) -> dict[str, Any]:
    command = [wreck, "solve", str(level), "--json", *options]
    done = subprocess.run(command, capture_output=True, encoding="utf-8", check=False)
    if done.returncode not in (0, 1):
        raise ToolError(done.stderr.strip() or f"{level}: exit {done.returncode}")
    result: dict[str, Any] = json.loads(done.stdout)
    return result


def best_steps(args: argparse.Namespace, level: Path, rules: str, routes: Routes) -> str | None:
    options = ["--rules", rules, "--no-replay", "--time-limit"]
    if routes:
        # Saved routes go by the level's name, which only wreck can read from the file.
        name = solve(args.wreck, level, [*options, "0.001"])["level"]
        if (name, rules) in routes:
            return routes[name, rules]
    best = solve(args.wreck, level, [*options, str(args.time_limit)])["best"]
    return str(best["steps"]) if best else None


def play_all(args: argparse.Namespace, rules: str, routes: Routes) -> Iterator[Played]:
    """Plays each level that has a route, in the order of the files' names."""
    for level in sorted(args.folder.iterdir()):
        if level.suffix.lower() != ".ron":
            continue
        steps = best_steps(args, level, rules, routes)
        if steps is None:
            print(f"{level.name}: no route under {rules}", file=sys.stderr)
            continue
        with tempfile.TemporaryDirectory() as scratch:
            options = [
                "--rules",
                rules,
                "--steps",
                steps,
                "--out",
                str(args.out or scratch),
            ]
            result = solve(args.wreck, level, options + ["--enemies"] * args.enemies)
        replay = result["best"]["replay"]
        yield Played(
            level=result["level"],
            model_frames=result["best"]["frames"],
            frames=replay["frames"] if replay["cleared"] else None,
            differences=len(replay.get("differences") or []),
            failure=str(replay.get("failure") or ""),
        )


def report(args: argparse.Namespace, rules: str, routes: Routes) -> bool:
    """Prints one table, a row at a time, and says whether enough routes cleared."""
    enemies = "on" if args.enemies else "off"
    print(f"### Practice cartridge, {rules} rules, enemies {enemies}\n")
    print("| Level | Model | Played | Differences | Failure |\n|---|--:|--:|--:|---|")
    results = []
    for played in islice(play_all(args, rules, routes), args.limit):
        frames = "not cleared" if played.frames is None else played.frames
        cells = [
            played.level,
            played.model_frames,
            frames,
            played.differences,
            played.failure,
        ]
        row = " | ".join(str(cell).replace("|", "\\|") for cell in cells)
        print(f"| {row} |", flush=True)
        results.append(played)
    failed = [played.level for played in results if played.frames is None]
    cleared = len(results) - len(failed)
    print(f"\n{cleared} of {len(results)} routes clear. Not cleared: {', '.join(failed) or 'none'}.\n")
    return bool(results and 100 * cleared >= args.required * len(results))


def positive(text: str) -> int:
    if int(text) < 1:
        raise ValueError(text)
    return int(text)


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    add = parser.add_argument
    add("folder", type=Path, help="a folder of .ron levels")
    add(
        "--wreck",
        default="target/release/wreck",
        help="the program (default: %(default)s)",
    )
    add(
        "--rules",
        nargs="+",
        choices=["classic", "full", "golden"],
        default=["full", "golden"],
    )
    add("--enemies", action="store_true", help="switch the enemies on")
    add(
        "--limit",
        type=positive,
        metavar="N",
        help="only the first N levels that have a route",
    )
    add(
        "--time-limit",
        type=float,
        default=10,
        metavar="SECONDS",
        help="for each search (default: %(default)s)",
    )
    add(
        "--routes",
        type=Path,
        nargs="+",
        default=[],
        metavar="FILE",
        help="reuse routes from JSON lines",
    )
    add(
        "--required",
        type=float,
        default=95,
        metavar="PERCENT",
        help="must clear (default: %(default)s)",
    )
    add("--out", type=Path, metavar="DIR", help="keep the movies and screenshots here")
    return parser.parse_args()


def main() -> int:
    args = parse_arguments()
    try:
        routes = read_routes(args.routes)
        passed = [report(args, rules, routes) for rules in args.rules]
    except (ToolError, OSError, UnicodeError) as error:
        print(f"error: {error}", file=sys.stderr)
        return 2
    return 0 if all(passed) else 1


if __name__ == "__main__":
    sys.exit(main())
