"""The phrases that the ranker chooses among: whole terms, their parts, and their near relations."""

import numpy as np

from keyx.engine.analysis import Analysis
from keyx.engine.text.english import POSSESSIVES, PREFIXES
from keyx.engine.text.tokens import NOUNS, Exclusion, Tag
from keyx.engine.words.candidate_words import Words
from keyx.engine.words.phrases import Phrases, phrases_at
from keyx.engine.words.plain_terms import breaks, link_tokens, too_general
from keyx.engine.words.span_keys import within
from keyx.support.arrays import Indices, Mask

LONGEST = 6
# A phrase may hold one of these, as in "degrees of freedom", but neither starts nor ends with it.
LINKS = frozenset({"of", "and", "/", "&", *POSSESSIVES})
# In a text of over LONG_TEXT tokens, a phrase has to recur unless it stands among the first OPENING.
LONG_TEXT, OPENING = 1500, 400


def wide_phrases(analysis: Analysis) -> Phrases:
    """Each content word alone, each run of them that ends in a noun or a gerund, and each whole term."""
    words, terms = analysis.words, analysis.phrases
    start, stop = _RUNS[analysis.language.grammar](words, *analysis.bonds)
    size = len(words.node) + 1
    spans = np.sort(np.concatenate([start * size + stop, terms.start * size + terms.stop]))
    start, stop = np.divmod(spans[np.diff(spans, prepend=-1) > 0], size)
    kept = _worth_ranking(words, start, stop)
    return phrases_at(words, start[kept], stop[kept], analysis.background.settings.stop_list.phrases)


def fewest_uses(tokens: Indices) -> Indices:
    """How often a phrase has to stand in a text of so many tokens, if it is not in the opening."""
    return 1 + (tokens > LONG_TEXT).astype(int) + (tokens > 3 * LONG_TEXT)


def _english_runs(words: Words, bound: Mask, ends: Mask) -> tuple[Indices, Indices]:
    tokens = words.tokens
    verb, gerund = tokens.tag == Tag.VERB, tokens.ending("ing")
    participle = verb & (gerund | tokens.ending("ed", "en"))
    prefix = tokens.among(PREFIXES)
    content = words.allowed & (
        (words.node >= 0) | participle | np.isin(tokens.tag, (Tag.ADV, Tag.X, Tag.NUM))
    )
    head = ends | words.allowed & ~prefix & (np.isin(tokens.tag, NOUNS) | (content & gerund))
    link = tokens.among(LINKS) & ~words.stopped & (tokens.tag <= Tag.MODIFIER)
    # "Non small cell" holds no "small cell", and "vitamin A" no "A".
    letter = tokens.letters - tokens.ending(".") == 1
    may_start = ~(bound & tokens.before(prefix)) & ~(letter & tokens.before(words.node >= 0))

    alone = np.flatnonzero(
        (content | (verb & words.allowed)) & may_start & ~prefix & ~(letter & tokens.ending("."))
    )
    starts, stops = [alone], [alone + 1]
    start = np.flatnonzero((content | (np.roll(bound, -1) & ~bound)) & may_start)
    links = np.zeros(len(start), int)
    for length in range(2, LONGEST + 1):
        inside = start + length <= len(tokens.form)
        start, last = start[inside], start[inside] + length - 1
        links = links[inside] + (link & ~bound)[last]
        goes_on = (content | link | bound)[last] & ~tokens.opens[last] & (links <= 1)
        start, links, last = start[goes_on], links[goes_on], last[goes_on]
        starts.append(start[head[last]])
        stops.append(last[head[last]] + 1)
    return np.concatenate(starts), np.concatenate(stops)


def _plain_runs(words: Words, bound: Mask, ends: Mask) -> tuple[Indices, Indices]:
    """Runs of candidate words, with up to two links such as "de la" among them."""
    tokens, word = words.tokens, words.node >= 0
    link = link_tokens(tokens) & ~words.stopped & ~word
    noun = word & np.isin(tokens.tag, NOUNS)
    plain = word & (tokens.bars == Exclusion.NONE)[tokens.form]
    may_start, head = (noun, plain) if tokens.language.head_first else (word, noun & plain)
    alone = np.flatnonzero(plain & noun & ~too_general(words))
    starts, stops = [alone], [alone + 1]
    start, new_link = np.flatnonzero(may_start), link & ~tokens.before(link)
    links, continues = np.zeros(len(start), int), (word | link | bound) & ~breaks(tokens)
    for length in range(2, LONGEST + 1):
        inside = start + length <= len(word)
        start, last = start[inside], start[inside] + length - 1
        links = links[inside] + new_link[last]
        goes_on = continues[last] & (links <= 2)
        start, links, last = start[goes_on], links[goes_on], last[goes_on]
        starts.append(start[(head | ends)[last]])
        stops.append(last[(head | ends)[last]] + 1)
    return np.concatenate(starts), np.concatenate(stops)


_RUNS = {"english": _english_runs, "plain": _plain_runs}


def _worth_ranking(words: Words, start: Indices, stop: Indices) -> Mask:
    tokens = words.tokens
    document = tokens.document[start]
    needed = fewest_uses(np.diff(tokens.bounds))[document]
    if (needed == 1).all():
        return needed == 1
    keys = within(words.span_keys(start, stop), document)
    _, first, phrase, uses = np.unique(keys, return_index=True, return_inverse=True, return_counts=True)
    return (uses[phrase] >= needed) | (start[first][phrase] - tokens.bounds[document] < OPENING)
