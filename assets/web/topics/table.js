// The topics as a table. Python opens the documents of the topic, concept or title that is clicked.

import { topicButton } from "../documents/parts.js";
import { component, whenChanged } from "../shared/component.js";
import { fill, html } from "../shared/dom.js";
import { roving } from "../shared/roving.js";
/** @import { Topic } from "../documents/parts.js" */

/** @typedef {{topic: Topic, documents: string, trend: string, concepts: string[], keys: [id: string, cited: string][]}} Row */

export default component("topic-table", (root, python) => {
  /** @type {(label: string, title: string, clicked: object) => HTMLElement} */
  const link = (label, title, clicked) => html("button", { class: "link", dir: "auto", title, onclick: () => python.send("clicked", clicked) }, label);

  /** @param {Row} row */
  const line = ({ topic, documents, trend, concepts, keys }) =>
    html(
      "tr",
      {},
      html("td", {}, topicButton(topic, (place) => python.send("clicked", { topic: place })), html("small", {}, documents), trend !== "" && html("small", {}, trend)),
      html("td", { class: "concepts" }, concepts.map((concept) => link(concept, "List the documents that mention it", { concept }))),
      html("td", { class: "keys" }, keys.map(([id, cited]) => link(cited, "Read this document", { document: id }))),
    );

  return whenChanged((/** @type {Row[]} */ rows) => {
    const heads = ["Topic", "Concepts", "Key documents"].map((head) => html("th", { scope: "col" }, head));
    fill(root, html("table", { "aria-label": "Topics" }, html("thead", {}, html("tr", {}, heads)), roving(html("tbody", {}, rows.map(line)))));
  });
});
