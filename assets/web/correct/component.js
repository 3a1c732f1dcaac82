// The Correct page's desk, as a Streamlit component.

import { component } from "../shared/component.js";
import { Desk } from "./desk.js";
import { isTyping } from "./keys.js";
/** @import { Sheet } from "./desk.js" */

export default component("desk", (root, python) => {
  /** @type {Desk | undefined} */
  let desk;
  return (/** @type {Sheet} */ sheet) => {
    if (!desk) {
      desk = new Desk(root, python, sheet);
      // The link or the menu that led here still has the focus.
      if (!isTyping(document.activeElement)) root.focus({ preventScroll: true });
    }
    desk.update(sheet);
  };
});
