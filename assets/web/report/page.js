// The HTML report: the app's live view, a list of documents to choose from, and the corpus's concepts.

import { conceptMap } from "../concepts/map.js";
import { trendCards } from "../concepts/trend_cards.js";
import { liveView } from "../salience/live.js";
import { fill, found, html } from "../shared/dom.js";
/** @import { Scene } from "../concepts/scene.js" */
/** @import { TrendCharts } from "../concepts/trend_cards.js" */
/** @import { Sweep } from "../salience/sweep.js" */

/**
 * @typedef {object} Report
 * @property {number} alpha
 * @property {number} opening The document that is shown first.
 * @property {{label: string, colour: string}[]} methods The first leads the page.
 * @property {{name: string, sweep: Sweep, lists: string[][]}[]} documents With a list of phrases for each method.
 * @property {{scene: Scene, trends: TrendCharts | null, note: string} | null} concepts
 */

/** @type {Report} */
const report = JSON.parse(found("#data").textContent);
const picker = /** @type {HTMLSelectElement} */ (found("select"));
let { alpha } = report;

function openDocument() {
  const { sweep, lists } = report.documents[picker.selectedIndex];
  const live = liveView(sweep, alpha, { onRelease: (released) => (alpha = released) });
  const [leading, ...others] = lists.map((phrases) => phrases.map((phrase) => html("li", {}, phrase)));
  const columns = report.methods.slice(1).map(({ label, colour }, i) =>
    html("section", { style: `--tint: ${colour}` }, html("h3", {}, label), html("ol", {}, others[i])),
  );
  fill(found(".leading"), leading);
  fill(found(".salience"), live.element);
  fill(found(".others"), columns);
}

fill(picker, report.documents.map(({ name }) => html("option", {}, name)));
picker.selectedIndex = report.opening;
picker.addEventListener("change", openDocument);
openDocument();

if (report.concepts?.scene.nodes.length) {
  const { scene, trends, note } = report.concepts;
  fill(
    found(".corpus"),
    html("h2", {}, "The concepts of the whole corpus"),
    conceptMap(scene, {}),
    trends && [html("h2", {}, "Rising and falling"), html("p", { class: "note" }, `${trends.reading} ${note}`), ...trendCards(trends)],
  );
}
