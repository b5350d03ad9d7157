// A job's result, laid out.

import type { Download, Outcome, Table } from "../generated/wreck.js";
import { facts, make } from "./dom.js";
import { save } from "./files.js";

export function outcomeView({ heading, isSuccess, facts: pairs, tables, downloads, page }: Outcome): HTMLElement[] {
  if (!heading) return [];
  return [
    make("h3", { className: isSuccess ? "good" : "bad" }, heading),
    facts(pairs),
    ...tables.filter(({ rows }) => rows.length > 1).map(tableView),
    make("ul", { className: "downloads" }, ...downloads.map(downloadView)),
    ...(page ? [folded("The whole report", tables.length > 0, reportView(heading, page))] : []),
  ];
}

function tableView({ caption, rows, isFolded }: Table): HTMLElement {
  const row = (cells: string[], index: number): HTMLElement =>
    make("tr", {}, ...cells.map((cell) => make(index === 0 ? "th" : "td", {}, cell)));
  return folded(caption, isFolded, make("table", {}, ...rows.map(row)));
}

function folded(caption: string, isFolded: boolean, contents: HTMLElement): HTMLElement {
  return make("details", { open: !isFolded }, make("summary", {}, caption), contents);
}

function downloadView({ file, note }: Download): HTMLElement {
  const button = make("button", { onclick: () => save(file) }, make("b", {}, file.name), make("small", {}, note));
  return make("li", {}, button);
}

/** A report needs no script, so it gets none. Without the base, its own links would lead to this page. */
function reportView(title: string, html: string): HTMLElement {
  const frame = make("iframe", { title });
  frame.sandbox.add("allow-downloads");
  frame.srcdoc = html.replace("<head>", '<head><base href="about:srcdoc">');
  return frame;
}
