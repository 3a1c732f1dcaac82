// The map of concepts, to search, zoom and click. The page and the HTML report both show it.

import { fill, html, svg } from "../shared/dom.js";
import { saveButtons, saveDrawing } from "../shared/print.js";
import { mapLayers, printedMap } from "./drawing.js";
import { regionsOf } from "./regions.js";
import { matching } from "./scene.js";
/** @import { Colouring, Scene } from "./scene.js" */

const [CLOSEST, STEP, LOWEST] = [8, 1.6, 520];
/** @type {Record<string, [number, number]>} */
const PANS = { ArrowLeft: [80, 0], ArrowRight: [-80, 0], ArrowUp: [0, 80], ArrowDown: [0, -80] };

/**
 * @param {Scene} scene
 * @param {{colouring?: string}} kept What outlasts this map.
 * @param {(label: string) => void} [open] Shows a concept's passages.
 * @param {(of: {topic: number} | {concept: string}) => void} [list] Lists the documents of a topic or a concept.
 */
export function conceptMap(scene, kept, open, list) {
  const regions = regionsOf(scene);
  const view = { width: 0, height: 0, zoom: 1, left: 0, top: 0 };
  let colouring = scene.colourings.find(({ name }) => name === kept.colouring) ?? scene.colourings[0];
  /** @type {number[] | null} */
  let lit = null;
  /** @type {number | null} */
  let chosen = null;
  /** @type {{x: number, y: number, moved: boolean} | null} */
  let drag = null;

  const picture = svg("svg", { role: "img", "aria-label": "Map of concepts", onpointerdown: press, onpointermove: move, onpointerup: release, onwheel: pinch });
  const [card, key, switches] = [html("div", { class: "card", tabindex: -1 }), html("div", { class: "key" }), html("div", { class: "switches" })];
  const hits = html("span", { class: "hits", role: "status" });
  const search = html("input", { type: "search", placeholder: "Find on the map", "aria-label": "Find on the map", dir: "auto", oninput: find, onkeydown: enter });
  const zooms = [
    html("button", { "aria-label": "Zoom in", onclick: () => zoomBy(STEP) }, "+"),
    html("button", { "aria-label": "Zoom out", onclick: () => zoomBy(1 / STEP) }, "−"),
  ];
  const frame = html("div", { class: "frame" }, picture, card);
  const saving = saveButtons("the map", (format) => saveDrawing(printedMap(scene, regions, colouring), format, "concept-map"));
  const element = html(
    "div",
    { class: "concept-map", tabindex: -1, onkeydown: pressed },
    html("div", { class: "tools" }, search, hits, switches, html("div", { class: "switches" }, zooms), saving),
    frame,
    key,
    html("p", { class: "note" }, `${scene.caption} Click a concept for its neighbours. Zoom in for any label that is missing.`),
  );

  function draw() {
    if (!view.width) return;
    view.left = Math.min(0, Math.max(view.left, view.width * (1 - view.zoom)));
    view.top = Math.min(0, Math.max(view.top, view.height * (1 - view.zoom)));
    const theme = { ink: "var(--ink)", paper: "var(--paper)", font: getComputedStyle(element).fontFamily };
    picture.setAttribute("viewBox", `0 0 ${view.width} ${view.height}`);
    picture.classList.toggle("zoomed", view.zoom > 1);
    fill(picture, mapLayers(scene, regions, { ...view, colouring, theme, lit, chosen }));
    for (const [i, node] of picture.querySelectorAll(".concept").entries()) node.append(svg("title", {}, scene.nodes[i].label));
  }

  function resize() {
    if (frame.clientWidth === view.width) return;
    view.width = frame.clientWidth;
    view.height = Math.round(Math.max((view.width * scene.height) / scene.width, LOWEST));
    draw();
  }

  function drawKey() {
    for (const button of switches.children) button.setAttribute("aria-pressed", String(button.textContent === colouring.name));
    const entries = colouring.key.map(({ name, number, colour, nodes }) =>
      colouring.isScale
        ? html("span", {}, name)
        : html(
            "div",
            { class: "entry" },
            html("button", { class: "topic", style: `--tint: ${colour}`, dir: "auto", onclick: () => light(lit === nodes ? null : nodes) }, name),
            list && number && html("button", { class: "listing", "aria-label": `Documents of topic ${number}`, onclick: () => list({ topic: number }) }, "Documents"),
          ),
    );
    const ramp = `--ramp: linear-gradient(to right, ${colouring.key.map(({ colour }) => colour)})`;
    fill(key, colouring.isScale ? html("div", { class: "scale", style: ramp }, entries) : entries);
  }

  /** @param {number[] | null} nodes */
  function light(nodes) {
    [lit, chosen] = [nodes, null];
    fill(card);
    draw();
  }

  /** @param {number | null} i */
  function choose(i) {
    search.value = hits.textContent = "";
    if (i === null) return light(null);
    const [node, near] = [scene.nodes[i], scene.neighbours[i]];
    [lit, chosen] = [[i, ...near.map(([other]) => other)], i];
    const [x, y] = [(view.zoom * view.width * node.x) / scene.width, (view.zoom * view.height * node.y) / scene.height];
    if (view.zoom > 1) Object.assign(view, { left: view.width / 2 - x, top: view.height / 2 - y });
    draw();
    const neighbours = near.map(([other, count]) =>
      html("li", {}, html("button", { dir: "auto", onclick: () => choose(other) }, scene.nodes[other].label), html("span", {}, count.toLocaleString("en"))),
    );
    card.classList.toggle("right", view.left + x < view.width / 2);
    fill(
      card,
      html("h3", { dir: "auto" }, node.label),
      html("p", {}, `Documents: mentioned in ${node.documents.toLocaleString("en")}, a keyphrase of ${node.keyphraseIn.toLocaleString("en")}. `, colouring.notes[i]),
      open && html("button", { class: "open", onclick: () => open(node.label) }, "Passages and edits"),
      list && html("button", { class: "open", onclick: () => list({ concept: node.label }) }, "Documents"),
      near.length > 0 && [html("h4", {}, html("span", {}, "Most associated"), html("span", {}, "Together in")), html("ul", {}, neighbours)],
    );
    card.focus({ preventScroll: true });
  }

  /** Escape closes the card, and the arrows move a zoomed map. @param {KeyboardEvent} event */
  function pressed(event) {
    if (event.key === "Escape") {
      if (event.composedPath().includes(card)) search.focus({ preventScroll: true });
      choose(null);
    } else if (event.key in PANS && view.zoom > 1) {
      event.preventDefault();
      view.left += PANS[event.key][0];
      view.top += PANS[event.key][1];
      draw();
    }
  }

  function find() {
    const query = search.value.trim().toLowerCase();
    const found = matching(scene.nodes, query);
    hits.textContent = query && (found.length ? `${found.length} found` : "Not on the map");
    view.zoom = 1;
    light(query ? found : null);
  }

  /** @param {KeyboardEvent} event */
  function enter(event) {
    event.stopPropagation(); // The app has shortcuts on plain letters.
    if (event.key === "Enter" && lit?.length) choose(lit[0]);
  }

  /** @param {number} factor */
  function zoomBy(factor, x = view.width / 2, y = view.height / 2) {
    const step = Math.min(Math.max(view.zoom * factor, 1), CLOSEST) / view.zoom;
    Object.assign(view, { zoom: step * view.zoom < 1.01 ? 1 : step * view.zoom, left: x - (x - view.left) * step, top: y - (y - view.top) * step });
    draw();
  }

  /** A plain wheel scrolls the page. @param {WheelEvent} event */
  function pinch(event) {
    if (!(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    const { left, top } = picture.getBoundingClientRect();
    zoomBy(Math.exp(-Math.max(-30, Math.min(event.deltaY, 30)) / 100), event.clientX - left, event.clientY - top);
  }

  /** @param {PointerEvent} event */
  function press(event) {
    drag = { x: event.clientX, y: event.clientY, moved: false };
  }

  /** @param {PointerEvent} event */
  function move(event) {
    if (!drag || !event.buttons || (!drag.moved && Math.hypot(event.clientX - drag.x, event.clientY - drag.y) < 5)) return;
    picture.setPointerCapture(event.pointerId);
    Object.assign(view, { left: view.left + event.clientX - drag.x, top: view.top + event.clientY - drag.y });
    drag = { x: event.clientX, y: event.clientY, moved: true };
    if (view.zoom > 1) draw();
  }

  /** @param {PointerEvent} event */
  function release(event) {
    const node = /** @type {Element} */ (event.target).closest(".concept")?.getAttribute("data-node");
    if (drag && !drag.moved) choose(node && Number(node) !== chosen ? Number(node) : null);
    drag = null;
  }

  /** @param {Colouring} each */
  function colourBy(each) {
    [colouring, kept.colouring] = [each, each.name];
    drawKey();
    choose(chosen);
  }

  fill(switches, scene.colourings.map((each) => html("button", { title: `Colour by ${each.name.toLowerCase()}`, onclick: () => colourBy(each) }, each.name)));
  drawKey();
  queueMicrotask(resize); // Before the next frame, so that the page does not jump when one map replaces another.
  new ResizeObserver(() => requestAnimationFrame(resize)).observe(frame);
  document.fonts.ready.then(draw);
  return element;
}
