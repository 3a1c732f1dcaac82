"""What the pages say of the sample, against what its texts and columns show."""

import re
from collections import Counter
from dataclasses import replace

import numpy as np
import pytest

from keyx.analyses.concepts.concept_list import ConceptList
from keyx.analyses.concepts.concordance import occurrences_of
from keyx.analyses.concepts.mentions import PieceText
from keyx.analyses.concepts.overview import Overview
from keyx.analyses.concepts.term_index import index_terms, ranked_nominations
from keyx.analyses.concepts.timeline import timeline_of
from keyx.analyses.concepts.topic_concepts import naming_terms, topic_names
from keyx.analyses.concepts.trends import named_trends
from keyx.engine import pipeline
from keyx.engine.documents import Document
from keyx.engine.pipeline.samples import sample_corpus
from keyx.engine.settings import FitSettings, Settings
from keyx.engine.words.thesaurus import PreferredLabels, Thesaurus, VocabularyEntry
from keyx.exports.concept_files import term_rows
from keyx.exports.concepts_paragraph import concepts_paragraph
from keyx.figures.count_figures import time_figure

LEARNED = Settings("learned")


@pytest.fixture(scope="module")
def index():
    return index_terms(PieceText(sample_corpus().tokens), ranked_nominations(sample_corpus(), LEARNED))


@pytest.fixture(scope="module")
def overview(index):
    corpus = sample_corpus()
    names = topic_names(naming_terms(corpus), Thesaurus(), corpus.background)
    counts = ConceptList(index, Thesaurus()).among()
    return Overview(counts, timeline_of(corpus.documents), 75, corpus.background, names)


def test_the_sample_has_every_kind_of_trend_and_regions_that_follow_its_fields(overview):
    assert {each.kind for each in overview.trends.found} == {"rising", "falling", "burst"}
    fields = np.array([document.metadata["field"] for document in sample_corpus().documents])
    leading = [
        Counter(
            fields[overview.counts.mentions_of(overview.network.concepts[nodes]).nonzero()[1]]
        ).most_common(1)
        for nodes in overview.network.regions.values()
    ]
    assert len({field for ((field, _),) in leading}) == 8


@pytest.mark.parametrize(
    ("name", "pattern"), [("galaxy", "galax(?:y|ies)"), ("Interest rate", "interest.rates?")]
)
def test_the_passages_and_the_count_are_what_a_search_of_the_texts_finds(overview, name, pattern):
    documents, chosen = sample_corpus().documents, np.arange(120) % 4 > 0
    written = [
        (n, w)
        for n in np.flatnonzero(chosen)
        for w in re.findall(rf"(?i)\b{pattern}\b", documents[n].content)
    ]
    counts = overview.counts.concepts.among(chosen)
    assert [(line.number, line.found) for line in occurrences_of(counts, name).lines(documents)] == written
    assert counts.mentioning[counts.concepts.named(name)] == len({n for n, _ in written})


def test_any_phrase_has_passages_with_the_text_on_either_side(overview):
    documents = sample_corpus().documents
    (line,) = occurrences_of(overview.counts, "along the north pacific coasts").lines(documents)
    assert line.before.endswith("kelp forests ¶ Kelp forests ") and line.after.startswith(" offer some")
    assert len(occurrences_of(overview.counts, "?")) == 0


def test_any_phrase_can_be_plotted_and_a_leading_concept_keeps_the_verdict_that_it_has(overview):
    trends, label = overview.trends, overview.counts.concepts.label
    names = ["north pacific coasts", label(trends.found[0].item), "zorblax"]
    found = named_trends(overview.counts, overview.timeline, trends, names)
    assert list(found) == names[:2] and found[names[1]] is trends.found[0]
    assert (found[names[0]].mentioning.sum(), trends.verdict(found[names[0]])) == (1, "no significant change")
    figure = time_figure(trends, "year", found, "Documents", False, ())
    assert figure.data[0].name.replace("<br>", " ") == "north pacific coasts: no significant change"
    assert "(q " in figure.data[1].name.replace("<br>", " ")


