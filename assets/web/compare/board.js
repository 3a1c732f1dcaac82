// Where several rankings of a text differ and why, the rankings, and the text.

import { html } from "../shared/dom.js";
import { linkByPointing, passageView } from "../shared/passage.js";
/** @import { Passage } from "../shared/passage.js" */

/**
 * @typedef {{name: string, label: string, detail: string, title: string, colour: string, list: number[]}} Column
 * @typedef {{text: string, ranks: (number | null)[], columns: number[], gold: string | null, absent: boolean}} Phrase With the gold phrase that it meets.
 *   It has a rank for each column; `columns` are those that list it.
 * @typedef {keyof typeof SIGNS} Kind
 */

/**
 * @typedef {object} Board
 * @property {Passage} passage Its ids, like those in a column's list, are places in `phrases`.
 * @property {Column[]} columns
 * @property {Phrase[]} phrases
 * @property {[phrase: string, found: boolean][]} gold
 * @property {string} goldName
 * @property {boolean} uniqueOnly
 * @property {{phrase: number, high: number, low: number, gist: string, figures: string}[]} differences Between the columns `high` and `low`.
 */

const SIGNS = { unique: "◆", some: "○", all: "=" };

/**
 * @param {Board} data
 * @param {(phrase: string, column: number) => void} onPick Gets the column that the phrase was clicked in.
 */
export function boardView(data, onPick) {
  const { columns, phrases } = data;
  /** @type {(phrase: Phrase) => Kind} */
  const kind = ({ columns: listing }) => (listing.length === columns.length ? "all" : listing.length === 1 ? "unique" : "some");
  /** @param {Phrase} phrase */
  const shown = (phrase) => !data.uniqueOnly || kind(phrase) === "unique";
  /** @param {Phrase} phrase */
  const ranks = (phrase) => columns.map((column, i) => `${column.name}: ${phrase.ranks[i] ?? "not ranked"}`).join("\n");
  /** @param {Kind} name */
  const sign = (name) => html("span", { class: `sign ${name}`, "aria-hidden": "true" }, SIGNS[name]);
  const tick = () => html("span", { class: "gold", role: "img", "aria-label": "matches a keyword" }, "✓");
  /** @param {Column} column */
  const tag = (column) => (columns.some((other) => other !== column && other.label === column.label) ? column.name : column.label);
  const words = { unique: "in one column only", some: "in some", all: "in all" };

  const text = passageView(data.passage, (id) => onPick(phrases[id].text, phrases[id].columns[0]));
  text.mark((id) => {
    const phrase = phrases[id];
    const owner = kind(phrase) === "unique" && columns[phrase.columns[0]];
    return { class: kind(phrase), title: ranks(phrase), "data-owner": owner && tag(owner), style: owner && `--tint: ${owner.colour}` };
  });

  /** @type {(id: number, place: number) => HTMLElement} */
  const entry = (id, place) => {
    const phrase = phrases[id];
    const title = `${phrase.text}, ${words[kind(phrase)]}\n${ranks(phrase)}`;
    return html(
      "li",
      { class: kind(phrase) },
      html(
        "button",
        { "data-id": id, title, onclick: () => onPick(phrase.text, place) },
        html("b", {}, String(phrase.ranks[place])),
        sign(kind(phrase)),
        html("span", { class: "phrase", dir: "auto" }, phrase.text, phrase.absent && html("small", {}, "not in the text")),
        phrase.gold !== null && tick(),
      ),
    );
  };

  /** @type {(column: Column, place: number) => HTMLElement} */
  const list = (column, place) => {
    const ids = column.list.filter((id) => shown(phrases[id]));
    const listed = column.list.map((id) => phrases[id]);
    const totals = [`${listed.filter((phrase) => kind(phrase) === "unique").length} unique`];
    // A long form and its acronym meet one gold phrase.
    const met = new Set(listed.map((phrase) => phrase.gold).filter((key) => key !== null));
    if (data.gold.length > 0) totals.push(`${met.size} of ${data.gold.length} keywords`);
    return html(
      "section",
      { class: "column", style: `--tint: ${column.colour}`, "aria-label": column.name },
      html("header", {}, html("strong", {}, column.label), " ", html("span", {}, column.detail), html("small", { title: column.title }, column.title)),
      ids.length > 0
        ? html("ol", {}, ids.map((id) => entry(id, place)))
        : html("p", { class: "note" }, column.list.length > 0 ? "Nothing that the others lack." : "No phrases."),
      html("footer", {}, totals.join(" · ")),
    );
  };

  /** @param {Board["differences"][0]} difference */
  const card = ({ phrase: id, high, low, gist, figures }) => {
    const phrase = phrases[id];
    /** @param {number} place */
    const standing = (place) =>
      html(
        "button",
        { class: "standing", style: `--tint: ${columns[place].colour}`, title: `Why this phrase, for ${columns[place].name}?`, onclick: () => onPick(phrase.text, place) },
        `${tag(columns[place])} `,
        html("b", {}, phrase.ranks[place] ? `no. ${phrase.ranks[place]}` : "none"),
      );
    return html(
      "article",
      { "data-id": id },
      html("header", {}, html("strong", { dir: "auto" }, phrase.text), html("span", {}, standing(high), standing(low))),
      html("p", {}, gist),
      figures !== "" && html("details", {}, html("summary", {}, "In figures"), figures),
    );
  };

  /** @type {Kind[]} */
  const kinds = columns.length > 2 ? ["unique", "some", "all"] : ["unique", "all"];
  /** @param {Board["gold"][0]} entry */
  const gold = ([phrase, found]) =>
    html("button", { class: found && "found", onclick: () => onPick(phrase, 0) }, phrase, found && tick());
  const element = html(
    "div",
    { class: `board${phrases.some((phrase) => kind(phrase) !== "all") ? " differing" : ""}` },
    data.differences.length > 0 && html("section", { class: "differences", "aria-label": "Where they differ most, and why" }, data.differences.map(card)),
    html(
      "p",
      { class: "legend" },
      kinds.map((name) => html("span", {}, sign(name), ` ${words[name]}`)),
      data.gold.length > 0 && html("span", {}, tick(), " matches a keyword"),
    ),
    html("div", { class: "columns", style: `--columns: ${columns.length}` }, columns.map(list)),
    data.gold.length > 0 && html("p", { class: "gold-list" }, html("strong", {}, data.goldName), data.gold.map(gold)),
    text.element,
  );
  linkByPointing(element);
  return element;
}
