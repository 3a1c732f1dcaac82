import numpy as np
import pytest

from keyx.analyses.concepts.columns import grouping
from keyx.analyses.concepts.timeline import Timeline, timeline_of
from keyx.analyses.themes.topic_counts import TopicCounts
from keyx.analyses.themes.topics import DocumentTopics, corpus_topics, document_topics
from keyx.engine.documents import Document
from keyx.engine.pipeline.samples import sample_corpus
from keyx.exports.concepts_paragraph import topics_paragraph
from keyx.exports.topic_table import topic_rows

YEARS = [str(year) for year in range(2010, 2020)]


def counts_of(main, lengths, topics=10):
    found = DocumentTopics(main[:, None], np.ones((len(main), 1)), np.ones(len(main)))
    return TopicCounts(topics, found, lengths, main >= 0)


def grouped(values):
    return grouping([Document(str(n), "", metadata={"kind": f"k{v}"}) for n, v in enumerate(values)], "kind")


@pytest.mark.slow
def test_neither_chance_nor_longer_texts_make_a_trend_or_a_difference():
    draw, part = np.random.default_rng(0), np.arange(600) // 60
    timeline, groups, alarms = Timeline("year", YEARS, part), grouped(part), np.zeros(2)
    for _ in range(40):
        counts = counts_of(draw.integers(10, size=600), draw.lognormal(4.5 + part / 6, 0.3).astype(int))
        alarms += bool(counts.over_time(timeline).found), counts.by_value(groups).sign.any()
    assert alarms.max() <= 2


def test_a_planted_change_is_found_with_its_plain_shares_beside_a_topic_without_documents():
    part, draw = np.arange(600) // 60, np.random.default_rng(0)
    main = np.where(np.arange(600) % 60 < 3 * part, 0, draw.integers(1, 9, size=600))
    counts = counts_of(main, draw.lognormal(5, 0.3, 600).astype(int))
    trends = counts.over_time(Timeline("year", YEARS, part))
    assert trends.verdict(trends.tested[0]) == "rising (q < 0.001)"
    assert trends.tested[0].shares == pytest.approx(np.arange(10) / 20)
    assert (trends.tested[0].earlier.share, trends.tested[9].kind) == (pytest.approx(0.05), "steady")
    table = counts.by_value(grouped(part >= 5))
    assert (table.counts[:, 0].tolist(), table.sign[:, 0].tolist()) == ([30, 105], [-1, 1])
    assert not table.sign[:, 9].any() and np.isfinite(table.q).all()


def test_the_table_counts_a_text_once_and_names_no_copy_as_a_key_document():
    corpus = sample_corpus()
    found, topics, timeline = document_topics(corpus), corpus_topics(corpus), timeline_of(corpus.documents)
    copy, *others = found.documents_of(0)
    counts = TopicCounts.of(corpus, found, [copy])
    rows = topic_rows(topics, counts, [["a", "b"]] * 8, counts.over_time(timeline), corpus.documents)
    assert (rows[0].documents, sum(row.documents for row in rows)) == (len(others), 119)
    keys = [corpus.documents[number] for number in others[:3]]
    assert rows[0].key_documents == {each.id: f"{each.title} ({each.metadata['year']})" for each in keys}
    trends = {row.topic.name.split(",")[0]: row.trend.split(" (")[0] for row in rows}
    assert (trends["words"], trends["clinical trials"]) == ("falling", "burst in 2018–2019")
    text = topics_paragraph(corpus, counts, timeline)
    assert "Each of the 119 distinct texts" in text and "\n\nBlei, " in text and "standardised" not in text
