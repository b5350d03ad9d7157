// A worker. It is sent the compiled library, and then answers one call after another.

import { initSync, work } from "../generated/wreck.js";
import type { Answer, Calls, Question } from "./calls.js";
import * as screens from "./screens.js";

const calls: Calls = { work, ...screens };

function answer(name: keyof Calls, args: unknown[]): Answer {
  try {
    return { kind: "done", value: Reflect.apply(calls[name], undefined, args) };
  } catch (error) {
    // The library's own errors are plain ones. After any other, its memory cannot be trusted.
    const isCrash = !(error instanceof Error && error.name === "Error");
    return { kind: "failed", message: error instanceof Error ? error.message : String(error), isCrash };
  }
}

self.onmessage = ({ data }: MessageEvent<Question>): void => {
  if (data instanceof WebAssembly.Module) initSync({ module: data });
  else postMessage(answer(data.name, data.args));
};
