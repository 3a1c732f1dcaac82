"""Keywords for a record by the habits of the other records' authors, which may not stand in its text."""

from collections.abc import Iterator
from dataclasses import replace
from heapq import merge
from itertools import islice

import numpy as np

from keyx.engine.analysis import Analysis
from keyx.engine.documents import Keyphrase
from keyx.engine.rankers import METHODS, repeats
from keyx.engine.rankers.learned import MOST_SUGGESTED, best_count, scored_phrases
from keyx.engine.rankers.learned.corpus_features import cells
from keyx.engine.rankers.learned.corpus_stages import alpha_factors, corpus_trees, mentions_of, profiles_of
from keyx.engine.rankers.learned.given_keywords import GivenKeywords
from keyx.engine.rankers.learned.keyword_proposals import Proposals, proposals_for
from keyx.engine.rankers.learned.stages import stages_of
from keyx.engine.rankers.parameters import sigmoid
from keyx.engine.rankers.ranking import Ranking, best_first
from keyx.engine.settings import Settings
from keyx.engine.words.base_forms import PhraseFinder
from keyx.engine.words.stop_lists import is_stopped
from keyx.engine.words.thesaurus import PreferredLabels
from keyx.support.arrays import bounds_of

# A keyword names at most so many of the records that it came from, the most similar first.
_SOURCES = 3
# One that is no candidate is left out if its chance is under this.
_LEAST_CHANCE = 0.03


def suggested_keywords(
    analysis: Analysis,
    settings: Settings,
    given: GivenKeywords,
    top: int | None,
    labels: PreferredLabels | None = None,
) -> list[list[Keyphrase]]:
    """Each document's best phrases and other records' keywords. With `top` None, it chooses how many."""
    model = METHODS["learned"].model_in(settings, analysis.language)
    assert model is not None
    stages, (phrases, log_odds) = stages_of(model), scored_phrases(analysis, model)
    if not len(phrases):
        return [[] for _ in analysis.documents]
    proposals = proposals_for(given, profiles_of(analysis, phrases, log_odds), phrases, log_odds)
    chances, scores = corpus_trees().chances(proposals, log_odds), sigmoid(log_odds)
    scores[proposals.phrase] = chances[: len(proposals.phrase)]
    moved = scores * alpha_factors(*mentions_of(analysis, phrases), settings.alpha)
    ranking = Ranking(analysis, settings, phrases, moved, says_once=stages.says_once).under(labels)

    lacking = np.flatnonzero(chances >= _LEAST_CHANCE)
    lacking = lacking[lacking >= len(proposals.phrase)]
    mentions = given.peers.mentions_of(given.keys[proposals.keyword[lacking]])
    weighed = chances[lacking] * alpha_factors(mentions, np.array(len(given.peers)), settings.alpha)
    owner = proposals.document[lacking]
    orders = best_first(weighed, owner, bounds_of(owner, len(analysis.documents)))
    lists = []
    for number, found in enumerate(_with_own_scores(ranking, top or MOST_SUGGESTED)):
        wanted = zip(proposals.keyword[lacking[orders[number]]], weighed[orders[number]], strict=True)
        borrowed = (_borrowed(given, proposals, number, int(each), float(score)) for each, score in wanted)
        both = merge(found, _allowed(borrowed, analysis, number, labels), key=lambda each: -each.score)
        own = scores[slice(*phrases.bounds[number : number + 2])], chances[lacking[orders[number]]]
        count = top or best_count(np.sort(np.concatenate(own))[::-1], stages.reach)
        listed = list(islice(repeats.keywords_said_once(both, analysis.language), count))
        falling = np.minimum.accumulate([each.score for each in listed])
        lists.append(
            [replace(each, score=score) for each, score in zip(listed, falling.tolist(), strict=True)]
        )
    return lists


def _with_own_scores(ranking: Ranking, top: int) -> Iterator[list[Keyphrase]]:
    """Each document's phrases in the order of their scores, and enough of them to fill its list."""
    depth = top + 2 * repeats.HEAD
    for rows, found in zip(ranking.best(depth), ranking.keyphrases(depth), strict=True):
        scored = zip(found, ranking.scores[rows].tolist(), strict=True)
        yield sorted((replace(each, score=score) for each, score in scored), key=lambda each: -each.score)


def _borrowed(
    given: GivenKeywords, proposals: Proposals, number: int, keyword: int, score: float
) -> Keyphrase:
    """The keyword as the most similar record that has it wrote it."""
    having = given.records_with(keyword)
    row = np.full(len(having), number)
    others = cells(proposals.own, row, having) == 0
    order = np.argsort(-cells(proposals.similarities, row[others], having[others]), kind="stable")
    peers = having[others][order[:_SOURCES]].tolist()
    return Keyphrase(given.spellings[peers[0]][keyword], score, (), tuple(given.ids[peer] for peer in peers))


def _allowed(
    borrowed: Iterator[Keyphrase], analysis: Analysis, number: int, labels: PreferredLabels | None
) -> Iterator[Keyphrase]:
    """Those that the stop list and the vocabulary allow. One that does stand in the text gets its spans."""
    finder = PhraseFinder(analysis.documents[number].content, analysis.language)
    for keyword in borrowed:
        name = labels.of(keyword.phrase) if labels else keyword.phrase
        if name and not is_stopped(keyword.phrase, analysis.background.settings.stop_list, analysis.language):
            spans = tuple(finder.spans(keyword.phrase))
            yield replace(keyword, phrase=name, spans=spans, sources=() if spans else keyword.sources)
