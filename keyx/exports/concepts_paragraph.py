"""A paragraph for a paper's methods section on the concepts or topics: how they were found and tested."""

from collections.abc import Iterator, Sequence
from importlib.metadata import version

from keyx.analyses.concepts.discoveries import FALSE_DISCOVERY_RATE, FEWEST_MENTIONING
from keyx.analyses.concepts.overview import Overview
from keyx.analyses.concepts.term_index import NOMINATED
from keyx.analyses.concepts.timeline import Timeline
from keyx.analyses.concepts.trends import Trends
from keyx.analyses.evaluation.outside_methods import OutsideMethod
from keyx.analyses.themes.topic_counts import TopicCounts
from keyx.engine.pipeline import Corpus
from keyx.engine.rankers.citations import LDA, Citation
from keyx.engine.settings import Settings
from keyx.exports.methods_paragraph import lda_sentences, methods_paragraph, vocabulary_sentence
from keyx.support.wording import counted, listed

_CITED = (
    Citation(
        "Benjamini and Hochberg, 1995",
        "Benjamini, Y., and Hochberg, Y. (1995). Controlling the false discovery rate: a practical and "
        "powerful approach to multiple testing. Journal of the Royal Statistical Society B, 57(1), 289–300.",
    ),
    LDA,
    Citation(
        "van der Maaten and Hinton, 2008",
        "van der Maaten, L., and Hinton, G. (2008). Visualizing data using t-SNE. Journal of Machine "
        "Learning Research, 9, 2579–2605.",
    ),
    Citation(
        "van Eck and Waltman, 2009",
        "van Eck, N. J., and Waltman, L. (2009). How to normalize cooccurrence data? An analysis of some "
        "well-known similarity measures. JASIST, 60(8), 1635–1651.",
    ),
)
_TEST = (
    "Each test was a Mantel–Haenszel test, corrected for continuity, with a saddlepoint approximation of its "
    "tails."
)
_FOR_CONCEPTS = (
    f"{_TEST} An effect had to hold in the whole texts, and in three life tables of first mentions that "
    "compared equal stretches of titles, texts and keywords: their openings in words, their openings in "
    "proportion to the lengths of the same rank in each group, and evenly thinned texts. The largest "
    "p-value counted. Shares of documents are standardised to the lengths of all texts tested."
)
_FOR_TOPICS = (
    f"{_TEST} An effect had to hold both in all texts and within classes of length, each half a doubling "
    "wide. The larger p-value counted."
)


def concepts_paragraph(
    corpus: Corpus,
    source: Settings | OutsideMethod | None,
    overview: Overview,
    filters: Sequence[str] = (),
    *,
    short: bool = False,
) -> str:
    """The paragraph, after the one on the keyphrases and before the references. No source is the gold."""
    documents, keyx = counted(len(corpus.documents), "document"), f"keyx {version('keyx')}"
    references: list[str] = []
    if isinstance(source, Settings):
        opening, *references = methods_paragraph(corpus, source, NOMINATED, short=short).split("\n\n")
    elif source:
        taken = f"up to {NOMINATED} keyphrases each from {source.name}"
        if missing := sum(not source.covers(document) for document in corpus.documents):
            taken += f", which had none for {missing:,} of them"
        opening = f"We analysed {documents} with {keyx}, taking {taken}."
    else:
        opening = f"We analysed {documents} with {keyx}, taking the keywords that came with them."
    fit = "" if corpus.background.borrowed else lda_sentences(corpus, short=short)
    fit = "" if fit in opening else fit
    text = " ".join([*_concepts(corpus, overview, filters), *_map(overview, fit), *_tests(overview, short)])
    references += (work.full for work in _CITED if work.short in text)
    return "\n\n".join([opening, text, *sorted(set(references), key=str.casefold)])


