"""A level whose graph never changes, solved by OR-Tools CP-SAT as a circuit on its shortest-path matrix.

This shares no code with `wreck`, so equal optima are a check of both.
"""

import heapq
import re
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from ortools.sat.python import cp_model

WALK, CLIMB, FALL, SWING = 16, 37, 10, 22
ROWS, COLUMNS = 8, 16

Cell = tuple[int, int]


@dataclass(frozen=True)
class Answer:
    """`seconds` is the solver alone, without the matrix or the model."""

    walls: int
    frames: int | None
    proved: bool
    seconds: float


def moves(rows: list[str], row: int, column: int) -> Iterator[tuple[Cell, int]]:
    """Yield where each step ends, after its fall, and its frames."""
    entered = [(row, (column + side) % COLUMNS, WALK) for side in (-1, 1)]
    if row > 0 and rows[row][column] == "H":
        entered.append((row - 1, column, CLIMB))
    if row < ROWS - 1 and rows[row + 1][column] == "H":
        entered.append((row + 1, column, CLIMB))
    for depth, place, frames in entered:
        if rows[depth][place] != "O":
            while rows[depth][place] == "." and depth < ROWS - 1 and rows[depth + 1][place] not in "HO":
                depth, frames = depth + 1, frames + FALL
            yield (depth, place), frames


def distances(rows: list[str], start: Cell) -> dict[Cell, int]:
    """Return the frames to every cell in reach."""
    found: dict[Cell, int] = {}
    queue = [(0, start)]
    while queue:
        frames, cell = heapq.heappop(queue)
        if cell not in found:
            found[cell] = frames
            for onward, cost in moves(rows, *cell):
                heapq.heappush(queue, (frames + cost, onward))
    return found


def solve(level: Path, seconds: float) -> Answer:
    """Solve on one thread. Node 0 is the start, and going back to it is free."""
    text = level.read_text(encoding="utf-8")
    rows = re.findall(r'"(==.{12}==)"', text)
    if len(rows) != ROWS or set("LBT") & set("".join(rows)) or "costs" in text or "olden" in text:
        sys.exit(f"{level}: not a level with a fixed graph, rows of 16 and the default costs")
    cells = [(row, column) for row in range(ROWS) for column in range(COLUMNS)]
    walls = [(row, column) for row, column in cells if rows[row][column] in "123"]
    nodes = [(row, column) for row, column in cells if rows[row][column] == "M"] + walls

    model = cp_model.CpModel()
    arcs, costs = [], []
    for source, cell in enumerate(nodes):
        reach = distances(rows, cell) | {nodes[0]: 0}
        for target, other in enumerate(nodes):
            if source != target and other in reach:
                arcs.append((source, target, model.new_bool_var(f"{source}-{target}")))
                costs.append(reach[other])
    model.add_circuit(arcs)
    model.minimize(cp_model.LinearExpr.weighted_sum([used for _, _, used in arcs], costs))

    solver = cp_model.CpSolver()
    solver.parameters.num_workers = 1
    solver.parameters.max_time_in_seconds = seconds
    status = solver.solve(model)
    swinging = SWING * sum(int(rows[row][column]) for row, column in walls)
    has_route = status in (cp_model.OPTIMAL, cp_model.FEASIBLE)
    frames = round(solver.objective_value) + swinging if has_route else None
    return Answer(len(walls), frames, status in (cp_model.OPTIMAL, cp_model.INFEASIBLE), solver.wall_time)
