"""The topics as a table for an appendix."""

from collections.abc import Sequence
from dataclasses import dataclass

from keyx.analyses.concepts.trends import Trends
from keyx.analyses.documents.records import heading_of, short_authors
from keyx.analyses.themes.topic_counts import TopicCounts
from keyx.analyses.themes.topics import Topic
from keyx.engine.documents import Document
from keyx.readers import bibliographic_record

TOPIC_HEADER = ("topic", "name", "documents", "share of documents", "concepts", "trend", "key documents")
_CONCEPTS, _KEY_DOCUMENTS = 8, 3


@dataclass(frozen=True)
class TopicRow:
    topic: Topic
    documents: int  # that have it as their main topic
    share: float
    concepts: list[str]
    trend: str  # empty without dates
    key_documents: dict[str, str]  # from each one's id to its citation

    def cells(self) -> list[object]:
        """The row's cells, in the order of TOPIC_HEADER."""
        figures = self.documents, round(self.share, 4)
        cited = list(self.key_documents.values())
        return [self.topic.number, self.topic.name, *figures, self.concepts, self.trend, cited]


def topic_rows(
    topics: Sequence[Topic],
    counts: TopicCounts,
    concepts: Sequence[Sequence[str]],
    trends: Trends | None,
    documents: Sequence[Document],
) -> list[TopicRow]:
    """One row a topic. `concepts` has each topic's, the best first."""
    verdicts = {trend.item: trends.verdict(trend) for trend in trends.tested} if trends else {}
    return [
        TopicRow(
            topic,
            int(counts.sizes[topic.place]),
            float(counts.sizes[topic.place] / max(counts.sizes.sum(), 1)),
            list(concepts[topic.place][:_CONCEPTS]),
            verdicts.get(topic.place, ""),
            {
                documents[number].id: _cited(documents[number])
                for number in counts.documents_of(topic.place)[:_KEY_DOCUMENTS]
            },
        )
        for topic in topics
    ]


def _cited(document: Document) -> str:
    """Such as "Kelp and otters (Liu et al., 2019)"."""
    record = bibliographic_record(document)
    source = ", ".join(filter(None, [short_authors(record), record.year]))
    return heading_of(document) + (f" ({source})" if source else "")
