// A page of documents as a table. Python sorts them, and opens the document or the topic that is clicked.

import { component, whenChanged } from "../shared/component.js";
import { fill, focusAround, html } from "../shared/dom.js";
import { roving } from "../shared/roving.js";
import { takeLostFocus, topicButton } from "./parts.js";
/** @import { Topic } from "./parts.js" */

/**
 * @typedef {{name: "title" | "authors" | "year" | "citations" | "topic", label: string, order: "ascending" | "descending" | null}} Column
 * @typedef {{id: string, title: string, isTitled: boolean, authors: string, year: string, citations: string, topic: Topic | null, keyphrases: string[], suggested: [phrase: string, isAbsent: boolean][]}} Row
 * @typedef {{columns: Column[], rows: Row[], returnTo: string | null}} Table `returnTo` is the document that was just read.
 */

const ARROWS = { ascending: "↑", descending: "↓" };

export default component("documents", (root, python) => {
  /** @param {Column} column */
  const heading = ({ name, label, order }) =>
    html(
      "th",
      { scope: "col", class: `of-${name}`, "aria-sort": order },
      html("button", { "data-sort": name, title: `Sort by ${label}`, onclick: () => python.send("clicked", { sort: name }) }, label, html("span", { "aria-hidden": "true" }, order ? ARROWS[order] : "↕")),
    );

  /** @type {(row: Row, column: Column) => HTMLElement} */
  function cell(row, { name, label }) {
    if (name === "title") {
      const open = () => python.send("clicked", { document: row.id });
      return html(
        "td",
        { class: "of-title" },
        html("button", { class: row.isTitled ? "heading" : "heading untitled", dir: "auto", "data-document": row.id, onclick: open }, row.title),
        row.suggested.length > 0
          ? html("small", { dir: "auto" }, html("b", {}, "Suggested: "), row.suggested.map(([phrase, isAbsent]) => (isAbsent ? `${phrase} (not in the text)` : phrase)).join(" · "))
          : html("small", { dir: "auto" }, row.keyphrases.join(" · ")),
      );
    }
    if (name === "topic") return html("td", { class: "of-topic" }, row.topic && topicButton(row.topic, (topic) => python.send("clicked", { topic })));
    return html("td", { class: `of-${name}`, "data-label": label }, row[name] || null);
  }

  /** @param {Table} table */
  function draw({ columns, rows, returnTo }) {
    const focused = root.contains(focusAround(root)) ? focusAround(root) : null;
    const isFirst = !root.firstChild;
    const body = roving(html("tbody", {}, rows.map((row) => html("tr", {}, columns.map((column) => cell(row, column))))));
    fill(root, html("table", { "aria-label": "Documents" }, html("thead", {}, html("tr", {}, columns.map(heading))), body));
    const buttons = [...root.querySelectorAll("button")];
    const returned = buttons.find(({ dataset }) => dataset.document === returnTo) ?? null;
    if (focused) (buttons.find(({ dataset }) => dataset.sort && dataset.sort === focused.dataset.sort) ?? body.querySelector("button"))?.focus();
    else if (isFirst && returned && takeLostFocus(returned)) returned.scrollIntoView({ block: "nearest" });
    else if (root.getBoundingClientRect().top < 0) root.scrollIntoView({ block: "start" });
  }
  return whenChanged(draw, ({ columns, rows }) => JSON.stringify([columns, rows]));
});
