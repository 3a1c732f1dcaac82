// The map of concepts as keyx/figures/concept_scene.py describes it.

/**
 * @typedef {object} MapNode In the map's own units. The best concept comes first.
 * @property {string} label
 * @property {string[]} lines The label, wrapped.
 * @property {string[]} variants
 * @property {number} x
 * @property {number} y
 * @property {number} radius
 * @property {number} font
 * @property {number} region Its topic's place in the first colouring's key, or -1.
 * @property {number} documents That mention it.
 * @property {number} keyphraseIn
 *
 * @typedef {object} Colouring
 * @property {string} name
 * @property {string[]} colours Of each node.
 * @property {string[]} notes What each node's colour says.
 * @property {{name: string, number?: number, colour: string, nodes: number[]}[]} key
 * @property {boolean} isScale The key runs from one colour to the next.
 *
 * @typedef {object} Scene
 * @property {number} width
 * @property {number} height
 * @property {string} caption
 * @property {MapNode[]} nodes
 * @property {[number, number, number][]} links Two nodes, and a weight of up to 1.
 * @property {[number, number][][]} neighbours Each node's closest, with the documents that mention both.
 * @property {Colouring[]} colourings The first is by topic.
 *
 * @typedef {{left: number, top: number, right: number, bottom: number}} Box
 */

export const LINE_HEIGHT = 1.12;

/**
 * The nodes that hold the query in some spelling. Those that are the query come first, then those that have it as whole words,
 * and then those with a word that begins with it.
 * @param {Pick<MapNode, "label" | "variants">[]} nodes
 * @param {string} query In lower case.
 */
export function matching(nodes, query) {
  /** @param {string} text */
  const spaced = (text) => ` ${text.replaceAll("-", " ")} `;
  /** @param {string} name */
  function closeness(name) {
    const [words, wanted] = [spaced(name.toLowerCase()), spaced(query)];
    return [words === wanted, words.includes(wanted), words.includes(wanted.slice(0, -1)), words.includes(wanted.slice(1, -1))].filter(Boolean).length;
  }
  const best = nodes.map(({ label, variants }) => Math.max(...[label, ...variants].map(closeness)));
  return [...nodes.keys()].filter((i) => best[i]).sort((a, b) => best[b] - best[a]);
}
