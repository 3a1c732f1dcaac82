// What the table and the reading view both show of a document.

import { html } from "../shared/dom.js";

/** @typedef {{place: number, name: string, colour: string}} Topic */

/**
 * A topic's dot and name, as a button that lists its documents.
 * @param {Topic} topic
 * @param {(place: number) => void} open
 */
export function topicButton({ place, name, colour }, open) {
  return html(
    "button",
    { class: "topic", style: `--tint: ${colour}`, title: `List the documents of topic ${name}`, onclick: () => open(place) },
    html("span", { dir: "auto" }, name),
  );
}

/**
 * Focuses `element` if the focus was lost with what the page showed before. True if it did.
 * @param {HTMLElement | null} element
 */
export function takeLostFocus(element) {
  const active = document.activeElement;
  const isLost = !active || active === document.body || active.closest("[data-stale=true]") !== null;
  if (isLost) element?.focus({ preventScroll: true });
  return isLost;
}
