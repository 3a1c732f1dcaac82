// Correcting a document's keyphrases. A choice shows at once, and is sent until Python has stored it.

import { fill, html } from "../shared/dom.js";
import { Choices } from "./choices.js";
import { keyHints, listen } from "./keys.js";
import { phraseList, withAdded } from "./list.js";
import { Words } from "./words.js";
/** @import { Python } from "../shared/component.js" */
/** @import { Correction, Verdict } from "./choices.js" */
/** @import { Group, Row } from "./list.js" */
/** @import { Span } from "./words.js" */

/**
 * @typedef {object} Sheet
 * @property {string} document
 * @property {string | null} previous
 * @property {string | null} next
 * @property {string[]} pieces
 * @property {number} title_words
 * @property {string} note
 * @property {Row[]} rows
 * @property {Correction[]} log
 * @property {string} method
 * @property {Record<Group, string>} headings
 * @property {string[]} terms
 * @property {{ids: string[], refusal: string, error: string}} receipt
 */

const RESEND_MS = 4000;

export class Desk {
  /**
   * @param {HTMLElement} root
   * @param {Python} python
   * @param {Sheet} sheet
   */
  constructor(root, python, sheet) {
    this.root = root;
    this.python = python;
    this.sheet = sheet;
    this.choices = new Choices();
    this.words = new Words([""], 0, "", () => {});
    this.current = 0;
    /** @type {string | null} The document that was asked for. Until it comes, keys do nothing. */
    this.opening = null;
    this.message = "";
    this.listed = "";
    this.late = false;
    this.timer = 0;

    /** @type {(label: string, action: () => void, look?: string) => HTMLButtonElement} */
    const button = (label, action, look) => html("button", { type: "button", class: look, onclick: action }, label);
    this.text = html("div", { class: "text" });
    this.list = html("div", { class: "list", onclick: (event) => this.clicked(event.target) });
    this.terms = html("datalist", { id: "terms" });
    this.box = html("input", { list: "terms", dir: "auto", autocomplete: "off", "aria-label": "A phrase to add", placeholder: "Select words in the text, or type a phrase" });
    this.said = html("p", { class: "said", role: "alert" });
    this.saved = html("span", { class: "saved", role: "status" });
    this.keys = html("p", { class: "keys" });
    this.undoButton = button("Undo", () => this.undo());
    this.previousButton = button("Previous", () => this.open(this.sheet.previous));
    this.nextButton = button("Next document", () => this.open(this.sheet.next), "primary");
    /** @param {Event} event */
    const submitted = (event) => {
      event.preventDefault();
      this.add();
    };
    const form = html("form", { onsubmit: submitted }, this.box, this.terms, html("button", {}, "Add"));
    const actions = html("div", { class: "actions" }, this.saved, this.undoButton, this.previousButton, this.nextButton);
    fill(root, html("section", {}, this.text, form, this.said), html("section", {}, this.list, actions), this.keys);
    root.tabIndex = 0;
    root.setAttribute("role", "application");
    root.setAttribute("aria-label", "Correct this document's keyphrases");
    listen(this);
    // The menu that led here keeps the focus, and with it the keys.
    if (document.activeElement?.closest('[data-testid="stTopNav"]')) root.focus({ preventScroll: true });
  }

  get rows() {
    return withAdded(this.sheet.rows, this.choices.verdicts.keys());
  }

  /** @param {Sheet} sheet */
  update(sheet) {
    const { choices } = this;
    const isNew = sheet.document !== choices.document;
    const answered = choices.pending.some((change) => sheet.receipt.ids.includes(change.id));
    if (isNew || String(sheet.terms) !== String(this.sheet.terms)) fill(this.terms, sheet.terms.map((value) => html("option", { value })));
    this.sheet = sheet;
    choices.heard(sheet.document, sheet.log, sheet.receipt.ids);
    if (isNew || sheet.receipt.error) this.opening = null;
    if (isNew) this.begin();
    if (answered && sheet.receipt.refusal) this.message = sheet.receipt.refusal;
    if (choices.pending.length === 0) this.late = false;
    this.draw();
  }

  /** Shows a new document, at its first phrase without a verdict. */
  begin() {
    const { pieces, title_words: titleWords, note } = this.sheet;
    this.words = new Words(pieces, titleWords, note, (finished) => {
      this.box.value = this.words.phrase;
      if (finished) this.box.focus({ preventScroll: true });
      this.draw();
    });
    fill(this.text, this.words.element);
    const { verdicts } = this.choices;
    this.current = Math.max(0, this.rows.findIndex((row) => !verdicts.has(row.phrase)));
    this.box.value = this.message = "";
    this.list.scrollTop = 0;
  }

