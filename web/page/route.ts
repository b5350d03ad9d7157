// The route on the board, its time and its proof.

import type { Routing, Sketch } from "../generated/wreck.js";
import { byId, drawing, facts, make } from "./dom.js";

const board = byId("board", HTMLElement);
const score = byId("score", HTMLElement);
const details = byId("route-details", HTMLElement);

/** The markup of each shape on the board. */
let shapes: string[] = [];

/** Only the shapes that differ are replaced, since laying out a whole board would hold up a stroke. */
function draw(svg: string): void {
  const next = drawing(svg);
  const [old, fresh] = [board.querySelector("svg"), [...(next.querySelector("svg")?.children ?? [])]];
  const [before, kept] = [shapes, [...(old?.children ?? [])]];
  shapes = fresh.map((shape) => shape.outerHTML);
  if (!old) {
    board.append(next);
    return;
  }
  let passed = 0;
  for (const [index, shape] of fresh.entries()) {
    const same = before.indexOf(shapes[index] ?? "", passed);
    if (same < 0) old.insertBefore(shape, kept[passed] ?? null);
    else {
      for (const gone of kept.slice(passed, same)) gone.remove();
      passed = same + 1;
    }
  }
  for (const gone of kept.slice(passed)) gone.remove();
}

/** The last score stays, dimmed, until the new one is known. */
export function showUnrouted(level: Sketch): void {
  draw(level.svg);
  score.ariaBusy = details.ariaBusy = "true";
}

export function showNoRoute(): void {
  score.replaceChildren(make("p", {}, "There is no route to show."));
  details.replaceChildren();
  score.ariaBusy = details.ariaBusy = "false";
}

export function showRoute({ svg, legend, verdict, proof, frames, greedy, facts: pairs }: Routing): void {
  draw(svg);
  const time = frames === undefined ? "No route" : `${frames} frames`;
  const rival = greedy && frames !== undefined ? `${greedy[0]} takes ${greedy[1]}.` : "";
  score.replaceChildren(
    make(
      "p",
      { className: "time" },
      make("b", {}, time),
      " ",
      make("span", { className: `verdict ${verdict}` }, verdict),
    ),
    make(
      "p",
      {},
      make("span", { className: "proof" }, `${proof.charAt(0).toUpperCase()}${proof.slice(1)}.`),
      " ",
      rival,
    ),
  );
  const marks = legend.map(([label, sample]) => make("li", {}, drawing(sample), label));
  details.replaceChildren(make("ul", { className: "legend" }, ...marks), facts(pairs));
  score.ariaBusy = details.ariaBusy = "false";
}
