"""Learned with the corpus in view: the last stage, α, the other records' keywords, and being the default."""

from dataclasses import replace

import numpy as np
import pytest
from scipy.special import logit

import keyx
from keyx.engine import pipeline
from keyx.engine.documents import Document, Keyphrase
from keyx.engine.languages import ENGLISH
from keyx.engine.pipeline import batches, fitting, streaming
from keyx.engine.pipeline.samples import sample_corpus, sample_documents
from keyx.engine.rankers import METHODS, repeats
from keyx.engine.settings import FitSettings, Settings, StopList
from keyx.errors import KeyxError

DOCUMENTS = sample_documents()[::3]
LEARNED = Settings("learned")


@pytest.fixture(scope="module")
def fitted():
    return keyx.fit(DOCUMENTS)


def test_a_fit_ranks_its_own_texts_as_extract_does_also_from_a_file_and_one_by_one(fitted, tmp_path):
    whole = keyx.extract(DOCUMENTS)
    fitted.save(tmp_path / "fit.npz")
    assert keyx.FittedCorpus.load(tmp_path / "fit.npz").extract(DOCUMENTS) == whole
    assert fitted.extract(DOCUMENTS[7:8]) == whole[7:8]


def test_a_text_with_few_others_ranks_as_it_does_alone():
    assert keyx.extract(DOCUMENTS[:9])[:1] == keyx.extract(DOCUMENTS[:1])


def test_copies_of_a_text_change_no_list():
    copies = [replace(DOCUMENTS[0], id=f"copy {number}") for number in range(5)]
    found = keyx.extract(DOCUMENTS)
    assert keyx.extract([*DOCUMENTS, *copies]) == [*found, *[found[0]] * 5]


def test_gold_has_no_influence_unless_it_is_asked_for():
    assert keyx.extract([replace(each, keyphrases=()) for each in DOCUMENTS]) == keyx.extract(DOCUMENTS)


def test_a_corpus_that_is_sampled_ranks_alike_streamed_and_fitted(monkeypatch):
    monkeypatch.setattr(batches, "_DOCUMENTS", 10)
    for module in (fitting, streaming):
        monkeypatch.setattr(module, "MOST_BATCHES", 2)
    corpus = pipeline.fit(DOCUMENTS, FitSettings())
    assert len(corpus.background.peers) == 20
    assert keyx.extract(DOCUMENTS) == list(corpus.keyphrases(LEARNED, 10))


def test_texts_without_words_among_others_get_nothing():
    found = keyx.extract([*DOCUMENTS[:12], "", "It is."], from_gold=True)
    assert found[-2:] == [[], []] and all(found[:12])
    assert keyx.extract([f"{number}." for number in range(12)], language="en") == [[]] * 12


def test_alpha_leaves_the_chances_at_its_default_and_favours_the_shared_or_the_rare_at_its_ends():
    fields = [f"Bluetooth {thing} help {who}." for thing in ("beacons", "sensors", "tags") for who in WHO]
    texts = ["Bluetooth and glaciers. We study glaciers with Bluetooth.", *fields]
    usual, shared, apart = (
        {each.phrase.lower(): each.score for each in keyx.extract(texts, alpha=alpha)[0]}
        for alpha in (0.4, 0, 1)
    )
    # All twelve other texts mention Bluetooth, and none a glacier.
    assert shared["bluetooth"] == pytest.approx(usual["bluetooth"])
    assert shared["glaciers"] == pytest.approx(usual["glaciers"] * 13**-0.4)
    assert apart["bluetooth"] == pytest.approx(usual["bluetooth"] * 13**-0.45)
    assert apart["glaciers"] == usual["glaciers"] and next(iter(apart)) == "glaciers"


WHO = ("nurses", "farmers", "miners", "pilots")


def test_why_a_phrase_has_its_score_names_the_corpus_and_alpha():
    corpus = sample_corpus()
    chances = pipeline.rank(corpus.analysis([0]), LEARNED)
    ranking = pipeline.rank(corpus.analysis([0]), replace(LEARNED, alpha=1))
    phrase = int(np.argmax(chances.scores - ranking.scores))
    (why,) = METHODS["learned"].explain(ranking, phrase)
    assert why.total == pytest.approx(logit(chances.scores[phrase]))
    assert f"α = 1 multiplies the chance by {ranking.scores[phrase] / chances.scores[phrase]:.2f}" in why.note


def reefs():
    """Records on reefs whose authors all chose a keyword that none of their texts has, among others."""
    places = "Fiji Belize Palau Tonga Samoa Aruba Oman Kenya Cuba Bali Guam Nauru".split()
    causes = ("marine heatwaves", "sediment runoff", "starfish outbreaks", "tourism")
    records = [
        Document(
            place,
            f"We surveyed coral reefs near {place}. Coral bleaching followed {causes[number % 4]}, and reef "
            f"fish declined. {DOCUMENTS[number].text[:300]}",
            f"Coral bleaching in {place}",
            ("Coral bleaching", "Ocean stewardship"),
        )
        for number, place in enumerate(places)
    ]
    return [replace(records[0], keyphrases=()), *records[1:], *DOCUMENTS[20:]]


