from keyx.analyses.review.corrections import Correction
from keyx.engine.pipeline.samples import sample_corpus
from keyx.storage.jobs.training_jobs import CORRECTIONS, labelled_by


def test_an_undecided_phrase_is_not_taken_for_wrong_and_the_imported_gold_stays_out():
    corpus = sample_corpus()
    verdicts = {"kelp": "accepted", "years": "rejected", "otters": "undecided"}
    log = [Correction(phrase, corpus.documents[0].id, phrase, verdicts[phrase], "sr") for phrase in verdicts]
    [(_, labels)] = labelled_by(CORRECTIONS, corpus, [], log)
    assert (labels.right, labels.wrong) == ({"kelp"}, {"year"})
