// Figures are saved in dark ink on white whatever the theme, as a paper needs them.

import { html } from "./dom.js";
import { plotly } from "./libraries.js";

/** @typedef {{ink: string, paper: string, font: string}} Theme */

/** @type {Theme} */
export const PRINT = { ink: "#1c2430", paper: "#ffffff", font: "Helvetica, Arial, sans-serif" };
const PNG_SCALE = 3;

/**
 * Downloads a Plotly figure at the size that `plot` has on the page.
 * @param {object} figure
 * @param {Pick<Element, "clientWidth" | "clientHeight">} plot
 * @param {string} format
 * @param {string} filename
 */
export async function savePlot(figure, plot, format, filename) {
  const size = { width: plot.clientWidth, height: plot.clientHeight, scale: format === "png" ? PNG_SCALE : 1 };
  (await plotly()).downloadImage(figure, { format, filename, ...size });
}

/**
 * @param {string} what
 * @param {(format: string) => void} save
 */
export function saveButtons(what, save) {
  /** @param {string} format */
  const button = (format) =>
    html("button", { "aria-label": `Save ${what} as ${format}`, onclick: () => save(format.toLowerCase()) }, format);
  return html("div", { class: "save" }, "Save as", button("SVG"), button("PNG"));
}

/**
 * @param {SVGElement} drawing
 * @param {string} format
 * @param {string} name
 */
export async function saveDrawing(drawing, format, name) {
  const text = new XMLSerializer().serializeToString(drawing);
  let href = `data:image/svg+xml;charset=utf-8,${encodeURIComponent(text)}`;
  if (format === "png") {
    const image = html("img", { src: href });
    await image.decode();
    const canvas = html("canvas", { width: PNG_SCALE * image.width, height: PNG_SCALE * image.height });
    canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
    href = canvas.toDataURL();
  }
  html("a", { href, download: `${name}.${format}` }).click();
}
