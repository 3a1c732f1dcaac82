"""From documents to the list of their concepts, as the command and `keyx.concepts` give it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from keyx.analyses.concepts.concept_list import ConceptCounts, ConceptList
from keyx.analyses.concepts.concept_network import ConceptNetwork, concept_network
from keyx.analyses.concepts.mentions import PieceText
from keyx.analyses.concepts.term_index import gold_nominations, index_terms, ranked_nominations
from keyx.analyses.concepts.timeline import Timeline, timeline_of
from keyx.analyses.concepts.topic_concepts import home_topics, naming_terms, topic_names
from keyx.analyses.concepts.trends import Trends, find_trends, mean_times
from keyx.engine.analysis import Background
from keyx.engine.documents import Concept, Document
from keyx.engine.pipeline import fit
from keyx.engine.rankers import METHODS
from keyx.engine.rankers.knowledge_reach import knowledge_notice
from keyx.engine.settings import FitSettings, Settings, require
from keyx.engine.words.thesaurus import Thesaurus
from keyx.errors import warn
from keyx.readers import column_labels, with_column_labels
from keyx.readers.copies import counted_once, without_copies
from keyx.support.arrays import Indices, Vector
from keyx.support.progress import Progress, part, quietly
from keyx.support.workers import BatchMapper


@dataclass(frozen=True, eq=False)
class Overview:
    """The best `size` concepts of some documents, with their network and their trends."""

    counts: ConceptCounts
    timeline: Timeline | None
    size: int
    background: Background
    topic_names: Sequence[str]

    @cached_property
    def network(self) -> ConceptNetwork:
        return concept_network(self.counts, self.size, self.background)

    @cached_property
    def trends(self) -> Trends | None:
        return find_trends(self.counts, self.timeline) if self.timeline else None

    def mean_years(self, concepts: Indices) -> Vector:
        if self.timeline is None or len(self.timeline.periods) < 2:
            return np.full(len(concepts), np.nan)
        return mean_times(self.counts, concepts, self.timeline)

    def listed(self, chosen: Indices | None = None) -> list[Concept]:
        """These concepts, or the best."""
        counts, concepts, trends = self.counts, self.counts.concepts, self.trends
        chosen = counts.best(self.size) if chosen is None else chosen
        topics = home_topics(concepts, chosen, self.background)
        found = trends.found if trends else []
        direction = {each.item: each.kind for each in found if each.kind != "burst"}
        burst = {each.item: trends.span(each.earlier) for each in found if trends and each.kind == "burst"}
        return [
            Concept(
                concepts.label(concept),
                int(counts.mentioning[concept]),
                tuple(concepts.variants(concept)),
                topic + 1 or None,
                direction.get(concept),
                burst.get(concept),
                int(counts.nominating[concept]),
                concepts.id_of(concept) or None,
            )
            for concept, topic in zip(chosen.tolist(), topics.tolist(), strict=True)
        ]


def overview_of(
    documents: Sequence[Document],
    fitting: FitSettings,
    settings: Settings | None,
    thesaurus: Thesaurus,
    top: int,
    mapper: BatchMapper = map,
    progress: Progress = quietly,
    time_column: str | None = None,
) -> Overview:
    """The concepts by the method of `settings`, or by the gold keyphrases if that is None."""
    require(top >= 1, f"The number of concepts must be at least 1, not {top}.")
    require(len(documents) > 0, "There are no documents. Give at least one text.")
    given, documents = len(documents), without_copies(documents)
    if len(documents) < given:
        warn(counted_once(given - len(documents)))
    timeline = _timeline(documents, time_column)
    nominations = gold_nominations(documents) if settings is None else []
    peers = settings is not None and METHODS[settings.method].uses == "peers"
    corpus = fit(documents, fitting, part(progress, 0, 0.8), peers=peers, mapper=mapper)
    warn(*corpus.background.notes)
    if settings is not None:
        warn(knowledge_notice(corpus.background, settings))
        nominations = ranked_nominations(corpus, settings, mapper, part(progress, 0.8, 1))
    index = index_terms(PieceText(corpus.tokens, documents), nominations, ranked=settings is not None)
    counts = ConceptList(index, thesaurus).among()
    if thesaurus.controlled and not len(counts.order):
        warn("No document mentions a term of the vocabulary. Check its language, and how it was read.")
    names = topic_names(naming_terms(corpus), thesaurus, corpus.background)
    return Overview(counts, timeline, top, corpus.background, names)


def _timeline(documents: Sequence[Document], column: str | None) -> Timeline | None:
    """The timeline, with a warning if it has a doubt. The column may be named as in its file: PY."""
    if column is not None:
        own = next((each.metadata for each in documents if column in each.metadata), {})
        column = column_labels(own).get(column, column)
    timeline = timeline_of(with_column_labels(documents), column)
    warn(timeline.doubt if timeline else "")
    return timeline
