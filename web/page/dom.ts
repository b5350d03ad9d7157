// Finding and making elements. Strings become text, and never markup.

import type { Choice } from "../generated/wreck.js";

export function byId<Kind extends Element>(id: string, kind: new () => Kind): Kind {
  const element = document.getElementById(id);
  if (!(element instanceof kind)) throw new Error(`the page has no ${kind.name} #${id}`);
  return element;
}

export function make<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]> = {},
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/** One of the library's drawings, which hold no text of the user's. */
export function drawing(svg: string): HTMLElement {
  return make("span", { className: "drawing", ariaHidden: "true", innerHTML: svg });
}

export function onClick(id: string, action: () => void): HTMLButtonElement {
  const button = byId(id, HTMLButtonElement);
  button.addEventListener("click", action);
  return button;
}

export function facts(pairs: [string, string][]): HTMLElement {
  return make(
    "dl",
    { className: "facts" },
    ...pairs.flatMap(([label, text]) => [make("dt", {}, label), make("dd", {}, text)]),
  );
}

export function selectOf(id: string, choices: Choice[]): HTMLSelectElement {
  const select = byId(id, HTMLSelectElement);
  select.append(...choices.map(({ word, label, help }) => make("option", { value: word, title: help }, label)));
  return select;
}

/** A box for each trick, ticked while it is allowed. */
export function trickBoxes(id: string): { forbidden(): string[]; forbid(words: string[]): void } {
  const boxes = CATALOGUE.tricks.map(({ word, label, help }) => {
    const box = make("input", { type: "checkbox", value: word, checked: true });
    byId(id, HTMLFieldSetElement).append(make("label", { className: "chip", title: help }, box, label));
    return box;
  });
  return {
    forbidden: () => boxes.filter((box) => !box.checked).map((box) => box.value),
    forbid(words) {
      for (const box of boxes) box.checked = !words.includes(box.value);
    },
  };
}

/** Whether the keys of this event belong to a field that is being typed in. */
export function isTyped({ target }: Event): boolean {
  return target instanceof Element && target.matches("textarea, [type=text], [type=number]");
}

/** A frame's callback runs just before it is painted. */
export function afterPaint(): Promise<void> {
  return new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
