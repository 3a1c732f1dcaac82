// The first two steps, which all methods share. A step turns the lesson's state into what is shown.

import { direction, html } from "../shared/dom.js";
import { passageView } from "../shared/passage.js";
import { counted, equation, figure, term } from "./equations.js";
/** @import { State, Step } from "./data.js" */

/** @type {(state: State) => Step} */
export function tagsStep({ data, word, set }) {
  const { tokens, in_title: inTitle, total, other_tags: others, barred, kept, words } = data.tagging;
  const drawn = tokens.map((token) =>
    html(
      "span",
      { class: `token ${token.role}${token.word === word ? " followed" : ""}${token.word === null ? "" : " drawn"}`, title: token.meaning, onclick: () => token.word !== null && set({ word: token.word }) },
      html("span", {}, token.text),
      html("small", {}, token.tag === "PUNCT" ? "" : token.tag),
    ),
  );
  const key = [["noun", "noun or name"], ["adjective", "adjective, or a verb used as one (MOD)"], ["barred", "stop word or the like"]];
  const dir = direction(tokens.map((token) => token.text).join(""));
  return {
    sentence: `A tagger guesses each word's part of speech. Only nouns and adjectives go on, and forms of one word count as one: ${counted(words, "different word")} here.`,
    equation: equation(
      "",
      term("kept", kept, "nouns and adjectives"), "=",
      term("tokens", total, "words and punctuation"), "−",
      term("other tags", others, "verbs, articles and so on"), "−",
      term("barred", barred, "stop words and the like"),
    ),
    stage: [
      tokens.length < total && html("p", { class: "note" }, `This text is long: shown are the first ${tokens.length} of its ${figure(total)} tokens.`),
      html("div", { class: "tokens title", dir }, drawn.slice(0, inTitle)),
      html("div", { class: "tokens", dir }, drawn.slice(inTitle)),
      html("div", { class: "tokens key" }, key.map(([role, name]) => html("span", { class: `token ${role}` }, html("span", {}, name)))),
    ],
    alike: "All four methods start from these same words. A wrong tag here misleads them all.",
  };
}

/** @type {(state: State) => Step} */
export function candidatesStep({ data, word, why }) {
  const { passage, phrases, count, occurrences } = data.candidates;
  const view = passageView(passage, (id) => why(phrases[id].text));
  view.mark((id) => ({ class: phrases[id].words.includes(word) && "lit", title: "Why this phrase?" }));
  const holding = Object.values(phrases).filter((phrase) => phrase.words.includes(word)).length;
  const own = `a name, or a noun with the adjectives or the noun ${data.language.headFirst ? "after" : "before"} it`;
  const pattern = data.asPublished || data.language.name === "English" ? "any adjectives followed by one or more nouns" : own;
  return {
    sentence:
      `A candidate phrase is ${pattern}${data.asPublished ? "" : "; a small word or a number joins it in a fixed term, such as “speed of light”"}. ` +
      (count ? `Only these can become keyphrases; “${data.words[word]}” is in ${holding || "none"} of those marked.` : "This text has none, so it gets no keyphrases."),
    equation: equation(
      "",
      term("candidates", count, "different phrases"), "=",
      term("matches", occurrences, "places in the text that fit"), "−",
      term("repeats", occurrences - count, "of an earlier match"),
    ),
    stage: [view.element],
    alike: "All four methods rank these same candidates. A phrase that is not marked cannot win under any of them.",
  };
}
