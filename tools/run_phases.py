#!/usr/bin/env python3
"""Make one run through recorded phases on the practice cartridge, and set it against the recordings.

The folder is the one that fidelity.py reads. Each level gets the prize bomb that its snapshot of
RAM shows. Prints a Markdown table. Exits 1 unless the run clears every phase and loses no life.

Examples:
  tools/run_phases.py RECORDINGS
  tools/run_phases.py RECORDINGS --out long-run -- --effort 10
"""

import argparse
import sys
import tempfile
from pathlib import Path

from measuring import measure, table
from recordings import Recording, read_recordings

COLUMNS = 16


def with_prize(recording: Recording) -> str:
    """The text of its level file."""
    prize = f"prize: {divmod(recording.prize, COLUMNS)},\n" if recording.prize else ""
    return recording.level.read_text("utf-8").replace("rows:", prize + "rows:")


def main() -> int:
    """Run the folder that the command line names."""
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path, help="the recordings")
    parser.add_argument("options", nargs="*", help="more options for `wreck run`, after --")
    parser.add_argument("--wreck", default="target/release/wreck", help="the program (default: %(default)s)")
    parser.add_argument("--out", type=Path, help="keep the run's files in this folder")
    args = parser.parse_intermixed_args()
    with tempfile.TemporaryDirectory() as scratch:
        try:
            recordings = read_recordings(args.folder)
            for recording in recordings:
                Path(scratch, recording.level.name).write_text(with_prize(recording), "utf-8")
            out = args.out or Path(scratch, "out")
            run = measure(args.wreck, "run", scratch, "--json", "--out", out, *args.options)
            replay = measure(args.wreck, "replay", out / "run.bk2", "--core", "reference")
        except (OSError, ValueError, KeyError) as error:
            print(f"error: {error}", file=sys.stderr)
            return 2
    result = run.result
    cleared = [(phase, recordings[phase["phase"] - 1]) for phase in result["phases"] if phase["cleared"]]
    timed = [(phase["frames"], recording.frames) for phase, recording in cleared if recording.frames > 0]
    ours, theirs = sum(pair[0] for pair in timed), sum(pair[1] for pair in timed)
    lives_lost = sum(phase["lives_lost"] for phase in result["phases"])
    rows = {
        "Phases cleared": f"{len(cleared)} of {len(recordings)}",
        "Taken from a checkpoint": result["resumed"],
        "Lives lost": lives_lost,
        "Hammer fetched in phase": ", ".join(str(it.phase) for phase, it in cleared if phase["fetch"]) or "-",
        "Frames from power-on": result["movie_frames"],
        "The same in FCEUX": result["fceux"] and result["fceux"]["movie_frames"],
        f"Clocks of the {len(timed)} with a recorded time": f"{ours}, {ours / max(theirs, 1) - 1:+.1%} on {theirs}",
        "Faster than the recording": sum(frames < recorded for frames, recorded in timed),
        "Given to the frame rule": sum(phase["frame_rule"] for phase, _ in cleared),
        "Routes proved optimal": sum(it["verdict"] == "optimal" and not it["fetch"] for it, _ in cleared),
        "Seconds": f"{run.seconds:.0f}",
        "One replay on tetanes-core; ratio": f"{replay.seconds:.0f} s; {run.seconds / replay.seconds:.2f}",
        "Peak megabytes": f"{run.megabytes:.0f}",
    }
    table("On the practice cartridge", "Figure, Value", rows.items())
    return 0 if result["cleared"] and not lives_lost else 1


if __name__ == "__main__":
    sys.exit(main())
