// PageRank, iteration by iteration. Python has run the walk; this plays it back.

import { edgesOf } from "../graph/looks.js";
import { linePath } from "../graph/picture.js";
import { html, svg } from "../shared/dom.js";
import { counted, equation, figure, joined, largest, term } from "./equations.js";
import { graphStage, NEIGHBOURS_IN_EQUATION } from "./graph.js";
/** @import { Method, State, Step } from "./data.js" */

const LEADERS = 6;
const LARGEST_DROP = 14;
// The first iterations do nearly all the work, so they get the time.
const SLOW_ITERATIONS = 6;
const [SLOW_MS, FAST_MS] = [1100, 70];

/**
 * @param {State} state
 * @param {number} frame
 */
function iterationEquation({ data, method, word }, frame) {
  const { history, totals, damping } = method;
  const name = `“${data.words[word]}”`;
  const preference = term("P(w)", history[0][word], "its preference");
  if (frame === 0) return equation("", term("R_{0}(w)", history[0][word], `${name} at the start`), "=", preference);
  if (frame === history.length) {
    return equation(
      "",
      term("R(w)", method.scores[word], `the score of ${name}`), "=",
      term(`R_{${frame - 1}}(w)`, history[frame - 1][word], "after the last iteration"), "÷",
      term(`Σ R_{${frame - 1}}`, totals[frame - 1], "all words together"),
    );
  }
  const before = history[frame - 1];
  const drawn = edgesOf(method.network, word);
  const edges = drawn.slice(0, NEIGHBOURS_IN_EQUATION);
  /** @param {(typeof edges)[0]} edge */
  const share = (edge) => edge.weight / method.out[edge.other];
  const passed = edges.map((edge, i) => [
    term("e / Out", share(edge), "share"), "×", term(`R_{${frame - 1}}(v_{${i + 1}})`, before[edge.other], `“${data.words[edge.other]}”`),
  ]);
  const received = damping && (history[frame][word] - (1 - damping) * history[0][word]) / damping;
  const rest = Math.max(0, received - edges.reduce((sum, edge) => sum + share(edge) * before[edge.other], 0));
  const others = method.degrees[word] - edges.length;
  const last = others === 1 && drawn[edges.length];
  const whose = last ? `“${data.words[last.other]}”` : counted(others, "other");
  return equation(
    method.edgeWeights ? "SEAFARER Eq. 9" : `SR Eq. ${method.name === "sr" ? 8 : 2}`,
    term(`R_{${frame}}(w)`, history[frame][word], name), "=", term("λ", damping, "damping"), "×",
    method.degrees[word] ? ["(", ...joined("+", [...passed, others > 0 && term("…", rest, whose)]), ")"] : term("0", 0, "no neighbour"),
    "+", term("(1 − λ)", 1 - damping, ""), "×", preference,
  );
}

/**
 * The followed word's score over the iterations.
 * @param {Method} method
 * @param {number} word
 */
function trace(method, word) {
  const values = method.history.map((scores) => scores[word]);
  const [low, high] = [Math.min(...values), Math.max(...values)];
  const points = values.map((value, k) => `${k},${high > low ? 9 - (8 * (value - low)) / (high - low) : 5}`);
  return svg(
    "svg",
    { viewBox: `0 0 ${values.length} 10`, preserveAspectRatio: "none", "aria-hidden": "true" },
    svg("polyline", { points: points.join(" "), stroke: method.colour }),
  );
}

/**
 * Sends drops that carry each word's score to its neighbours.
 * @param {ReturnType<typeof graphStage>} stage
 * @param {Method} method
 * @param {number[]} scores
 * @param {number} most
 */
function flow({ layer, places }, method, scores, most) {
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  for (const edge of method.network.edges.filter((each) => !each.hidden)) {
    for (const from of [edge.from, edge.to]) {
      const carried = (method.damping * scores[from] * edge.weight) / method.out[from];
      const drop = layer.appendChild(svg("circle", { r: LARGEST_DROP * Math.sqrt(carried / most) }));
      drop.style.offsetPath = `path("${linePath(places, edge)}")`;
      /** @type {KeyframeAnimationOptions} */
      const timing = { duration: 0.7 * SLOW_MS, easing: "ease-in-out", direction: from === edge.from ? "normal" : "reverse" };
      drop.animate({ offsetDistance: ["0%", "100%"] }, timing).onfinish = () => drop.remove();
    }
  }
}

