"""Run a command and measure it, and print Markdown tables. Memory comes from wait4: Linux or macOS."""

import json
import os
import subprocess
import sys
import time
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Run:
    """What one command printed, and what it cost."""

    output: bytes
    seconds: float
    cpu_seconds: float
    megabytes: float

    @property
    def result(self) -> dict[str, Any]:
        """The output, read as JSON."""
        result: dict[str, Any] = json.loads(self.output)
        return result


def measure(*words: object) -> Run:
    """Run `wreck`. Status 1 is a negative answer, and any other failure ends the program."""
    command = [str(word) for word in words]
    began = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        assert process.stdout is not None
        output = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
    seconds = time.perf_counter() - began
    if process.returncode not in (0, 1):
        sys.exit(f"exit status {process.returncode}: {' '.join(command)}")
    megabytes = usage.ru_maxrss / (1 << 20 if sys.platform == "darwin" else 1 << 10)
    return Run(output, seconds, usage.ru_utime + usage.ru_stime, megabytes)


def table(title: str, header: str, rows: Iterable[Sequence[object]]) -> None:
    """Print a table whose column names are separated by commas."""
    columns = header.split(", ")
    print(f"### {title}\n\n| {' | '.join(columns)} |\n|---|{'--:|' * (len(columns) - 1)}")
    for row in rows:
        print(f"| {' | '.join(map(str, row))} |")
    print(flush=True)
