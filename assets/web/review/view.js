// Draws a review. Users' words reach the page only as text nodes.

import { SKIPPED } from "./review.js";
import { element, Text } from "./text.js";
/**
 * @import { AssignedDocument, Assignment, Change, Phrase } from "./data.js"
 * @import { Outbox } from "./outbox.js"
 * @import { Review } from "./review.js"
 */

/** @param {string} id */
export const $ = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
/** @param {"addition" | "comment"} id */
export const field = (id) => /** @type {HTMLInputElement | HTMLTextAreaElement} */ ($(id));
/** @type {(count: number, noun: string) => string} */
const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;
const text = new Text($("text"));
/** @type {Record<string, string>} */
const GRADE_NAMES = { 0: "not a keyphrase", 1: "acceptable", 2: "essential", [SKIPPED]: "skipped" };
/** @type {Record<string, string>} */
const ALERTS = {
  offline: "The server does not answer. Carry on: this browser keeps your answers and sends them when it is back.",
  closed: "This study has been closed and takes no more answers.",
  invalid: "This link is no longer valid. Ask the study’s lead for a new one, and open it in this browser: that saves the answers that still wait here.",
};
/** @type {AssignedDocument | null} */
let shown = null;
let answered = 0;

/** @param {Assignment} assignment */
export function introduce(assignment) {
  document.body.dataset.kind = assignment.kind;
  $("reviewer").textContent = assignment.reviewer;
  $("instructions-text").textContent = assignment.instructions;
  $("instructions-note").textContent =
    `You have ${counted(assignment.documents.length, "document")}: about ` +
    `${counted(Math.max(1, assignment.minutes), "minute")}. Each answer is saved as you give it; ` +
    "stop whenever you like, and your link brings you back to the same place.";
  $("instructions").toggleAttribute("open", assignment.answers.length === 0);
}

/**
 * @param {Outbox} outbox
 * @param {Review} review
 */
export function drawSaving({ status, pending }, review) {
  const [unsent, refused] = [pending.length, review.refused.length];
  /** @type {(state: string, words: string) => void} */
  const say = (state, words) => {
    $("saving").dataset.state = state;
    $("saving").textContent = words;
  };
  if (unsent && status === "ok") say("saving", "Saving…");
  else if (unsent) say("failing", `${unsent} not yet saved`);
  else if (refused) say("failing", `${refused} refused; the rest is saved`);
  else say("saved", "All saved");
  const alert = ALERTS[status] ?? (refused ? refusal(review) : "");
  $("alert").hidden = !alert;
  // A screen reader would repeat an alert that is written anew.
  if ($("alert").textContent !== alert) $("alert").textContent = alert;
  for (const id of ["work", "end"]) $(id).inert = status === "closed" || status === "invalid";
}

/** @param {Review} review */
function refusal({ refused, documents }) {
  /** @param {Change} change */
  const named = ({ document, question, subject, value }) => {
    const asked = documents[document].questions.find((one) => one.subject === subject);
    const what = { grade: `grade for “${asked?.text}”`, choice: "choice", addition: `phrase “${subject}”`, comment: `comment “${value ?? ""}”` };
    return `your ${what[question]} in document ${document + 1}`;
  };
  return `The server refused ${refused.map(named).join(", and ")}. Please try again, or tell the study’s lead.`;
}

/** @param {Review} review */
export function draw(review) {
  const { total, done, skipped } = review.tally;
  Object.assign($("progress"), { max: total, value: done });
  $("count").textContent = `${done} of ${total}`;
  $("work").hidden = !review.document;
  $("end").hidden = Boolean(review.document);
  for (const button of document.querySelectorAll("[data-action=undo]")) button.toggleAttribute("disabled", !review.history.length);
  if (!review.document) return drawEnd(total - done, skipped);
  if (shown !== review.document) drawDocument(review);
  // A phone has no room for both the instructions and the text, so they fold at the first answer.
  if (done === 1 && answered === 0 && matchMedia("(max-width: 640px)").matches) $("instructions").removeAttribute("open");
  answered = done;
  $("asking").hidden = !review.current;
  $("pausing").hidden = Boolean(review.current);
  const value = review.values()[review.place.step];
  for (const button of document.querySelectorAll(".options button")) {
    button.setAttribute("aria-pressed", String(button.getAttribute("data-value") === value));
  }
  return review.graded ? drawPhrase(review) : drawLists(review);
}

