// The two screens, each with its runner's name, standing and pad.

import type { Shot } from "../generated/wreck.js";
import { byId, make } from "./dom.js";
import { BUTTONS } from "./pad.js";

const [WIDTH, HEIGHT] = [256, 240];
const SHOWN_BUTTONS: [string, number][] = [
  ["←", BUTTONS.left],
  ["↑", BUTTONS.up],
  ["↓", BUTTONS.down],
  ["→", BUTTONS.right],
  ["A", BUTTONS.a | BUTTONS.b],
];

class Screen {
  readonly name = make("b");
  readonly #canvas = make("canvas", { width: WIDTH, height: HEIGHT, ariaHidden: "true" });
  readonly #standing = make("span", { className: "standing" });
  readonly #lights = SHOWN_BUTTONS.map(([label, bits]) => ({ bits, light: make("i", {}, label) }));
  readonly #pad = make("span", { className: "lights", ariaHidden: "true" }, ...this.#lights.map(({ light }) => light));
  readonly figure = make("figure", {}, this.name, this.#canvas, make("figcaption", {}, this.#standing, this.#pad));

  show({ pixels, buttons, clock, targetsLeft, isCleared }: Shot): void {
    this.#canvas.getContext("2d")?.putImageData(new ImageData(new Uint8ClampedArray(pixels.buffer), WIDTH), 0, 0);
    this.#standing.textContent = isCleared ? `cleared in ${clock}` : `${targetsLeft} left`;
    this.#standing.classList.toggle("good", isCleared);
    for (const { bits, light } of this.#lights) light.classList.toggle("held", (buttons & bits) !== 0);
  }
}

const screens = [new Screen(), new Screen()];
byId("screens", HTMLElement).append(...screens.map(({ figure }) => figure));

export function nameScreens(names: string[]): void {
  screens.forEach(({ figure, name }, index) => {
    figure.hidden = index >= names.length;
    name.textContent = names[index] ?? "";
  });
}

export function showShots(shots: Shot[]): void {
  for (const [index, shot] of shots.entries()) screens[index]?.show(shot);
}

/**
 * Calls `step` for each picture of the display, with the console's frames since the last, until it says false.
 * After a stall it goes on from where it was.
 */
export async function eachPicture(step: (frames: number) => Promise<boolean>): Promise<void> {
  const [FRAMES_A_SECOND, MOST_FRAMES] = [60, 6];
  let last: number | undefined;
  for (let goesOn = true; goesOn; ) {
    const now = await new Promise<number>((resolve) => requestAnimationFrame(resolve));
    const frames = Math.min(((now - (last ?? now)) * FRAMES_A_SECOND) / 1000, MOST_FRAMES);
    last = now;
    goesOn = await step(frames);
  }
}
