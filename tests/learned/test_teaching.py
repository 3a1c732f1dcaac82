from dataclasses import replace

import numpy as np
import pytest
from scipy.special import logit

from keyx.analyses.evaluation.fair_runs import run_methods
from keyx.analyses.evaluation.intervals import Estimate
from keyx.analyses.evaluation.metrics import Difference
from keyx.analyses.review.judgements import JudgedDocument
from keyx.analyses.training.adapting import ScoredModel, TeachingOutcome, counts, teach, to_judge_next
from keyx.analyses.training.labelled_texts import digest_of, merged, texts_to_teach
from keyx.engine.documents import Document
from keyx.engine.models import TrainedModel
from keyx.engine.pipeline import analyse, extract
from keyx.engine.rankers.learned.examples import Labels, PhraseExamples
from keyx.engine.rankers.learned.stage_training import Adaptation
from keyx.engine.same_text import signatures
from keyx.engine.settings import Settings
from keyx.errors import KeyxError
from keyx.storage.jobs.training_jobs import AND, GOLD, TeachingJob
from tests.jobs.passage import through_json
from tests.learned.studies import fond_of_pairs, graded_study
from tests.owner import owners_workspace


def gold_of(documents):
    return [(document, Labels.of_gold(document)) for document in documents]


def title_words(document):
    """A taste that no preset has."""
    return replace(document, keyphrases=tuple(word for word in document.title.split() if len(word) > 5))


def test_training_is_repeatable_and_survives_its_file(corpus, learned):
    first, second = (learned.train([corpus.analysis(range(8))], [], Settings("learned")) for _ in range(2))
    loaded = TrainedModel.from_json(first.to_json(), "model.json")
    assert loaded == second
    assert loaded.trained_on == signatures(corpus.documents[:8])


def test_one_document_is_enough_to_train_on(corpus, learned):
    model = learned.train([corpus.analysis([0])], [], Settings("learned"))
    assert len(extract(corpus.analysis([1]), Settings("learned", model=model), 5)[0]) == 5


@pytest.mark.parametrize("gold", [(), ("not in the text",)])
def test_gold_that_no_candidate_matches_gets_a_message(corpus, learned, gold):
    analysis = analyse([Document("1", "Salt marshes trap sediment.", keyphrases=gold)], corpus.background)
    with pytest.raises(KeyxError, match="nothing to learn from"):
        learned.train([analysis], [], Settings("learned"))


def test_a_new_taste_is_learned_and_recommended(corpus, learned):
    texts, preset = (
        texts_to_teach(gold_of(map(title_words, corpus.documents[:20]))),
        learned.load_model("abstracts"),
    )
    model, outcome = teach(texts, corpus.background, preset, 5, "Mine")
    assert outcome.advice is outcome.after
    assert outcome.after.score.value > outcome.before.score.value + 0.2
    assert [point.documents for point in outcome.curve] == [0, 5, 10, 16]
    assert model.trained_on > signatures(texts.documents)

    unseen = corpus.analysis([60])
    ranking = learned.rank(unseen, Settings("learned", model=model))
    assert all(each.phrase.lower() in unseen.documents[0].title.lower() for each in ranking.keyphrases(2)[0])
    assert learned.explain(ranking, 0)[0].total == pytest.approx(logit(ranking.scores[0]))


def test_scores_cross_validates_a_taught_model_as_teach_did(corpus, learned):
    documents = [title_words(d) if n < 14 else d for n, d in enumerate(corpus.documents)]
    preset, labelled = learned.load_model("abstracts"), replace(corpus, documents=documents)
    model, outcome = teach(texts_to_teach(gold_of(documents[:11])), corpus.background, preset, 5, "Mine")
    taught = [Settings("learned", model=model)]
    (run,) = run_methods(labelled, list(range(14)), taught, 5, retrain={"learned"})
    assert run.counts(5).per_document()[:11, 2].mean() == pytest.approx(outcome.after.score.value, abs=0.005)
    assert "ranks 3 documents with its own model" in run.origin
    assert f"each with “{outcome.preset.name}” adapted" in run.origin and not run.handicap(10)
    assert run.ranked[11:] == run_methods(labelled, [11, 12, 13], taught, 5)[0].ranked


def test_judgements_add_to_a_texts_gold_and_take_from_it():
    text = Document("1", "Marshes, dunes, cliffs and reefs.")
    gold = replace(text, id="again", keyphrases=("marsh", "dunes", "sea level rise (SLR)"))
    earlier = JudgedDocument(text, ("reefs", "cliffs", "SLR"), ("dune",), complete=True)
    later = JudgedDocument(text, (), ("cliff",), complete=False)
    ((document, labels),) = merged([gold], [earlier, later])
    assert document.keyphrases == ("marsh", "sea level rise (SLR)", "reefs")
    assert labels.wrong is None and "reef" in labels.right and "dune" not in labels.right
    ((_, labels),) = merged([], [earlier, later])
    assert (labels.right, labels.wrong) == ({"reef", "slr"}, {"dune", "cliff"})
    assert digest_of(merged([], [earlier, later])) != digest_of(merged([], [earlier]))


def test_teach_counts_both_forms_of_a_gold_phrase_as_one_hit(corpus):
    document = Document("1", "Virtual machines. VM. Dunes.", keyphrases=("virtual machine (VM)", "dune"))
    examples = PhraseExamples.of([analyse([document], corpus.background)])
    log_odds = np.array([key in ("vm", "virtual machin") for key in examples.batches[0][1].keys], float)
    assert counts(examples, log_odds, 2).columns().tolist() == [[1, 2, 2]]


