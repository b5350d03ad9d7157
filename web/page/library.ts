// The library, which the page carries as gzipped WebAssembly in base64.

import init from "../generated/wreck.js";
import { byId } from "./dom.js";

function compile(): Promise<WebAssembly.Module> {
  const packed = atob(byId("library", HTMLScriptElement).text);
  const bytes = new Uint8Array(packed.length);
  for (let index = 0; index < bytes.length; index++) bytes[index] = packed.charCodeAt(index);
  const code = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  return WebAssembly.compileStreaming(new Response(code, { headers: { "Content-Type": "application/wasm" } }));
}

export const compiled: Promise<WebAssembly.Module> = Promise.resolve().then(compile);

/** The page's own instance only reads and edits levels. */
export async function start(): Promise<void> {
  await init({ module_or_path: compiled });
}
