// One document to read: its record, its marked text, its topics and the documents like it.

import { component, whenChanged } from "../shared/component.js";
import { fill, focusAround, html } from "../shared/dom.js";
import { linkByPointing, passageView } from "../shared/passage.js";
import { roving } from "../shared/roving.js";
import { takeLostFocus, topicButton } from "./parts.js";
/** @import { Passage } from "../shared/passage.js" */
/** @import { Topic } from "./parts.js" */

/**
 * @typedef {object} Reading
 * @property {string} id
 * @property {Passage} passage
 * @property {string} authors
 * @property {string[]} facts The year, the journal and the like.
 * @property {{address: string, text: string} | null} link
 * @property {[name: string, value: string][]} columns
 * @property {string[]} keywords As they were imported.
 * @property {string[]} keyphrases
 * @property {string} colour Of the keyphrases' method.
 * @property {(Topic & {share: number})[]} topics
 * @property {{id: string, title: string, byline: string, shared: string[]}[]} similar
 */

/** @typedef {(clicked: object) => void} Send */

export default component("reader", (root, python) => {
  /** @type {Send} */
  const send = (clicked) => python.send("clicked", clicked);
  /** @type {string | undefined} */
  let shown;
  linkByPointing(root);
  return whenChanged((/** @type {Reading} */ reading) => {
    const hadFocus = root.contains(focusAround(root));
    const text = article(reading, send);
    root.style.setProperty("--tint", reading.colour);
    fill(root, text, html("div", { class: "beside" }, keyphrases(reading, send), topics(reading, send), similar(reading, send)));
    if (hadFocus) text.focus({ preventScroll: true });
    else takeLostFocus(text);
    if (shown !== reading.id) document.querySelector("[data-testid=stMain]")?.scrollTo(0, 0);
    shown = reading.id;
  });
});

/** @type {(reading: Reading, send: Send) => HTMLElement} */
function article({ id, passage, authors, facts, link, columns, keywords, keyphrases }, send) {
  const view = passageView(passage, (place) => send({ concept: keyphrases[place] }));
  view.mark((place) => ({ title: `List the documents that mention “${keyphrases[place]}”` }));
  const address = link && html("a", { href: link.address, target: "_blank", rel: "noopener noreferrer" }, link.text);
  const record = html(
    "div",
    { class: "record" },
    authors !== "" && html("p", { class: "authors", dir: "auto" }, authors),
    html("p", { class: "facts" }, facts.map((fact) => html("span", { dir: "auto" }, fact)), address),
  );
  const body = view.element.querySelector(".body");
  body?.removeAttribute("tabindex"); // It is whole here, and does not scroll.
  body?.before(record);
  return html(
    "article",
    { tabindex: -1, "aria-label": `Document ${id}` },
    view.element,
    keywords.length > 0 && html("p", { class: "keywords", dir: "auto" }, html("b", {}, "Keywords, as imported "), keywords.join("; ")),
    html(
      "details",
      {},
      html("summary", {}, "The whole record"),
      html("dl", {}, [["id", id], ...columns].flatMap(([name, value]) => [html("dt", {}, name), html("dd", { dir: "auto" }, value)])),
    ),
  );
}

/** @type {(title: string, list: HTMLElement, ...after: (HTMLElement | false)[]) => HTMLElement | false} */
function section(title, list, ...after) {
  return list.children.length > 0 && html("section", {}, html("h4", {}, title), roving(list), ...after);
}

/** @type {(reading: Reading, send: Send) => HTMLElement | false} */
function keyphrases(reading, send) {
  const chips = reading.keyphrases.map((concept, place) =>
    html("li", {}, html("button", { "data-id": place, dir: "auto", title: "List the documents that mention it", onclick: () => send({ concept }) }, concept)),
  );
  return section("Keyphrases", html("ul", { class: "chips" }, chips));
}

/** @type {(reading: Reading, send: Send) => HTMLElement | false} */
function topics(reading, send) {
  const rows = reading.topics.map((topic) =>
    html("li", {}, topicButton(topic, (place) => send({ topic: place })), html("span", {}, `${Math.round(100 * topic.share)}%`)),
  );
  return section("Topics", html("ul", { class: "shares" }, rows));
}

/** @type {(reading: Reading, send: Send) => HTMLElement | false} */
function similar(reading, send) {
  const rows = reading.similar.map(({ id, title, byline, shared }) =>
    html(
      "li",
      {},
      html("button", { class: "heading", dir: "auto", onclick: () => send({ document: id }) }, title),
      byline !== "" && html("small", {}, byline),
      shared.length > 0 && html("small", { dir: "auto" }, html("b", {}, "Both: "), shared.join(" · ")),
    ),
  );
  const more = html("button", { class: "more", onclick: () => send({ like: reading.id }) }, "List more like this one");
  return section("Similar documents", html("ol", { class: "similar" }, rows), more);
}
