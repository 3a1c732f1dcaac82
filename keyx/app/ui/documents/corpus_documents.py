"""What the table and the reading view know of the corpus's documents, and where a click leads."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from keyx.analyses.concepts.concept_list import ConceptCounts, ConceptList
from keyx.analyses.concepts.term_index import NOMINATED, Nominations
from keyx.analyses.documents.records import Records
from keyx.analyses.documents.similar import SimilarDocuments
from keyx.app.ui.shared.caching import cached
from keyx.app.ui.shared.column_counts import corpus_timeline
from keyx.app.ui.shared.concept_source import ConceptSource, ready_concepts, ready_nominations, source_of
from keyx.app.ui.shared.document_filters import records_of
from keyx.app.ui.shared.kept_vocabulary import labels_for_lists
from keyx.app.ui.shared.view import View
from keyx.engine.pipeline import Corpus
from keyx.engine.words.thesaurus import PreferredLabels


@dataclass(frozen=True, eq=False)
class CorpusDocuments:
    view: View
    source: ConceptSource
    nominations: Nominations | None  # None until all documents are ranked
    labels: PreferredLabels | None
    records: Records

    @classmethod
    def of(cls, view: View) -> "CorpusDocuments":
        source = source_of(view)
        return cls(view, source, ready_nominations(view, source), labels_for_lists(view), records_of(view))

    def keyphrases(self, numbers: Sequence[int]) -> list[list[str]]:
        """These documents' keyphrases, under the corpus's vocabulary. A download may call it."""
        settings, labels = self.source.settings, self.labels
        if self.nominations is not None and not (settings and labels):
            lists = [self.nominations[number] for number in numbers]
            return [labels.applied(each) for each in lists] if labels else lists
        if settings is None or not self.view.can_rank(settings.method):
            return [[] for _ in numbers]
        ranked = self.view.corpus.keyphrases(settings, NOMINATED, numbers=numbers, labels=labels)
        return [[each.phrase for each in found] for found in ranked]

    @cached_property
    def concepts(self) -> ConceptCounts | None:
        """The corpus's concepts, or None until all documents are ranked."""
        concepts = ready_concepts(self.view, self.source)
        return _counted(concepts) if concepts else None

    def similar(self) -> SimilarDocuments:
        concepts = self.concepts.concepts if self.concepts else None
        return _similar(self.view.key, concepts, self.view.corpus, self.nominations if concepts else None)

    @cached_property
    def years(self) -> list[str]:
        """Each document's year, or its month or day if the corpus spans few years."""
        if (timeline := corpus_timeline(self.view)) is None:
            return [record.year for record in self.records.all]
        return [timeline.periods[at] if at >= 0 else "" for at in timeline.period.tolist()]

    @property
    def has_topics(self) -> bool:
        """False for a corpus that is too small for topics of its own."""
        return not self.view.corpus.background.borrowed


@cached(2)
def _counted(concepts: ConceptList) -> ConceptCounts:
    return concepts.among()


@cached(2, "Finding similar documents…")
def _similar(
    key: object, concepts: ConceptList | None, _corpus: Corpus, _phrases: Nominations | None
) -> SimilarDocuments:
    return SimilarDocuments(_corpus, _phrases, concepts)