  draw() {
    const { sheet, rows } = this;
    const { verdicts, pending, log } = this.choices;
    this.current = Math.min(this.current, Math.max(rows.length - 1, 0));
    this.root.setAttribute("aria-busy", String(this.opening !== null));
    // A button that is drawn again between its press and its release would lose the click.
    const listed = JSON.stringify([rows, sheet.headings, [...verdicts], this.current]);
    if (listed !== this.listed) fill(this.list, phraseList(rows, sheet.headings, verdicts, this.current));
    this.listed = listed;
    /** @type {(row: Row | undefined, look: string) => [Span, string][]} */
    const looks = (row, look) => (row?.spans ?? []).map((span) => [span, look]);
    const accepted = rows.filter((row) => verdicts.get(row.phrase) === "accepted");
    this.words.mark([...accepted.flatMap((row) => looks(row, "accepted")), ...looks(rows[this.current], "current")]);

    const failure = sheet.receipt.error || (this.late && "keyx does not answer. Keep this page open, and it will try again.");
    this.said.textContent = pending.length > 0 && failure ? `Not saved. ${failure}` : this.message;
    this.saved.textContent = pending.length > 0 ? (failure ? "Not saved" : "Saving…") : log.length > 0 ? "All saved" : "";
    this.undoButton.disabled = log.length === 0;
    this.previousButton.disabled = sheet.previous === null;
    this.nextButton.disabled = sheet.next === null;
    fill(this.keys, keyHints(this.words.selection !== null));
  }

  /** @param {number} place */
  point(place) {
    this.current = Math.max(place, 0);
    this.draw();
    const [frame, row] = [this.list, this.list.querySelector("[aria-current=true]")].map((node) => node?.getBoundingClientRect());
    if (frame && row) this.list.scrollTop += Math.min(0, row.top - frame.top - row.height) + Math.max(0, row.bottom + row.height - frame.bottom);
    this.words.reveal(...(this.rows[this.current]?.spans ?? []).map(([first]) => first));
  }

  /** @param {Element} target A second click on a verdict takes it back. */
  clicked(target) {
    const row = target.closest("[data-row]");
    if (!row) return;
    const verdict = /** @type {Verdict | null} */ (target.getAttribute("data-verdict"));
    const pressed = target.getAttribute("aria-pressed") === "true";
    this.root.focus({ preventScroll: true });
    this.current = Number(row.getAttribute("data-row"));
    if (verdict) this.decide(pressed ? "undecided" : verdict, 0);
    else this.point(this.current);
  }

  /**
   * @param {Verdict} verdict
   * @param {number} step How far to move on.
   */
  decide(verdict, step) {
    const row = this.rows[this.current];
    if (!row || this.opening !== null) return;
    this.choices.decide(row.phrase, verdict, this.sheet.method);
    this.changed();
    if (step) this.point(this.current + step);
  }

  add() {
    const phrase = this.box.value.trim().replace(/\s+/g, " ");
    if (this.opening !== null) return;
    if (phrase) this.choices.decide(phrase, "accepted", this.sheet.method);
    this.leaveText();
    this.changed();
  }

  leaveText() {
    this.words.selection = null;
    this.box.value = "";
    this.root.focus({ preventScroll: true });
    this.draw();
  }

  undo() {
    const undone = this.opening === null && this.choices.undo();
    if (!undone) return;
    this.root.focus({ preventScroll: true });
    this.changed();
    const place = this.rows.findIndex((row) => row.phrase === undone.phrase);
    if (place >= 0) this.point(place);
  }

  /** @param {string | null} document */
  open(document) {
    if (this.opening !== null) return;
    this.opening = document;
    this.root.focus({ preventScroll: true });
    this.changed(document === null ? "There is no further document." : "");
  }

  changed(message = "") {
    this.message = message;
    this.send();
    this.draw();
  }

  send() {
    clearTimeout(this.timer);
    if (!this.root.isConnected || (this.choices.pending.length === 0 && this.opening === null)) return;
    this.python.send("sent", { changes: [...this.choices.pending], open: this.opening, at: Date.now() });
    this.timer = setTimeout(() => {
      this.late = this.choices.pending.length > 0;
      this.send();
      this.draw();
    }, RESEND_MS);
  }
}