def _concepts(corpus: Corpus, overview: Overview, filters: Sequence[str]) -> Iterator[str]:
    forms = corpus.language.variation
    generic = "generic words and " if corpus.language.has_own_models else ""
    yield (
        f"Keyphrases were merged into concepts where they differed only in {forms}, case, hyphens or an "
        "acronym that the corpus defined with one meaning."
    )
    if (labels := overview.counts.concepts.labels).entries:
        yield vocabulary_sentence(labels)
    if filters:
        yield f"We kept the {counted(overview.counts.documents, 'document')} with {listed(filters)}."
    yield (
        "Concepts were ranked mainly by the number of documents that had them as a keyphrase, leaving out "
        f"{generic}fragments of longer concepts, and were counted in every document "
        "that mentioned them."
    )


def _map(overview: Overview, fit: str) -> Iterator[str]:
    """The sentences on the map. `fit` says how the topics were fitted, unless the paragraph has said so."""
    network = overview.network
    if network.regions:
        yield f"{fit} Each concept was assigned to the topic that its words most belonged to.".lstrip()
    if network.together.any():
        favouring = "favours links within topics and " if network.regions else ""
        yield (
            f"The top {counted(len(network.concepts), 'concept')} were linked by the association strength "
            "of their co-occurrence in documents (van Eck and Waltman, 2009), with one added to the "
            "expected count. The map is a t-SNE layout (van der Maaten and Hinton, 2008) that "
            f"{favouring}was spread to make room for labels, so only its neighbourhoods, not its distances, "
            "have a meaning."
        )


def _tests(overview: Overview, short: bool) -> Iterator[str]:
    trends = overview.trends
    if not (overview.timeline and trends and trends.tested):
        return
    if short:
        yield (
            f"We tested the {counted(len(trends.tested), 'leading concept')} for trends and bursts from "
            f"{trends.periods[0]} to {trends.periods[-1]}, by Mantel–Haenszel tests that allowed for the "
            f"texts' length, at a false discovery rate of {FALSE_DISCOVERY_RATE:.0%} (Benjamini and "
            "Hochberg, 1995)."
        )
    else:
        yield (
            f"For the {counted(len(trends.tested), 'leading concept')} with {FEWEST_MENTIONING} or more "
            f"documents, we tested the share of documents {_trend_tests(trends, overview.timeline)} "
            f"{_FOR_CONCEPTS}"
        )


def _trend_tests(trends: Trends, timeline: Timeline) -> str:
    return (
        f"from {trends.periods[0]} to {trends.periods[-1]}, by the column “{timeline.column}”, for a trend "
        "on the periods' mid-ranks and for a burst that had ended (Bonferroni-corrected for the runs of "
        f"periods tried), at a false discovery rate of {FALSE_DISCOVERY_RATE:.0%} (Benjamini and Hochberg, "
        "1995)."
    )


def topics_paragraph(corpus: Corpus, counts: TopicCounts, timeline: Timeline | None) -> str:
    """A paragraph on the topics and their table, with its references below it."""
    sentences = [
        f"We analysed {counted(len(corpus.documents), 'document')} with keyx {version('keyx')}.",
        lda_sentences(corpus),
        f"Each of the {counts.sizes.sum():,} distinct texts with a topic counted for its largest one. A "
        "topic's key documents were those with the highest product of its share of the text and the cosine "
        "between their words and the topic's.",
    ]
    if timeline and (trends := counts.over_time(timeline)).tested:
        sentences.append(f"We tested each topic's share of documents {_trend_tests(trends, timeline)}")
        sentences.append(_FOR_TOPICS)
    text = " ".join(sentences)
    return "\n\n".join([text, *sorted(work.full for work in _CITED if work.short in text)])


def contrasts_sentence(tested: int, column: str, groups: Sequence[str], filters: Sequence[str]) -> str:
    """What to add to the paragraph for a comparison of two groups, each given with its size."""
    among = f" with {listed(filters)}" if filters else ""
    return (
        f"We grouped the documents{among} by the column “{column}”. "
        f"We compared {' with '.join(groups)} on the {counted(tested, 'leading concept')} that "
        f"{FEWEST_MENTIONING} or more of them mentioned, by two-sided tests at a false discovery rate of "
        f"{FALSE_DISCOVERY_RATE:.0%} (Benjamini–Hochberg). {_FOR_CONCEPTS} Their "
        "differences have Newcombe's 95% intervals, with the groups' sizes reduced by the information that "
        "the adjustment cost."
    )
