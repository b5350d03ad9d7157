// The player's buttons, from the keyboard, a gamepad or the pad on the page.

import { byId, isTyped } from "./dom.js";

/** As the console reads them. */
export const BUTTONS = { a: 0x01, b: 0x02, up: 0x10, down: 0x20, left: 0x40, right: 0x80 } as const;
const { a, b, up, down, left, right } = BUTTONS;

/** By the keys' places, whatever the layout. */
const KEYS = new Map<string, number>([
  ["ArrowUp", up],
  ["ArrowDown", down],
  ["ArrowLeft", left],
  ["ArrowRight", right],
  ["KeyW", up],
  ["KeyS", down],
  ["KeyA", left],
  ["KeyD", right],
  ["Space", a],
  ["KeyX", a],
  ["KeyZ", b],
]);
/** By the numbers of the standard gamepad. */
const GAMEPAD_BUTTONS = new Map<number, number>([
  [0, a],
  [1, a],
  [2, b],
  [3, b],
  [12, up],
  [13, down],
  [14, left],
  [15, right],
]);
const STICK_TILT = 0.5;

function onGamepads(): number {
  let held = 0;
  // A host that is not on HTTPS may have none.
  for (const gamepad of navigator.getGamepads?.() ?? []) {
    for (const [index, button] of GAMEPAD_BUTTONS) if (gamepad?.buttons[index]?.pressed) held |= button;
    const [x = 0, y = 0] = gamepad?.axes ?? [];
    if (Math.abs(x) > STICK_TILT) held |= x < 0 ? left : right;
    if (Math.abs(y) > STICK_TILT) held |= y < 0 ? up : down;
  }
  return held;
}

/** Listens until `signal` says so. The result gives the buttons for the next frame. */
export function listenToPad(signal: AbortSignal): () => number {
  const held = new Map<string | number, number>();
  // A tap between two frames still counts for one.
  let tapped = 0;
  const press = (source: string | number, button: number): void => {
    held.set(source, button);
    tapped |= button;
  };
  const onKey = (event: KeyboardEvent): void => {
    const button = KEYS.get(event.code);
    if (!button || isTyped(event) || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    event.stopPropagation();
    press(event.code, button);
  };
  const onTouch = ({ pointerId, buttons, clientX, clientY }: PointerEvent): void => {
    const name = buttons ? document.elementFromPoint(clientX, clientY)?.getAttribute("data-button") : undefined;
    press(pointerId, Object.entries(BUTTONS).find(([known]) => known === name)?.[1] ?? 0);
  };
  addEventListener("keydown", onKey, { signal, capture: true });
  addEventListener("keyup", ({ code }) => held.delete(code), { signal });
  addEventListener("blur", () => held.clear(), { signal });
  const pad = byId("touch-pad", HTMLElement);
  for (const kind of ["pointerdown", "pointermove"] as const) pad.addEventListener(kind, onTouch, { signal });
  for (const kind of ["pointerup", "pointerleave"] as const) {
    pad.addEventListener(kind, ({ pointerId }) => held.delete(pointerId), { signal });
  }
  pad.addEventListener("contextmenu", (event) => event.preventDefault(), { signal });
  return () => {
    const buttons = [...held.values()].reduce((all, button) => all | button, tapped | onGamepads());
    tapped = 0;
    return buttons;
  };
}
