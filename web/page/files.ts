// Files from the user, and for him.

import type { NamedFile } from "../generated/wreck.js";
import { byId, make } from "./dom.js";

/** That of a movie, the largest of the library's limits. */
const MOST_MEGABYTES = 64;

export function textFile(name: string, text: string): NamedFile {
  return { name, contents: new TextEncoder().encode(text) };
}

export async function read(file: File): Promise<NamedFile> {
  if (file.size > MOST_MEGABYTES * 2 ** 20) {
    throw new Error(`${file.name}: larger than the ${MOST_MEGABYTES} MB limit for a file on this page`);
  }
  const bytes = await file.arrayBuffer().catch(() => {
    throw new Error(`${file.name}: cannot read it; it may be a folder, or have been moved`);
  });
  return { name: file.name, contents: new Uint8Array(bytes) };
}

export function save({ name, contents }: NamedFile): void {
  const href = URL.createObjectURL(new Blob([contents], { type: "application/octet-stream" }));
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export function onChosen(id: string, take: (files: File[]) => void): void {
  const input = byId(id, HTMLInputElement);
  input.addEventListener("change", () => {
    const files = [...(input.files ?? [])];
    // The same file may be chosen again, once it is mended.
    input.value = "";
    if (files.length > 0) take(files);
  });
}
