// The word graph, drawn by the vis-network that pyvis bundles.

import { fill, html, svg } from "../shared/dom.js";
import { visNetwork } from "../shared/libraries.js";
import { PRINT, saveDrawing } from "../shared/print.js";
import { BOX, laidOut } from "./layout.js";
import { drawingOf, USUAL_TINT } from "./looks.js";
import { BORDER, drawingParts, labelWidth, roomIn } from "./picture.js";
import { printedGraph } from "./saving.js";
import { highestScores } from "./standing.js";
/**
 * @import { Theme } from "../shared/print.js"
 * @import { Scene, Select, Selection, Standing } from "./data.js"
 * @import { Layout, Point } from "./layout.js"
 * @import { Emphasis } from "./looks.js"
 */

const NETWORK_OPTIONS = {
  physics: false,
  autoResize: false,
  layout: { improvedLayout: false },
  nodes: { shape: "box", chosen: false, borderWidth: BORDER.width, shapeProperties: { borderRadius: BORDER.radius }, scaling: { label: { drawThreshold: 0, maxVisible: 200 } } },
  edges: { smooth: false, chosen: false },
  // The wheel keeps scrolling the page.
  interaction: { zoomView: false, dragView: false, hover: true, selectConnectedEdges: false },
};
const MOST_PATHS = 10;
// Of the window's height, the page's title, the controls and the details take this many pixels.
const TAKEN = 300;
const GLIDE_MS = 600;

/**
 * How the scores and the selection make the graph look. A chosen topic sizes and shades the words by its walk.
 * @param {Scene} data
 * @param {Standing} standing
 * @param {Selection} selection
 * @returns {Emphasis}
 */
export function emphasisOf(data, { scores, listed }, { words, edge, phrase, topic }) {
  const { nodes } = data.network;
  const lit = words.filter((word) => word < nodes.length);
  const common = { lit, edge, fade: lit.length > 0 };
  const paths = listed.map((each, rank) => (rank < MOST_PATHS || each === phrase ? pathOf(data, each) : []));
  if (topic === null) return { ...common, paths, values: scores, tint: (word) => [nodes[word].color, USUAL_TINT] };
  const values = nodes.map(({ id }) => data.wordHeat.bare[id][topic]);
  const largest = Math.max(...values) || 1;
  return { ...common, values, tint: (word) => [data.topics[topic].colour, 0.05 + (0.6 * values[word]) / largest] };
}

/**
 * A phrase's words, or none unless all of them are drawn.
 * @param {Scene} data
 * @param {number} phrase
 */
function pathOf({ phrases, network }, phrase) {
  const drawn = phrases[phrase].words.flatMap((word) => (word !== null && word < network.nodes.length ? word : []));
  return drawn.length === phrases[phrase].words.length ? drawn : [];
}

/**
 * Returns the element, `show` and `save`. `show` may be called before the library has come.
 * @param {Select} onSelect
 */
