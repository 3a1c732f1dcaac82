// What is known of the selected word, edge or phrase.

import { html } from "../shared/dom.js";
import { edgesOf } from "./looks.js";
import { scoreText } from "./standing.js";
/** @import { Edge, Phrase, Scene, Select, Selection, Standing } from "./data.js" */

/** @typedef {{select: Select, onWhy: (phrase: string) => void}} Actions */

const EDGES_LISTED = 5;
const RELATIONS_NOTE =
  "Co-occurrence counts how often the two words stand together. The other two run from 0 to 1: how alike their " +
  "topics are, and how many links they share in the knowledge base. The model has learned how to mix the three.";

/**
 * @param {Phrase} phrase
 * @param {number} rank
 * @param {Actions["onWhy"]} onWhy
 */
export function phraseButton(phrase, rank, onWhy) {
  const attributes = { class: "chip", title: "Why this phrase?", onclick: () => onWhy(phrase.text) };
  return html("button", attributes, html("small", {}, rank + 1), phrase.text);
}

/** @param {number} weight */
function weightText(weight) {
  return Number.isInteger(weight) ? weight.toLocaleString("en") : weight.toFixed(3);
}

/**
 * SEAFARER's edges, with the three relations that each weight is learned from.
 * @template {Edge} Listed
 * @param {Scene} data
 * @param {Listed[]} edges
 * @param {(edge: Listed) => HTMLElement} name
 */
function relationTable(data, edges, name) {
  const head = ["Edge", ...data.relationLabels, "Learned weight"].map((label) => html("th", { scope: "col" }, label));
  /** @param {Listed} edge */
  const row = (edge) => {
    const [count, ...similarities] = edge.relations ?? [];
    const numbers = [weightText(count), ...[...similarities, edge.weight].map((value) => value.toFixed(3))];
    return html("tr", {}, html("th", { scope: "row" }, name(edge)), numbers.map((text) => html("td", {}, text)));
  };
  return html("table", {}, html("thead", {}, html("tr", {}, head)), html("tbody", {}, edges.map(row)));
}

/**
 * @param {Scene} data
 * @param {Standing} standing
 * @param {Selection} selection
 * @param {Actions} actions
 */
function wordDetails(data, { alpha, scores, listed }, { words: [id], topic }, { select, onWhy }) {
  const word = data.words[id];
  // Only Python knows all words of a long text, and it has yet to hear of an α that is being dragged.
  const rank = alpha === data.alpha ? `, rank ${data.wordRanks[id]} of ${data.wordsInAll.toLocaleString("en")}` : "";
  const facts = [
    `${data.method} score ${scoreText(scores[id])}${rank}`,
    `${word.count === 1 ? "once" : `${word.count.toLocaleString("en")} times`} in the text`,
    topic === null ? `topic “${word.topic}”` : `${scoreText(data.wordHeat.bare[id][topic])} in the walk of topic “${data.topics[topic].name}”`,
  ];
  const edges = edgesOf(data.network, id).slice(0, EDGES_LISTED);
  /** @param {{other: number}} edge */
  const link = (edge) => html("button", { class: "link", onclick: () => select({ word: edge.other }) }, data.words[edge.other].text);
  const learned = edges[0]?.relations;
  const joined = edges.length
    ? ["Joined to", edges.map((edge) => html("span", {}, link(edge), html("small", {}, ` ${weightText(edge.weight)}`)))]
    : [id >= data.network.nodes.length ? "It is not among the words that are drawn." : data.note ? "No edge to another word that is drawn." : "No edge: no other word passes it anything."];
  const phrases = listed.flatMap((phrase, place) => (data.phrases[phrase].words.includes(id) ? phraseButton(data.phrases[phrase], place, onWhy) : []));
  return [
    html("p", {}, html("b", {}, word.text), facts.join(" · ")),
    html("p", {}, ...(learned ? [] : joined), phrases.length > 0 && html("span", {}, "In"), phrases.slice(0, 3)),
    learned && relationTable(data, edges, link),
  ];
}

/**
 * An edge's two words, in the order of the first phrase that has them side by side.
 * @param {Scene} data
 * @param {Edge} edge
 */
function edgeName(data, { from, to }) {
  const steps = data.phrases.flatMap(({ words }) => words.slice(1).map((word, i) => [words[i], word]));
  const [first, second] = steps.find((step) => step.includes(from) && step.includes(to)) ?? [from, to];
  return `${data.words[first ?? from].text} – ${data.words[second ?? to].text}`;
}

/**
 * @param {Scene} data
 * @param {Edge} edge
 */
function edgeDetails(data, edge) {
  if (edge.relations) return [relationTable(data, [edge], () => html("b", {}, edgeName(data, edge))), html("p", { class: "quiet" }, RELATIONS_NOTE)];
  return [html("p", {}, html("b", {}, edgeName(data, edge)), `weight ${weightText(edge.weight)}`), html("p", {}, data.legend.lines)];
}

/**
 * @param {Scene} data
 * @param {Standing} standing
 * @param {number} id
 * @param {number | null} topic
 * @param {Actions} actions
 */
function phraseDetails(data, { listed }, id, topic, { onWhy }) {
  const [phrase, rank] = [data.phrases[id], listed.indexOf(id)];
  const inWalk = topic === null ? "" : ` · ${scoreText(data.phraseHeat.bare[id][topic])} in the walk of topic “${data.topics[topic].name}”`;
  return [
    html("p", {}, html("b", {}, phrase.text), `rank ${rank + 1} for ${data.method}${inWalk}`),
    html("p", {}, html("button", { class: "link", onclick: () => onWhy(phrase.text) }, "Why this phrase?")),
  ];
}

/**
 * @param {Scene} data
 * @param {Selection} selection
 * @param {Actions} actions
 */
function legendDetails(data, { topic }, { select }) {
  const { size, lines, edges } = data.legend;
  const atRest = data.network.edges.filter((edge) => !edge.hidden).length;
  const dots = topic === null
    ? `${size}; colour is its likeliest topic in this text.`
    : `Size and colour are the word's PageRank in the walk of topic “${data.topics[topic].name}”.`;
  const part = atRest < edges ? ` Drawn are ${atRest} of ${edges.toLocaleString("en")} edges; select a word for more.` : "";
  const heaviest = data.network.edges.filter((edge) => edge.relations).sort((a, b) => b.weight - a.weight).slice(0, EDGES_LISTED - 1);
  /** @param {Edge} edge */
  const link = (edge) => html("button", { class: "link", onclick: () => select({ edge: edge.id }) }, edgeName(data, edge));
  return [html("p", { class: "quiet" }, `${dots} ${lines}${part} Click a word, a number or a cell.`), heaviest.length > 0 && relationTable(data, heaviest, link)];
}

/**
 * @param {Scene} data
 * @param {Standing} standing
 * @param {Selection} selection
 * @param {Actions} actions
 */
export function details(data, standing, selection, actions) {
  if (selection.outsider !== null) {
    const [text, why] = data.outsiders[selection.outsider];
    return [html("p", {}, html("b", {}, text), "is not in the graph."), html("p", {}, why)];
  }
  if (selection.edge !== null) return edgeDetails(data, data.network.edges[selection.edge]);
  if (selection.phrase !== null) return phraseDetails(data, standing, selection.phrase, selection.topic, actions);
  return selection.words.length ? wordDetails(data, standing, selection, actions) : legendDetails(data, selection, actions);
}
