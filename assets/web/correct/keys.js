// The keys of the Correct page: which presses are its own, what each does, and the line that says so.

import { html } from "../shared/dom.js";
/** @import { Desk } from "./desk.js" */

const KEYS = {
  deciding: { Y: "accept", N: "reject", "↑ ↓": "move", U: "undo", S: "select in the text", A: "type a phrase", Enter: "next document" },
  selecting: { "← → ↑ ↓": "move", "Shift ← →": "select more", Enter: "add the phrase", Esc: "back to the list" },
};

/** @param {boolean} selecting Whether words of the text are selected. */
export function keyHints(selecting) {
  return Object.entries(selecting ? KEYS.selecting : KEYS.deciding).map(([key, does]) => html("span", {}, html("kbd", {}, key), ` ${does}`));
}

/**
 * Takes all keys while the focus is on the desk or nowhere, and letters wherever they would do nothing else.
 * @param {Desk} desk
 */
export function listen(desk) {
  const gone = new AbortController();
  const { signal } = gone;
  /** @param {KeyboardEvent} event */
  const pressed = (event) => {
    if (!desk.root.isConnected) return gone.abort();
    const [target, ...around] = event.composedPath();
    const inside = target === desk.root || around.includes(desk.root);
    const spare = /^[a-z]$/i.test(event.key) && !isTyping(target);
    if (!(inside || spare || target === document.body) || event.altKey || event.isComposing) return;
    if (target instanceof HTMLButtonElement && event.key === "Enter") return;
    if (target === desk.box && event.key !== "Escape") return;
    const action = actionOf(desk, event);
    if (!action) return;
    event.preventDefault();
    if (!inside) desk.root.focus({ preventScroll: true });
    if (!event.repeat || event.key.startsWith("Arrow")) action();
  };
  document.addEventListener("keydown", pressed, { signal });
  window.addEventListener("beforeunload", (event) => desk.root.isConnected && desk.choices.pending.length > 0 && event.preventDefault(), { signal });
}

/**
 * @param {Desk} desk
 * @param {KeyboardEvent} event
 * @returns {(() => void) | undefined}
 */
function actionOf(desk, { key, shiftKey, ctrlKey, metaKey }) {
  if (ctrlKey || metaKey) return key === "z" ? () => desk.undo() : undefined;
  if (key === "Escape") return () => desk.leaveText();
  if (desk.words.selection && key.startsWith("Arrow")) return () => desk.words.move(key, shiftKey);
  if (desk.words.selection && key === "Enter") return () => desk.add();
  /** @type {Record<string, () => void>} */
  const actions = {
    y: () => desk.decide("accepted", 1),
    n: () => desk.decide("rejected", 1),
    arrowdown: () => desk.point(desk.current + 1),
    arrowup: () => desk.point(desk.current - 1),
    pagedown: () => desk.words.body.scrollBy(0, 0.8 * desk.words.body.clientHeight),
    pageup: () => desk.words.body.scrollBy(0, -0.8 * desk.words.body.clientHeight),
    u: () => desk.undo(),
    backspace: () => desk.undo(),
    s: () => desk.words.select(desk.rows[desk.current]?.spans[0]?.[0] ?? 0, false),
    a: () => desk.box.focus(),
    enter: () => desk.open(shiftKey ? desk.sheet.previous : desk.sheet.next),
  };
  return actions[key.toLowerCase()];
}

/** @param {EventTarget | null} target Whether letters belong to it, or to the dialog or menu around it. */
export function isTyping(target) {
  const fields = "input:not([type=checkbox], [type=range]), textarea, [role=dialog], [role=menu], [role=listbox]";
  return target instanceof Element && target.closest(fields) !== null;
}