export function networkView(onSelect) {
  const canvas = html("div", { class: "canvas" });
  /** @param {{target: Element}} event */
  const onclick = ({ target }) => onSelect({ phrase: latest.standing.listed[Number(target.closest(".badge")?.getAttribute("data-rank"))] });
  const overlay = svg("svg", { "aria-hidden": "true", onclick });
  const element = html("div", { class: "network", role: "img", "aria-label": "The word graph" }, canvas, overlay);
  /** @type {any} */
  let drawn;
  /** @type {{data: Scene, standing: Standing, selection: Selection, theme: Theme}} */
  let latest;
  /** @type {Layout} */
  let layout;
  /** @type {{from: Point[], since: number} | null} */
  let glide = null;
  let [laidOutFor, textIdentity, frame] = ["", "", 0];

  /** Lays the words out anew if their room or their largest sizes have changed. α changes neither. */
  function arrange() {
    const { data, standing, selection, theme } = latest;
    const room = roomIn(element, TAKEN);
    // A phone's height changes as it scrolls, so only the width counts.
    const wanted = [data.identity, selection.topic, room.width].join();
    if (wanted === laidOutFor) return;
    const { nodes, links } = data.network;
    const most = selection.topic === null ? highestScores(data) : emphasisOf(data, standing, selection).values;
    const paths = data.phrases.flatMap(({ ranks }, phrase) => (Math.min(...ranks) < MOST_PATHS ? [pathOf(data, phrase)] : []));
    const before = textIdentity === data.textIdentity ? layout : undefined;
    layout = laidOut({ ems: nodes.map(({ label }) => labelWidth(label, theme.font)), links, most: most.slice(0, nodes.length), paths }, room, before);
    const glides = before?.width === layout.width && before.places.length === nodes.length && !matchMedia("(prefers-reduced-motion: reduce)").matches;
    glide = glides ? { from: before.places, since: performance.now() } : null;
    [laidOutFor, textIdentity] = [wanted, data.textIdentity];
    const { width, height, zoom } = layout;
    element.style.height = `${Math.round(height * zoom)}px`;
    overlay.setAttribute("viewBox", `0 0 ${width} ${height}`);
    drawn.setSize(`${room.width}px`, element.style.height);
    drawn.moveTo({ position: { x: width / 2, y: height / 2 }, scale: zoom });
  }

  /** The words' places, which are on their way to a new layout's while they glide. */
  function places() {
    const time = glide ? Math.min(1, (performance.now() - glide.since) / GLIDE_MS) : 1;
    if (!glide || time === 1) {
      glide = null;
      return layout.places;
    }
    const [{ from }, part] = [glide, time * time * (3 - 2 * time)];
    return layout.places.map(({ x, y }, i) => ({ x: from[i].x + part * (x - from[i].x), y: from[i].y + part * (y - from[i].y) }));
  }

  function draw() {
    if (!latest || !element.clientWidth) return;
    if (!drawn) {
      // Its room is kept while the library is on its way, or the page would jump under a finger.
      element.style.height = `${Math.round(roomIn(element, TAKEN).height)}px`;
      return;
    }
    arrange();
    const { data, standing, selection, theme } = latest;
    const drawing = drawingOf(data.network, { ...layout, places: places() }, emphasisOf(data, standing, selection), theme);
    const { nodes, edges } = drawn.body.data;
    edges.clear();
    if (nodes.length !== drawing.words.length) nodes.clear();
    nodes.update(
      drawing.words.map(({ id, label, x, y, font, ink, lit, ...look }) => {
        const [side, rim] = [BOX.margin * font, ((BOX.height - 1) * font) / 2];
        const margin = { left: side, right: side, top: rim, bottom: rim };
        return { id, label, x, y, lit, margin, color: { background: look.fill, border: look.border }, font: { size: font, face: theme.font, color: ink } };
      }),
    );
    edges.add(drawing.lines.map(({ colour, dashes, ...line }) => ({ ...line, dashes: dashes && [4, 4], color: { color: colour } })));
    const { caption, arrows, badges } = drawingParts({ ...drawing, words: [], lines: [] }, theme);
    fill(overlay, caption, arrows, badges);
    element.classList.toggle("gliding", Boolean(glide));
    cancelAnimationFrame(frame);
    if (glide) frame = requestAnimationFrame(draw);
  }

  visNetwork().then((vis) => {
    drawn = new vis.Network(canvas, { nodes: new vis.DataSet(), edges: new vis.DataSet() }, NETWORK_OPTIONS);
    canvas.querySelector(".vis-network")?.removeAttribute("tabindex"); // It takes no keys: the list of words does.
    Object.assign(element, { network: drawn }); // Tests cannot read a canvas.
    drawn.on("click", (/** @type {any} */ { pointer }) => {
      const [word, edge] = [drawn.getNodeAt(pointer.DOM), drawn.getEdgeAt(pointer.DOM)];
      onSelect(word !== undefined ? { word } : edge >= 0 ? { edge } : {});
    });
    drawn.on("dragEnd", (/** @type {{nodes: number[]}} */ { nodes }) => {
      for (const word of nodes) layout.places[word] = drawn.getPosition(word);
      draw();
    });
    for (const type of ["hoverNode", "hoverEdge"]) drawn.on(type, () => (canvas.style.cursor = "pointer"));
    for (const type of ["blurNode", "blurEdge"]) drawn.on(type, () => (canvas.style.cursor = ""));
    // A frame later, as drawing sets the height of what is observed.
    new ResizeObserver(() => requestAnimationFrame(draw)).observe(element);
  });

  /** @param {string} format */
  function save(format) {
    const { data, standing, selection } = latest;
    const walk = selection.topic !== null && data.topics[selection.topic];
    const key = walk ? [{ colour: walk.colour, name: `PageRank in the walk of topic ${walk.name}` }] : data.topics.slice(0, data.named);
    const drawing = drawingOf(data.network, layout, emphasisOf(data, standing, selection), PRINT);
    saveDrawing(printedGraph(drawing, key), format, "word-graph");
  }
  return {
    element,
    save,
    /** @param {typeof latest} shown */
    show(shown) {
      latest = shown;
      draw();
    },
  };
}
