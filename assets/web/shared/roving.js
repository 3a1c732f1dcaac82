// Long lists by keyboard: Tab passes a list in one step, and the arrow keys move within it.

/**
 * Makes the buttons of a list's items one stop of Tab. Up and down go between items, left and right within one.
 * @template {HTMLElement | SVGElement} List
 * @param {List} list
 */
export function roving(list) {
  const rows = [...list.children].map((item) => [.../** @type {NodeListOf<HTMLElement>} */ (item.querySelectorAll("button, [role=button]"))]);
  /** @param {EventTarget | null | undefined} stop */
  const stopAt = (stop) => {
    for (const button of rows.flat()) button.tabIndex = button === stop ? 0 : -1;
  };
  stopAt(rows[0]?.[0]);
  list.addEventListener("focusin", ({ target }) => target !== list && stopAt(target));
  list.onkeydown = (event) => {
    const button = /** @type {HTMLElement} */ (event.target);
    const row = rows.findIndex((buttons) => buttons.includes(button));
    if (row < 0 || event.altKey || event.ctrlKey || event.metaKey) return;
    const place = rows[row].indexOf(button);
    /** @type {Record<string, number[] | undefined>} */
    const moves = { ArrowDown: [row + 1, place], ArrowUp: [row - 1, place], ArrowRight: [row, place + 1], ArrowLeft: [row, place - 1], Home: [0, place], End: [rows.length - 1, place] };
    const move = moves[event.key];
    if (!move) return;
    event.preventDefault();
    rows[move[0]]?.[move[1]]?.focus();
  };
  return list;
}
