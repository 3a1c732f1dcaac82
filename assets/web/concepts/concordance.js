// A phrase in its contexts, aligned on the phrase. A click on it, or on its document, goes to Python.

import { component, whenChanged } from "../shared/component.js";
import { direction, fill, html } from "../shared/dom.js";
import { roving } from "../shared/roving.js";

/** @typedef {{number: number, name: string, before: string, found: string, after: string}} Line */

export default component("concordance", (root, python) => {
  /** @param {Line} line */
  const row = (line) =>
    html(
      "li",
      {},
      html("button", { class: "document", title: `Open ${line.name}`, onclick: () => python.send("opened", { number: line.number }) }, line.name),
      html("span", { class: "before" }, html("span", {}, line.before)),
      html(
        "span",
        { class: "after" },
        html("button", { title: "Why does it rank where it does here?", onclick: () => python.explain(line) }, html("mark", {}, line.found)),
        line.after,
      ),
    );
  /** @param {Line[]} lines */
  const list = (lines) => html("ol", { dir: direction(lines.map((line) => line.before + line.after).join("")) }, lines.map(row));
  return whenChanged((/** @type {Line[]} */ lines) => fill(root, roving(list(lines))));
});
