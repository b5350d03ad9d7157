// Painting on the board, with a pointer or with keys.

import type { Brush } from "../generated/wreck.js";
import { byId, drawing, make, messageOf } from "./dom.js";
import type { PuzzleHistory } from "./history.js";

const MOVES: Record<string, [number, number]> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
};
const GAP = ".";
const FIRST_BRUSH = "1";
/** The key of the prize bomb, which has no mark. */
const PRIZE_KEY = "*";
/** A fast stroke is painted at points this many pixels apart. */
const STROKE_STEP = 6;

const grid = byId("cells", HTMLElement);
const hint = byId("editor-hint", HTMLElement);

interface Cell {
  row: number;
  column: number;
  element: HTMLElement;
}

function keyOf(brush: Brush): string {
  return brush.mark ?? PRIZE_KEY;
}

function layOutBrushes(): { brush: Brush; input: HTMLInputElement }[] {
  return CATALOGUE.brushes.map((brush) => {
    const [value, checked] = [keyOf(brush), brush.mark === FIRST_BRUSH];
    const input = make("input", { type: "radio", name: "brush", value, checked, ariaLabel: brush.name });
    input.addEventListener("change", () => hint.replaceChildren(`Brush: ${brush.name}`));
    const label = make(
      "label",
      { title: brush.name },
      input,
      drawing(brush.svg),
      make("kbd", { ariaHidden: "true" }, value),
    );
    byId("brushes", HTMLElement).append(label);
    return { brush, input };
  });
}

function layOutCells(): Cell[] {
  grid.role = "grid";
  return CATALOGUE.places.flatMap((places, row) => {
    const cells = places.map((shares, column) => {
      const [left, top, width, height] = shares.map((share) => `${100 * share}%`);
      const element = make("td", { role: "gridcell", tabIndex: -1 });
      Object.assign(element.style, { left, top, width, height });
      return { row, column, element };
    });
    grid.append(make("tr", { role: "row" }, ...cells.map(({ element }) => element)));
    return cells;
  });
}

export function startEditor(puzzles: PuzzleHistory): void {
  const [brushes, cells] = [layOutBrushes(), layOutCells()];
  const chosenMark = (): string | undefined => brushes.find(({ input }) => input.checked)?.brush.mark;
  const cellOf = (element: EventTarget | null): Cell | undefined => cells.find((cell) => cell.element === element);
  const enter = (cell: Cell | undefined): void => {
    for (const { element } of cells) element.tabIndex = element === cell?.element ? 0 : -1;
  };
  const paint = ({ row, column }: Cell, mark: string | undefined): void => {
    try {
      puzzles.edit({ kind: "paint", row, column, mark });
      hint.textContent = "";
    } catch (error) {
      hint.textContent = `Not there: ${messageOf(error)}.`;
    }
  };

  let stroke: { x: number; y: number; mark: string | undefined; last?: Cell | undefined } | undefined;
  const strokeTo = ({ clientX, clientY }: PointerEvent): void => {
    if (!stroke) return;
    const [across, down] = [clientX - stroke.x, clientY - stroke.y];
    const steps = Math.ceil(Math.hypot(across, down) / STROKE_STEP) || 1;
    for (let step = 1; step <= steps; step++) {
      const cell = cellOf(
        document.elementFromPoint(stroke.x + (across * step) / steps, stroke.y + (down * step) / steps),
      );
      if (cell && cell !== stroke.last) paint(cell, stroke.mark);
      stroke.last = cell;
    }
    Object.assign(stroke, { x: clientX, y: clientY });
  };
  grid.addEventListener("pointerdown", (event) => {
    if (!event.isPrimary || event.button === 1) return;
    stroke = { x: event.clientX, y: event.clientY, mark: event.button === 2 ? GAP : chosenMark() };
    grid.setPointerCapture(event.pointerId);
    puzzles.beginStroke();
    strokeTo(event);
  });
  grid.addEventListener("pointermove", (event) => event.isPrimary && strokeTo(event));
  grid.addEventListener("lostpointercapture", () => {
    stroke = undefined;
    puzzles.endStroke();
  });
  grid.addEventListener("contextmenu", (event) => event.preventDefault());

  grid.addEventListener("focusin", ({ target }) => enter(cellOf(target)));
  grid.addEventListener("keydown", (event) => {
    const [cell, move] = [cellOf(event.target), MOVES[event.key]];
    if (!cell || event.ctrlKey || event.metaKey || event.altKey) return;
    const typed = brushes.find(({ brush }) => keyOf(brush).toLowerCase() === event.key.toLowerCase());
    if (typed) typed.input.checked = true;
    if (move)
      cells.find(({ row, column }) => row === cell.row + move[0] && column === cell.column + move[1])?.element.focus();
    else if (typed || event.key === " " || event.key === "Enter") paint(cell, chosenMark());
    else if (event.key === "Delete" || event.key === "Backspace") paint(cell, GAP);
    else return;
    event.preventDefault();
  });

  enter(cells[puzzles.now.level.marks.indexOf("M")]);
  puzzles.follow(() => {
    cells.forEach(({ row, column, element }, index) => {
      const name = CATALOGUE.brushes.find(({ mark }) => mark === puzzles.now.level.marks[index])?.name ?? "floor";
      const label = `row ${row}, column ${column}: ${name}`;
      if (element.ariaLabel !== label) element.ariaLabel = label;
    });
  });
}