/** @param {Review} review */
function drawDocument(review) {
  if (shown) $("instructions").removeAttribute("open");
  shown = review.document;
  text.show(shown);
  $("position").textContent = `Document ${review.place.document + 1} of ${review.documents.length}`;
  field("comment").value = review.answers[review.place.document].comment.get("") ?? "";
  field("addition").value = "";
}

/** @param {Review} review */
function drawPhrase(review) {
  const { document, step } = review.place;
  const values = review.values().map((value) => value ?? "");
  const absent = review.current?.spans.length === 0 ? ", which is not in the text" : "";
  $("prompt").textContent = `Phrase ${step + 1} of ${values.length}${absent}. Is it a keyphrase of this text?`;
  $("phrase").textContent = review.current?.text ?? "";
  const pooled = review.document.questions.map((phrase, at) => {
    const button = chip(phrase.text, { step: String(at), grade: values[at] }, GRADE_NAMES[values[at]] ?? "to do");
    button.setAttribute("aria-current", String(at === step));
    return button;
  });
  const added = [...review.answers[document].addition.keys()].map((phrase) =>
    chip(phrase, { added: phrase }, "added by you; click to remove"),
  );
  $("pool").replaceChildren(...[...pooled, ...added].map(listed));
  (pooled[step] ?? added.at(-1))?.scrollIntoView({ block: "nearest" });
  const accepted = review.document.questions.filter((_, at) => ["1", "2"].includes(values[at]));
  text.mark(review.current?.spans ?? accepted.flatMap((phrase) => phrase.spans));
}

/**
 * Shows for a moment what was answered, as the next question appears at once.
 * @param {Element} button
 */
export function echo(button) {
  button.classList.add("echo");
  setTimeout(() => button.classList.remove("echo"), 250);
}

/**
 * @param {string} phrase
 * @param {Record<string, string>} data
 * @param {string} state
 */
function chip(phrase, data, state) {
  const button = element("button", phrase, { title: state, tabIndex: data.added ? 0 : -1 });
  Object.assign(button.dataset, data);
  return button;
}

/** @param {HTMLElement} node */
function listed(node) {
  const item = element("li", "");
  item.append(node);
  return item;
}

/**
 * What only one list has comes first, and is marked in the text: that is what the choice turns on.
 * @param {Review} review
 */
function drawLists(review) {
  const { left, right } = review.current;
  /** @param {Phrase} phrase */
  const isShared = (phrase) => [left, right].every((list) => list.some((one) => one.text === phrase.text));
  const differing = [...left, ...right].filter((phrase) => !isShared(phrase));
  const markDiffering = () => text.mark(differing.flatMap((phrase) => phrase.spans));
  const count = review.document.questions.length;
  const position = count > 1 ? `Pair ${review.place.step + 1} of ${count}. ` : "";
  const question = differing.length ? "Which list is better? Grey phrases are in both." : "These two lists are the same.";
  $("prompt").textContent = position + question;
  const earlier = $("lists").textContent;
  for (const [id, list] of Object.entries({ left, right })) {
    const items = list.toSorted((a, b) => Number(isShared(a)) - Number(isShared(b))).map((phrase) => {
      const mark = () => text.mark(phrase.spans);
      const className = isShared(phrase) ? "shared" : "";
      const label = phrase.spans.length ? phrase.text : `${phrase.text} (not in the text)`;
      return listed(element("button", label, { className, onmouseenter: mark, onfocus: mark }));
    });
    $(id).replaceChildren(...items);
  }
  if ($("lists").textContent !== earlier) $("prompt").scrollIntoView({ block: "nearest" });
  $("lists").onmouseleave = markDiffering;
  markDiffering();
}

/**
 * @param {number} open
 * @param {number} skipped
 */
function drawEnd(open, skipped) {
  $("end-title").textContent = open ? "Nearly there" : "That was all. Thank you!";
  $("end-text").textContent = open
    ? `${counted(open, "question")} still to answer.`
    : `${skipped ? `You skipped ${counted(skipped, "question")}. ` : ""}` +
      "You can change your answers until the study closes. Once the corner says “All saved”, you may leave.";
  $("revisit").textContent = open ? "Go to the first" : skipped ? "Look at what I skipped" : "Look through my answers";
}