def test_labels_at_random_are_not_recommended(corpus, learned):
    """A model that was scored on the documents that it had learned by heart would be."""
    draw, analysis = np.random.default_rng(0), corpus.analysis(range(15))
    labels = []
    for found in extract(analysis, Settings("tfidf"), 12):
        phrases = draw.permutation([each.phrase for each in found]).tolist()
        labels.append(Labels.of_judgements(phrases[:6], phrases[6:]))
    texts = texts_to_teach(list(zip(analysis.documents, labels, strict=True)))
    _, outcome = teach(texts, corpus.background, learned.load_model("abstracts"), 10, "Noise")
    assert outcome.advice is not outcome.after
    assert outcome.after.score.value == pytest.approx(0.5, abs=0.12)


def test_unjudged_phrases_are_not_taken_for_wrong(corpus, learned):
    analysis, preset = corpus.analysis(range(15)), learned.load_model("abstracts")
    lists = [[each.phrase for each in found] for found in extract(analysis, Settings("learned"), 40)]
    judged = [Labels.of_judgements(phrases[5:7], phrases[-5:]) for phrases in lists]

    def chance_of_the_unjudged_best(labels):
        model = Adaptation.of(preset, PhraseExamples.of([analysis], labels)).model("Taught")
        after = extract(analysis, Settings("learned", model=model), 1000)
        pairs = zip(after, lists, strict=True)
        return np.mean([each.score for found, own in pairs for each in found if each.phrase in own[:3]])

    assert chance_of_the_unjudged_best(judged) > 0.5
    assert chance_of_the_unjudged_best([Labels(labels.right) for labels in judged]) < 0.3


def test_scores_pass_over_unjudged_phrases(corpus):
    analysis = analyse([Document("1", "Marshes, dunes, cliffs and reefs.")], corpus.background)
    examples = PhraseExamples.of([analysis], [Labels.of_judgements(["dunes"], ["cliffs"])])
    keys = examples.batches[0][1].keys
    for dunes, hits in ((2, 1), (0, 0)):
        log_odds = np.array([{"dune": dunes, "cliff": 1}.get(key, 9) for key in keys], float)
        assert counts(examples, log_odds, None).columns().tolist() == [[hits, 1, 1]]


@pytest.mark.parametrize(
    ("preset_lead", "lead", "over_preset", "advice"),
    [(None, 0.1, 0.1, "taught"), (None, 0.01, 0.01, "in use"), (None, -0.1, -0.1, "in use"),
     (0.1, 0.11, 0.01, "preset"), (0.1, 0.2, 0.1, "taught"), (-0.1, 0.0, 0.1, "in use")],
)  # fmt: skip
def test_only_a_gain_beyond_noise_is_recommended(preset_lead, lead, over_preset, advice):
    def difference(value):
        return None if value is None else Difference(value, value - 0.03, value + 0.03, p=0.01)

    leads = {"in use": None, "preset": preset_lead, "taught": lead}
    contenders = (ScoredModel(name, Estimate(0, 0, 0), difference(value)) for name, value in leads.items())
    assert TeachingOutcome(30, 10, *contenders, difference(over_preset), [], []).advice.name == advice


def test_copies_and_the_test_split_are_left_out(corpus):
    training = corpus.documents[:6]
    tested = [replace(document, metadata={"split": "test"}) for document in corpus.documents[5:9]]
    texts = texts_to_teach(gold_of([*training, replace(training[0], id="copy"), *tested]))
    assert sorted(d.text for d in texts.documents) == sorted(d.text for d in training[:5])
    with pytest.raises(KeyxError, match="at least 5 different labelled texts, and has 1"):
        texts_to_teach(gold_of([training[0]] * 9))


def test_texts_that_a_preset_has_seen_are_left_out(corpus, learned, monkeypatch):
    seen = signatures(corpus.documents[:3])
    preset = replace(learned.load_model("news"), trained_on=seen)
    monkeypatch.setattr("keyx.analyses.training.labelled_texts.presets", lambda language: [preset])
    texts = texts_to_teach(gold_of(corpus.documents[:9]))
    assert set(texts.documents) == set(corpus.documents[3:9])
    assert "“news” was trained on 3" in texts.notes[0]


def test_a_model_that_has_seen_the_texts_is_no_yardstick(corpus, learned):
    own = learned.train([corpus.analysis(range(6))], [], Settings("learned"))
    _, outcome = teach(texts_to_teach(gold_of(corpus.documents[:6])), corpus.background, own, 10, "Again")
    assert outcome.before.name in learned.presets
    assert "is not compared" in outcome.notes[-1]


def test_only_unlabelled_documents_are_suggested(corpus, learned):
    labelled = corpus.documents[4:]
    assert sorted(to_judge_next(corpus, learned.load_model("abstracts"), labelled, 10)) == [0, 1, 2, 3]


def test_the_job_learns_from_a_study_and_gold_together(corpus, learned):
    study = graded_study(corpus, range(6), fond_of_pairs)
    documents = [d if 6 <= n < 9 else replace(d, keyphrases=()) for n, d in enumerate(corpus.documents[:12])]
    fitted = replace(corpus, documents=documents, tokens=corpus.tokens.select(range(12)))
    corpus_id = owners_workspace().corpora.add("Twelve", documents, fitted=fitted)
    result = through_json(TeachingJob(corpus_id, AND.join([study, GOLD]), Settings("learned"), 10))
    outcome = result.outcome
    assert (outcome.documents, outcome.top, outcome.before.name) == (9, None, learned.presets[0])
    assert sorted(result.next) == [9, 10, 11]
    assert TrainedModel.from_json(result.model, "result").name == "Taught on Twelve and others"
