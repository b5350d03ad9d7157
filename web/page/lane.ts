// A worker that can be called, and stopped.
//
// A page on a disk or a plain host cannot share memory with a worker, so a busy one hears nothing. Stopping ends it, and
// the next call starts another.

import type { News } from "../generated/wreck.js";
import type { Answer, Calls, Question } from "../worker/calls.js";
import { compiled } from "./library.js";

const script = URL.createObjectURL(new Blob([WORKER_SCRIPT], { type: "text/javascript" }));

export class Stopped extends Error {}

export class Lane {
  onNews: (news: News) => void = () => {};
  #worker: Promise<Worker> | undefined;
  #waiting: { resolve(value: unknown): void; reject(error: Error): void }[] = [];

  get isBusy(): boolean {
    return this.#waiting.length > 0;
  }

  call<Name extends keyof Calls>(name: Name, ...args: Parameters<Calls[Name]>): Promise<ReturnType<Calls[Name]>> {
    void this.warmUp().then((worker) => worker.postMessage({ name, args } satisfies Question));
    return new Promise((resolve, reject) => this.#waiting.push({ resolve, reject }));
  }

  warmUp(): Promise<Worker> {
    this.#worker ??= this.#start();
    return this.#worker;
  }

  /** Calls that are under way fail with `cause`. The worker's memory is given back. */
  stop(cause: Error = new Stopped()): void {
    void this.#worker?.then((worker) => worker.terminate());
    this.#worker = undefined;
    for (const { reject } of this.#waiting.splice(0)) reject(cause);
  }

  #start(): Promise<Worker> {
    const worker = new Worker(script);
    const started = compiled.then((module) => {
      worker.postMessage(module satisfies Question);
      return worker;
    });
    worker.onmessage = ({ data }: MessageEvent<Answer>) => this.#worker === started && this.#hear(data);
    worker.onerror = ({ message }) => this.#worker === started && this.#crash(message);
    return started;
  }

  #hear(answer: Answer): void {
    if (answer.kind === "done") this.#waiting.shift()?.resolve(answer.value);
    else if (answer.kind !== "failed") this.onNews(answer);
    else if (answer.isCrash) this.#crash(answer.message);
    else this.#waiting.shift()?.reject(new Error(answer.message));
  }

  #crash(cause: string): void {
    const hint = "hint: the tab may be out of memory; if not, please report it with what the browser's console shows";
    this.stop(new Error(`the work broke off (${cause})\n${hint}`));
  }
}
