// Small charts of the concepts that rise, fall or had a burst. The page and the HTML report both show them.

import { html, svg } from "../shared/dom.js";

/**
 * @typedef {{first: number, last: number, share: number}} Level A run of periods, and its share.
 * @typedef {{label: string, colour: string, said: string[], shares: number[], mentioning: number[], levels: Level[]}} TrendCard
 * @typedef {object} TrendCharts
 * @property {string[]} periods
 * @property {number[]} places Of the periods, in steps from the first.
 * @property {number[]} sizes
 * @property {number} fewest A period with fewer documents is drawn faint, and does not set the scale.
 * @property {string} reading How to read the charts.
 * @property {{title: string, cards: TrendCard[]}[]} sections
 */

const [WIDTH, HEIGHT] = [200, 52];

/**
 * @param {TrendCharts} charts
 * @param {(label: string) => void} [open]
 */
export function trendCards({ periods, places, sizes, fewest, sections }, open) {
  const step = WIDTH / (Math.max(...places) + 1);

  /** @param {TrendCard} card */
  function chart({ shares, mentioning, levels }) {
    const highest = Math.max(1e-9, ...shares.filter((_, i) => sizes[i] >= fewest), ...levels.map(({ share }) => share));
    /** @param {number} share */
    const y = (share) => HEIGHT - Math.min(share / highest, 1) * (HEIGHT - 2);
    const bars = shares.map((share, i) =>
      svg(
        "rect",
        { x: (places[i] + 0.08) * step, y: y(share), width: 0.84 * step, height: HEIGHT - y(share), class: sizes[i] < fewest ? "faint" : null },
        svg("title", {}, `${periods[i]}: ${mentioning[i]} of ${sizes[i]} documents`),
      ),
    );
    const lines = levels.map(({ first, last, share }) => svg("path", { d: `M${places[first] * step} ${y(share)}H${(places[last] + 1) * step}` }));
    return svg("svg", { viewBox: `0 0 ${WIDTH} ${HEIGHT + 1}`, preserveAspectRatio: "none", "aria-hidden": "true" }, bars, lines);
  }

  /** @param {TrendCard} card */
  const drawn = (card) =>
    html(
      open ? "button" : "div",
      { class: "trend", style: `--tint: ${card.colour}`, onclick: () => open?.(card.label) },
      html("b", { dir: "auto" }, card.label),
      html("span", { class: "said" }, card.said.map((part) => html("span", {}, part))),
      chart(card),
      html("small", {}, html("span", {}, periods[0]), html("span", {}, periods[periods.length - 1])),
    );

  return sections.map(({ title, cards }) =>
    html("section", { class: "trends" }, html("h3", {}, title), html("div", {}, cards.map(drawn))),
  );
}