/**
 * The step that plays the walk. `player` outlives its elements, so a change of word or method neither stops nor rewinds it.
 * @type {(state: State) => Step}
 */
export function walkStep(state) {
  const { data, method, word, player, set } = state;
  const { history, changes } = method;
  const last = history.length;
  const most = Math.max(...history.map((scores) => Math.max(...scores)), ...method.scores);
  const graph = graphStage(state);
  const [working, status, leaders] = [html("div"), html("output"), html("div", { class: "leaders" })];
  /** @type {HTMLInputElement} */
  const slider = html("input", { type: "range", min: 0, max: last, "aria-label": "Iteration", "data-focus": "iteration", oninput: () => seek(slider.valueAsNumber) });
  const play = html("button", { class: "primary", "data-focus": "play", onclick: toggle });
  const once = html("button", { class: "plain", "data-focus": "once", onclick: advanceOnce }, "One iteration");
  const frame = () => Math.min(player.frame, last);

  function show() {
    const k = frame();
    const scores = history[k] ?? method.scores;
    graph.resize(scores);
    working.replaceChildren(iterationEquation(state, k));
    slider.value = String(k);
    play.textContent = player.playing ? "Pause" : k === last ? "Play again" : "Play";
    const stopped = `${changes[last - 2] < 1e-6 ? "Settled" : "Stopped"} after ${counted(last - 1, "iteration")}; scaled to sum to 1`;
    status.textContent = k === 0 ? "Start: the preference" : k === last ? stopped : `Iteration ${k} of ${last - 1}; change ${figure(changes[k - 1], 2)}`;
    /** @param {number} id */
    const chip = (id) =>
      html("button", { class: `chip${id === word ? " lit" : ""}`, "data-focus": `leader:${id}`, onclick: () => set({ word: id }) }, data.words[id], html("small", {}, figure(scores[id], 2)));
    leaders.replaceChildren(html("small", {}, "In the lead"), ...largest(scores, LEADERS).map(chip));
  }
  function advance() {
    const k = frame();
    if (k < last - 1 && (k < SLOW_ITERATIONS || !player.playing)) flow(graph, method, history[k], most);
    player.frame = k + 1 >= last ? Infinity : k + 1;
    player.playing &&= frame() < last;
    show();
  }
  function schedule() {
    clearTimeout(player.timer);
    if (!player.playing) return;
    player.timer = setTimeout(playOn, frame() <= SLOW_ITERATIONS ? SLOW_MS : FAST_MS);
  }
  function playOn() {
    if (!graph.element.isConnected) return;
    advance();
    schedule();
  }
  function advanceOnce() {
    pause();
    advance();
  }
  function pause() {
    player.playing = false;
    schedule();
  }
  /** @param {number} k */
  function seek(k) {
    pause();
    player.frame = k === last ? Infinity : k;
    show();
  }
  function toggle() {
    if (player.playing) return seek(frame());
    player.playing = true;
    if (frame() === last) {
      player.frame = 0;
      show();
    } else advance();
    schedule();
  }
  show();
  schedule();

  /** @param {number} share */
  const percent = (share) => `${Math.round(100 * share)}%`;
  const leak = method.lone && method.damping ? " A word with no edge has no one to pass to, so the total sinks, and is scaled back to 1 at the end." : "";
  return {
    sentence: `In each iteration, every word passes ${percent(method.damping)} of its score to its neighbours, and gets ${percent(1 - method.damping)} of its preference anew.${leak}`,
    equation: working,
    stage: [
      html("div", { class: "player" }, play, once, html("div", { class: "track", title: `The score of “${data.words[word]}”` }, trace(method, word), slider), status),
      leaders,
      html("p", { class: "note" }, data.note),
      graph.element,
    ],
    parting: (each) =>
      `${each.edgeWeights ? "Its own" : "The shared"} graph, λ = ${each.damping}: “${data.words[word]}” goes from ${figure(each.history[0][word])} to ${figure(each.scores[word])}.` +
      (each.name === "tpr" ? " This one walk equals all the topics' walks, mixed." : ""),
  };
}
