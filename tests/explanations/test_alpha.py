from dataclasses import replace

import pytest

from keyx.analyses.explanations.alpha import alpha_sweep, most_changed
from keyx.analyses.explanations.passages import LONGEST_SHOWN, passage
from keyx.analyses.explanations.phrase_verdicts import verdict
from keyx.engine import pipeline
from keyx.engine.documents import Document
from keyx.engine.pipeline.samples import sample_corpus
from keyx.engine.settings import Settings, StopList


def top_ten(number, alpha):
    return [
        f.phrase for f in pipeline.extract(sample_corpus().analysis([number]), Settings(alpha=alpha), 10)[0]
    ]


def test_the_sweep_holds_each_alphas_ranking_and_what_is_unique_to_each_end():
    sweep = alpha_sweep(sample_corpus().analysis([12]), Settings(), 10)
    for alpha in (0, 0.07, 0.4, 1):
        assert [phrase for at, _, phrase in sweep.rows() if at == alpha] == top_ten(12, alpha)
    assert sweep.only_at(0) == [phrase for phrase in top_ten(12, 0) if phrase not in top_ten(12, 1)]
    assert sweep.only_at(-1) == [phrase for phrase in top_ten(12, 1) if phrase not in top_ten(12, 0)]


@pytest.mark.parametrize("settings", [Settings(), Settings(as_published=True), Settings(distinct=True)])
def test_the_browsers_bars_are_in_proportion_to_the_servers_scores(settings):
    analysis = sample_corpus().analysis([12])
    sweep = alpha_sweep(analysis, settings, 10)
    listed = sorted((each for each in sweep.phrases if each.ranks[30] < 10), key=lambda each: each.ranks[30])
    bars = [0.7 * each.corpus + 0.3 * each.topic for each in listed]
    (found,) = pipeline.extract(analysis, replace(settings, alpha=0.3), 10)
    assert [each.text for each in listed] == [each.phrase for each in found]
    assert [bar / bars[0] for bar in bars] == pytest.approx([each.score / found[0].score for each in found])


def test_the_document_where_alpha_matters_most_comes_first():
    changes = [len(set(top_ten(number, 0)) - set(top_ten(number, 1))) for number in range(120)]
    number, changed = most_changed(sample_corpus(), Settings(), 10, 250).documents[0]
    assert changed == changes[number] == max(changes)


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("loss of coral", "“of” is a stop word"),
        ("we studied", "“studied” is tagged as a verb"),
        ("coral reefs", "inside the longer candidate “shallow coral reefs”"),
        ("warm water", "“warm” is one of your stop words"),
        ("island", "one of your stop phrases"),
        ("polar bears", "does not stand in this text"),
    ],
)
def test_why_a_phrase_is_no_candidate(typed, reason):
    text = "We studied the loss of coral in warm water, on shallow coral reefs near an island."
    background = sample_corpus().with_stop_list(StopList(("warm",), ("island",))).background
    found = verdict(pipeline.rank(pipeline.analyse([Document("1", text)], background), Settings()), typed)
    assert found.phrase is None and reason in " ".join(found.reasons)


def test_the_learned_ranker_is_explained_by_its_own_wider_rule():
    document = Document("1", "We studied the loss of coral of shallow reefs.")
    ranking = pipeline.rank(pipeline.analyse([document], sample_corpus().background), Settings("learned"))
    assert verdict(ranking, "loss of coral").rank
    assert "one “of”" in verdict(ranking, "loss of coral of shallow reefs").reasons[0]
    assert verdict(ranking, "the loss").reasons == ["“the” is a stop word."]


def test_a_typed_candidate_gets_its_rank():
    ranking = pipeline.rank(sample_corpus().analysis([12]), Settings())
    assert verdict(ranking, top_ten(12, 0.4)[3].upper()).rank == 4


def test_a_long_text_shows_the_part_with_most_highlights_and_says_so():
    text = "Filler. " * 3000 + "The reef. The reef. " + "Filler. " * 3000
    spans = [(0, 6, 0), (24004, 24008, 1), (24014, 24018, 1)]
    shown = passage(Document("1", text), spans)
    assert [piece for piece in shown.body if piece[1] is not None] == [("reef", 1), ("reef", 1)]
    assert sum(len(piece) for piece, _ in shown.body) < LONGEST_SHOWN + 400
    assert "strongest part" in shown.note


def test_a_line_break_within_a_sentence_is_a_space_in_any_alphabet():
    shown = passage(Document("1", "Коралловые\nрифы и\néponges.\nНовая строка"), [])
    assert shown.body == [("Коралловые рифы и éponges.\nНовая строка", None)]
