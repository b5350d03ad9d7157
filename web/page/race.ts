// The race's controls: play, scrub, step and slow down.

import { byId, onClick } from "./dom.js";
import type { Lane } from "./lane.js";
import { eachPicture, showShots } from "./screens.js";

const slider = byId("race-clock", HTMLInputElement);
const speed = byId("race-speed", HTMLSelectElement);
const readout = byId("race-readout", HTMLOutputElement);

export class RaceControls {
  readonly #lane: Lane;
  readonly #onError: (error: unknown) => void;
  readonly #toggle = onClick("race-play", () =>
    this.#seek(this.#clock >= this.#last ? 0 : this.#clock, !this.#isPlaying),
  );
  #clock = 0;
  #last = 0;
  #isPlaying = false;
  #isShown = false;
  #isRunning = false;

  constructor(lane: Lane, onError: (error: unknown) => void) {
    this.#lane = lane;
    this.#onError = onError;
    slider.addEventListener("input", () => this.#seek(slider.valueAsNumber, false));
    onClick("race-back", () => this.#seek(Math.floor(this.#clock) - 1, false));
    onClick("race-on", () => this.#seek(Math.floor(this.#clock) + 1, false));
  }

  /** From its start. `last` is the slower runner's time. */
  show(last: number, isPlaying: boolean): void {
    this.#last = last;
    slider.max = String(last);
    this.#isShown = true;
    this.#seek(0, isPlaying);
  }

  hide(): void {
    this.#isShown = false;
  }

  #seek(clock: number, isPlaying: boolean): void {
    this.#move(clock, isPlaying);
    if (this.#isRunning) return;
    this.#isRunning = true;
    eachPicture((frames) => this.#step(frames)).catch((error) => {
      this.#isRunning = false;
      this.#onError(error);
    });
  }

  #move(clock: number, isPlaying: boolean): void {
    this.#clock = Math.max(0, Math.min(clock, this.#last));
    this.#isPlaying = isPlaying && this.#clock < this.#last;
    this.#toggle.textContent = this.#isPlaying ? "Pause" : "Play";
    slider.valueAsNumber = Math.floor(this.#clock);
  }

  /** Goes on while it plays, and until the emulators have come as far as the slider. */
  async #step(frames: number): Promise<boolean> {
    if (this.#isPlaying) this.#move(this.#clock + frames * Number(speed.value), true);
    const wanted = Math.floor(this.#clock);
    const { shots, reached = Infinity } = this.#isShown ? await this.#lane.call("shots", wanted) : { shots: [] };
    if (this.#isShown) {
      showShots(shots);
      readout.value = `frame ${Math.min(wanted, reached)} of ${this.#last}`;
    }
    // A slow machine plays slowly, and skips nothing.
    if (this.#isPlaying && reached < wanted && wanted - reached <= frames + 1) this.#move(reached, true);
    this.#isRunning = this.#isShown && (this.#isPlaying || reached < wanted || wanted !== Math.floor(this.#clock));
    return this.#isRunning;
  }
}
