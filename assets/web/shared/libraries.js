// The libraries that keyx/app/server/__init__.py serves. Each is fetched when it is first needed.

import { html } from "./dom.js";

/** @type {Record<string, Promise<any>>} */
const loading = {};

export const plotly = () => loaded("Plotly", "/keyx/plotly.min.js");
export const visNetwork = () => loaded("vis", "/keyx/vis/vis-network.min.js");

/**
 * @param {string} name The global that the script defines.
 * @param {string} src
 * @returns {Promise<any>}
 */
function loaded(name, src) {
  const library = () => Reflect.get(window, name);
  if (library()) return Promise.resolve(library());
  loading[name] ??= new Promise((resolve, reject) => {
    const onerror = () => {
      delete loading[name];
      reject(new Error(`${src} did not load.`));
    };
    document.head.append(html("script", { src, onload: () => resolve(library()), onerror }));
  });
  return loading[name];
}
