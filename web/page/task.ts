// One place on the page where a job runs: its progress, its Stop button, its notes, and then its result or its error.

import type { NamedFile, News, Outcome, Request } from "../generated/wreck.js";
import { byId, make, messageOf } from "./dom.js";
import { Lane, Stopped } from "./lane.js";
import { outcomeView } from "./outcome.js";
import { shelf, store } from "./shelf.js";

const TICK_MILLISECONDS = 250;

export interface Job {
  request: Request;
  rom?: NamedFile | undefined;
  onNews?(news: News): void;
  /** Whether its result is to take the place of the earlier one, as by default. */
  replaces?(outcome: Outcome): boolean;
  /** What to do after the user has stopped it, to keep the best so far. */
  onStop?(): void;
}

export class Task {
  readonly #lane = new Lane();
  readonly #root: HTMLElement;
  readonly #activity = make("b");
  readonly #bar = make("progress", { ariaLabel: "Progress" });
  readonly #elapsed = make("small");
  readonly #doing = make("span");
  readonly #stop = make("button", { className: "stop" }, "Stop");
  readonly #status = make(
    "div",
    { className: "status", hidden: true },
    this.#activity,
    this.#bar,
    this.#elapsed,
    this.#doing,
    this.#stop,
  );
  readonly #notes = make("div", { className: "notes", role: "status" });
  readonly #result = make("div", { className: "result", tabIndex: -1 });
  #ticker = 0;
  /** What it is doing, which may change faster than anyone reads. */
  #latest = "";

  constructor(id: string) {
    this.#root = byId(id, HTMLElement);
    this.#root.append(this.#status, this.#notes, this.#result);
  }

  get isBusy(): boolean {
    return this.#lane.isBusy;
  }

  /** An earlier result stays until this one takes its place. There is none if it fails or is stopped. */
  async run({ request, rom, onNews, replaces, onStop }: Job): Promise<Outcome | undefined> {
    this.#halt();
    this.#notes.replaceChildren();
    this.#show({ kind: "began", activity: "Starting" });
    this.#status.hidden = false;
    this.#startClock();
    this.#root.ariaBusy = "true";
    this.#lane.onNews = (news) => {
      this.#show(news);
      onNews?.(news);
    };
    this.#stop.onclick = () => {
      this.#halt();
      this.#note("note", "Stopped.");
      onStop?.();
    };
    try {
      const outcome = await this.#lane.call("work", request, shelf(rom));
      this.#halt();
      if (replaces?.(outcome) ?? true) this.#result.replaceChildren(...outcomeView(outcome));
      else this.#note("note", "Nothing faster was found, so these movies stay.");
      return outcome;
    } catch (error) {
      if (!(error instanceof Stopped)) {
        this.#halt();
        this.fail(error);
      }
      return undefined;
    }
  }

  /** Any work goes on. */
  fail(error: unknown): void {
    this.#notes.querySelector(".error")?.remove();
    this.#note("error", messageOf(error));
  }

  clear(): void {
    this.#halt();
    this.#notes.replaceChildren();
    this.dropResult();
  }

  dropResult(): void {
    this.#result.replaceChildren();
  }

  reveal(): void {
    this.#root.scrollIntoView({ block: "nearest" });
  }

  /** It shows that a long step with no progress of its own is still alive. */
  #startClock(): void {
    const began = performance.now();
    this.#elapsed.textContent = "";
    this.#ticker = setInterval(() => {
      const seconds = Math.round((performance.now() - began) / 1000);
      this.#elapsed.textContent = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
      this.#doing.textContent = this.#latest;
    }, TICK_MILLISECONDS);
  }

  #halt(): void {
    clearInterval(this.#ticker);
    // The keyboard keeps its place when the button goes.
    if (document.activeElement === this.#stop) this.#result.focus({ preventScroll: true });
    this.#lane.stop();
    this.#status.hidden = true;
    this.#root.ariaBusy = "false";
  }

  #show(news: News): void {
    if (news.kind === "began") {
      this.#activity.textContent = news.activity;
      this.#doing.textContent = "";
      this.#latest = "";
      // A bar with no value would be animated, and take time from the work.
      this.#bar.hidden = true;
    } else if (news.kind === "advanced") Object.assign(this.#bar, { hidden: false, value: news.share });
    else if (news.kind === "doing") this.#latest = news.text;
    else if (news.kind === "stored") store(news.file);
    else if (news.kind === "note" || news.kind === "warning") this.#note(news.kind, news.text);
  }

  #note(className: string, text: string): void {
    if ([...this.#notes.children].every((note) => note.textContent !== text))
      this.#notes.append(make("p", { className }, text));
  }
}
