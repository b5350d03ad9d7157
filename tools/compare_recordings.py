#!/usr/bin/env python3
"""Runs `wreck compare` on recordings of the real game, played blind on the practice cartridge.

DATA is as for fidelity.py. It prints a row for each recording that clears, and fails if the figures of any
recording do not add up.
"""

import argparse
import json
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path
from typing import Any

from measuring import table
from recordings import Recording, Setup, Take, read_recordings


def faults(phase: dict[str, Any], take: Take) -> list[str]:
    """What is wrong with a comparison, by its own figures and by a replay of the movie."""
    outcome, legs = take.outcome(), phase["legs"]
    checks = {"a replay gives the same": (phase["cleared"], phase["frames"]) == (outcome.cleared, outcome.frames)}
    if outcome.cleared:
        ends = [0] + [leg["to_clock"] for leg in legs]
        lost = (phase["route_loss"] or 0) + phase["execution_loss"]
        checks |= {
            "the legs cover the run": [leg["from_clock"] for leg in legs] + [outcome.frames] == ends,
            "the losses add up": phase["best_frames"] + lost == outcome.frames,
            "the listed losses add up": sum(loss["lost"] for loss in phase["losses"]) == lost,
            "there is an order": bool(phase["order"]),
            "each loss has a cause": all(loss["why"] for loss in phase["losses"]),
        }
    return [check for check, holds in checks.items() if not holds]


def compare(recording: Recording, setup: Setup, folder: Path, options: list[str]) -> dict[str, Any]:
    folder.mkdir(parents=True, exist_ok=True)
    take, began = Take(recording, setup, folder), time.perf_counter()
    output = setup.run("compare", take.movie, "--rom", take.rom, "--offset", "0", "--json", "--out", folder, *options)
    phase: dict[str, Any] = json.loads(output)[0]
    return phase | {"seconds": time.perf_counter() - began, "faults": faults(phase, take)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, metavar="DATA")
    parser.add_argument("options", nargs="*", help="after --: more options for wreck compare")
    parser.add_argument("--wreck", default="target/release/wreck", help="the program (default: %(default)s)")
    parser.add_argument("--phase", type=int, action="append", help="only this one")
    parser.add_argument("--enemies", action="store_true", help="switch the cartridge's enemies on")
    parser.add_argument("--keep", type=Path, metavar="DIR", help="keep each movie and its cartridge in DIR/NNN")
    arguments = parser.parse_intermixed_args()
    setup = Setup(arguments.wreck, arguments.enemies, None)
    recordings = [each for each in read_recordings(arguments.data) if each.phase in (arguments.phase or [each.phase])]
    with tempfile.TemporaryDirectory() as scratch:
        folder = arguments.keep or Path(scratch)
        phases = [compare(each, setup, folder / f"{each.phase:03}", arguments.options) for each in recordings]

    cleared = [phase for phase in phases if phase["cleared"]]
    fields = ["phase", "frames", "steered_order", "steered_best", "route_loss", "execution_loss"]
    table("On the practice cartridge", ", ".join(fields), ([phase[field] for field in fields] for phase in cleared))
    sums = {field: sum(phase[field] or 0 for phase in cleared) for field in ("frames", "person_frames", "best_frames")}
    causes = Counter[str]()
    for loss in (loss for phase in cleared for loss in phase["losses"]):
        causes[loss["cause"]] += loss["lost"]
    bases = Counter(leg["basis"] for phase in cleared for leg in phase["legs"])
    print(f"{len(cleared)} of {len(phases)} clear. Their sums: {sums}. Their legs: {dict(bases)}.")
    print(f"Frames lost, by cause: {dict(causes.most_common())}.")
    print(f"{sum(phase['pieced'] for phase in cleared)} of those orders are timed in pieces.")
    print(f"The longest comparison took {max(phase['seconds'] for phase in phases):.1f} s.")
    wrong = [f"phase {phase['phase']}: it is not so that {fault}" for phase in phases for fault in phase["faults"]]
    if wrong:
        sys.exit("\n".join(wrong))


if __name__ == "__main__":
    main()
