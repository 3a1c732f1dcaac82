// The map of concepts on its page. "Passages and edits" and "Documents" go to Python.

import { component, whenChanged } from "../shared/component.js";
import { fill } from "../shared/dom.js";
import { conceptMap } from "./map.js";
/** @import { Scene } from "./scene.js" */

export default component("concepts", (root, python) => {
  const kept = {};
  const open = (/** @type {string} */ label) => python.send("opened", label);
  const list = (/** @type {object} */ of) => python.send("listed", of);
  return whenChanged((/** @type {Scene} */ scene) => fill(root, conceptMap(scene, kept, open, list)));
});