def test_a_topic_is_named_by_its_subject_before_a_place_that_more_of_its_texts_mention():
    reefs = "Reefs bleach, and reefs recover, if reefs are cool and reefs are clean. " * 3
    texts = [f"{reefs} We dived in New Zealand.{' We saw coral reefs.' * (n > 9)}" for n in range(40)]
    texts += ["Banks set interest rates, and banks lend money to firms, as banks do. " * 3] * 40
    corpus = pipeline.fit([Document(str(n), text) for n, text in enumerate(texts)], FitSettings(topics=2))
    names = topic_names(naming_terms(corpus), Thesaurus(), corpus.background)
    assert any("coral reefs, New Zealand" in name for name in names)


def test_topics_are_named_by_concepts_and_follow_the_vocabulary():
    terms, background = naming_terms(sample_corpus()), sample_corpus().background
    names = topic_names(terms, Thesaurus(), background)
    (economics,) = (t for t, name in enumerate(names) if "central bank" in name)
    assert len(set(names)) == 8 and not {"data", "system", "high"} & set(", ".join(names).split(", "))
    assert (
        "the Fed"
        in topic_names(terms, Thesaurus().renamed("central banks", "the Fed"), background)[economics]
    )


def test_a_controlled_vocabulary_gives_each_document_its_terms_once(index):
    entries = [VocabularyEntry("sea otter", "Enhydra", "Q1"), VocabularyEntry("otters", "Enhydra")]
    labels = PreferredLabels(Thesaurus(controlled=True).edited("", entries), index.text.keys)
    rows = list(term_rows(sample_corpus(), Settings(), 5, labels))
    assert rows[0][:4] == ("ecology-01", 1, "Enhydra", "Q1")
    assert len({row[0] for row in rows}) == len(rows)
    assert all("otter" in row[4].lower() for row in rows)


def test_the_methods_paragraph_says_what_was_done(index, overview):
    text = concepts_paragraph(sample_corpus(), LEARNED, overview)
    for fact in (
        "top 10 keyphrases from each of 120 documents",
        "The top 75 concepts",
        "(Blei et al., 2003) with 8 topics",
        "assigned to the topic",
        f"For the {len(overview.trends.tested)} leading concepts",
        "from 2012 to 2024",
        "\n\nBenjamini, Y.",
    ):
        assert fact in text
    assert "vocabulary" not in text
    for source in (LEARNED, Settings("sr"), None):
        said = concepts_paragraph(sample_corpus(), source, overview)
        assert (said.count("We fitted an LDA model"), said.count("\n\nBlei, ")) == (1, 1)
    edited = ConceptList(index, Thesaurus().hidden("stars").renamed("galaxy", "nebula"))
    narrow = replace(overview, counts=edited.among(np.arange(120) < 30), timeline=None)
    text = concepts_paragraph(sample_corpus(), None, narrow, ["field Ecology"])
    assert "keywords that came with them" in text and "the 30 documents with field Ecology" in text
    assert "3 labels, of which 1 was excluded." in text and "Benjamini" not in text


def test_borrowed_topics_are_named_by_the_sample_only_if_they_are_its_own():
    sample = sample_corpus()
    lone = pipeline.fit([Document("1", "Coral reefs bleach.")], FitSettings())
    assert naming_terms(lone).spellings == naming_terms(sample).spellings

    # As a study's gold borrows the topics of the studied corpus.
    words = replace(
        sample.background.vocabulary, labels=[f"w{n}" for n in range(len(sample.background.vocabulary))]
    )
    own = pipeline.fit([Document(str(n), "We fed the sourdough starters.") for n in (1, 2)], FitSettings())
    borrowing = replace(own, background=replace(own.background, vocabulary=words))
    assert naming_terms(borrowing).spellings == ["sourdough starters"]
