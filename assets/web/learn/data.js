// The shape of what Python sends for the Learn page, and of what a step gets and gives.
// A word is its place in `words`, and lists that hold one value a word follow that order.

/**
 * @import { Network } from "../graph/data.js"
 * @import { Content } from "../shared/dom.js"
 * @import { Passage } from "../shared/passage.js"
 * @import { Theme } from "../shared/print.js"
 */

/**
 * @typedef {object} Lesson
 * @property {string} identity
 * @property {string} layoutIdentity The same for as long as the words keep their places.
 * @property {string} note Says so if only a part of the graph is drawn.
 * @property {string[]} words
 * @property {number} followed The word with most to show.
 * @property {number} window
 * @property {boolean} windowOverCandidates
 * @property {{name: string, headFirst: boolean}} language
 * @property {boolean} asPublished The papers' candidates, and plain sums.
 * @property {Tagging} tagging
 * @property {{passage: Passage, count: number, occurrences: number, phrases: Record<number, {text: string, words: number[]}>}} candidates
 * @property {Topics} topics
 * @property {string[]} topicColours
 * @property {string[]} relationLabels
 * @property {string[]} featureLabels
 * @property {Method[]} methods
 */

/**
 * @typedef {object} Tagging
 * @property {{text: string, tag: string, meaning: string, role: string, word: number | null}[]} tokens The first of `total`.
 * @property {number} in_title
 * @property {number} total
 * @property {number} other_tags
 * @property {number} barred
 * @property {number} kept
 * @property {number} words
 */

/**
 * @typedef {object} Topics The document's largest.
 * @property {string[]} names
 * @property {number} in_model
 * @property {number[]} in_corpus p(t)
 * @property {number[]} in_document p(t | d)
 * @property {number[][]} given_word p(t | w)
 * @property {(number[] | null)[]} word_given p(w | t); null for a word that the model has not seen.
 * @property {number[]} word_prior p(w)
 */

/**
 * @typedef {object} Method
 * @property {"tpr" | "stpr" | "sr" | "seafarer"} name
 * @property {string} label
 * @property {string} title
 * @property {string} colour
 * @property {number} damping
 * @property {number} exponent
 * @property {Network} network
 * @property {number} edges
 * @property {number[] | null} edgeWeights SEAFARER's, one a relation and then the bias.
 * @property {number[]} out
 * @property {number[]} degrees
 * @property {number} lone How many words have no edge.
 * @property {{weights: number[], ingredients: number[][], raw: number[], total: number}} recipe Of the preference.
 * @property {number[][]} history The words' scores at each iteration, from the preference on.
 * @property {number[]} totals
 * @property {number[]} changes
 * @property {number[]} scores
 * @property {Sum[]} phrases Best first.
 */

/**
 * @typedef {{text: string, score: number, labels: string[], parts: number[], words: (number | null)[], factors: Factor[]}} Sum
 * @typedef {{label: string, value: number}} Factor Recurrence, then earliness.
 */

/**
 * @typedef {{step: number, method: number, word: number}} Chosen
 * @typedef {{frame: number, playing: boolean, timer?: number}} Player
 */

/**
 * @typedef {object} State
 * @property {Lesson} data
 * @property {Method} method
 * @property {number} word The one that is followed.
 * @property {Player} player
 * @property {{width: number, height: number}} room For the graph.
 * @property {Theme} theme
 * @property {(changes: Partial<Chosen>) => void} set
 * @property {(phrase: string, method?: Method) => void} why
 */

/**
 * @typedef {object} Step
 * @property {string} sentence
 * @property {HTMLElement} [equation]
 * @property {Content} stage
 * @property {string} [alike] For a step that all methods share.
 * @property {(method: Method) => string} [parting] For one at which they part.
 */
