// Buttons that save the Plotly figure above them.

import { component } from "../shared/component.js";
import { fill } from "../shared/dom.js";
import { PRINT, saveButtons, savePlot } from "../shared/print.js";

/**
 * @param {any} plot An element that Plotly has drawn in.
 * @param {string} format
 * @param {string} filename
 */
function save(plot, format, filename) {
  const layout = JSON.parse(JSON.stringify(plot.layout));
  const axis = { gridcolor: "#e4e8ee", zerolinecolor: "#c8ced8", automargin: true };
  Object.assign(layout, {
    template: { layout: { xaxis: axis, yaxis: axis } },
    paper_bgcolor: PRINT.paper,
    plot_bgcolor: PRINT.paper,
    font: { ...layout.font, color: PRINT.ink, family: PRINT.font },
  });
  savePlot({ data: plot.data, layout }, plot, format, filename);
}

export default component("figure", (root) => (/** @type {string} */ name) => {
  const { host } = /** @type {ShadowRoot} */ (root.getRootNode());
  const plot = () => host.closest('[class*="st-key-figure-"]')?.querySelector(".js-plotly-plot");
  fill(root, saveButtons("this figure", (format) => save(plot(), format, name)));
});