def test_only_from_gold_suggests_a_keyword_that_is_not_in_the_text_and_says_where_it_is_from():
    documents = reefs()
    assert all(each.spans and not each.sources for found in keyx.extract(documents) for each in found)
    found = keyx.extract(documents, from_gold=True)[0]
    (borrowed,) = (each for each in found if each.phrase == "Ocean stewardship")
    having = {each.id for each in documents if "Ocean stewardship" in each.keyphrases}
    assert not borrowed.spans and len(borrowed.sources) == 3 and set(borrowed.sources) <= having
    assert borrowed.sources in list(found.to_frame()["sources"]) and "not in the text" in found._repr_html_()
    assert borrowed.marked.startswith("Ocean stewardship (not in the text; from ")
    assert all(bool(each.spans) != bool(each.sources) for each in found)
    assert [each.score for each in found] == sorted((each.score for each in found), reverse=True)


@pytest.mark.parametrize("own", [("Ocean Stewardships", "reef fish", "Aardvarks"), ("Tourism",)])
def test_the_keywords_of_a_record_and_of_its_copies_never_influence_its_list(own):
    def listed(keywords):
        record, *others = reefs()
        record = replace(record, keyphrases=keywords, metadata={"DOI": "10.1000/fiji"})
        retitled = replace(record, id="retitled", title="Another title", metadata={})
        by_doi = replace(record, id="by DOI", text="")
        with_notice = replace(record, id="notice", text=f"{record.text} Open access.", metadata={})
        found = keyx.extract([*others, record, retitled, by_doi, with_notice], from_gold=True)
        return [[(each.phrase, each.score, each.sources) for each in found[at]] for at in (-4, -3, -1)]

    assert listed(own) == listed(())


def test_a_stop_word_keeps_another_records_keyword_out():
    stopped = FitSettings(stop_list=StopList(("ocean",)))
    (_, found), *_ = streaming.extract_all(reefs(), stopped, LEARNED, 10, from_gold={})
    assert found and "Ocean stewardship" not in [each.phrase for each in found]


def test_from_gold_needs_keywords_and_learned():
    with pytest.raises(KeyxError, match="No document has keywords"):
        keyx.extract([each.text for each in DOCUMENTS[:3]], from_gold=True)
    with pytest.raises(KeyxError, match="Only Learned"):
        keyx.extract(DOCUMENTS[:3], "sr", from_gold=True)


def test_the_default_refuses_what_only_the_walks_take_with_the_words_to_add():
    with pytest.raises(KeyxError, match='add method="sr"'):
        keyx.extract(DOCUMENTS[:3], terms=True)


def test_a_list_has_one_form_of_a_name_and_of_a_term():
    text = (
        "Nico Rosberg won the race. Rosberg led from the start, and Rosberg thanked the team. Telemetry went "
        "to a distributed storage system. Distributed storage is cheap, and distributed storage scales."
    )
    listed = [each.phrase.lower() for each in keyx.extract(text, top=50)[0]]
    assert len({"rosberg", "nico rosberg"}.intersection(listed)) == 1
    assert len({"distributed storage", "distributed storage system"}.intersection(listed)) == 1


def test_a_word_is_no_part_of_a_term_that_has_only_its_stem():
    text = "Sustainable farming in Kenya. Sustainable farming feeds towns, and its sustainability is known."
    listed = [each.phrase.lower() for each in keyx.extract(text, top=50)[0]]
    assert {"sustainable farming", "sustainability"} <= set(listed) and "farming" not in listed


def test_a_narrower_term_waits_until_five_subjects_are_listed():
    order = ["ontology", "ontology alignment", "OWL", "reasoning", "reasonings", "graphs", "SPARQL", "RDF"]
    listed = repeats.keywords_said_once((Keyphrase(phrase, 0) for phrase in order), ENGLISH)
    expected = ["ontology", "OWL", "reasoning", "graphs", "SPARQL", "ontology alignment", "RDF"]
    assert [each.phrase for each in listed] == expected


@pytest.mark.parametrize(
    ("order", "kept"),
    [
        (["Internet of Things", "IoT"], 1),
        (["CNNs", "convolutional neural network"], 1),
        (["geographic information systems", "GIS"], 1),
        (["EEG", "Electroencephalography"], 1),
        (["CSR", "consumer", "art", "architecture", "machine learning", "maximum likelihood"], 6),
    ],
)
def test_a_suggested_keyword_never_stands_beside_its_acronym(order, kept):
    listed = repeats.keywords_said_once((Keyphrase(phrase, 0) for phrase in order), ENGLISH)
    assert [each.phrase for each in listed] == order[:kept]


def test_a_list_has_a_term_or_its_initials_also_where_the_text_does_not_define_them():
    text = "We rank needs by the analytic hierarchy process. AHP is slow, so AHP got a shortcut."
    listed = {each.phrase for each in keyx.extract(text, top=50)[0]}
    assert len({"AHP", "analytic hierarchy process"} & listed) == 1


def test_alpha_does_not_change_how_many_keywords_are_suggested():
    usual, shared = (keyx.extract(reefs(), top=None, from_gold=True, alpha=alpha) for alpha in (0.4, 0))
    assert list(map(len, usual)) == list(map(len, shared))
