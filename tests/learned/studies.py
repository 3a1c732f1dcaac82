"""A stored study of the sample, graded by a rule."""

from keyx.analyses.review.study import Answer, Contender
from keyx.analyses.review.study_design import Plan, designed
from keyx.engine.settings import Settings
from keyx.storage.workspace.studies import Studies
from keyx.support.paths import owners_home


def fond_of_pairs(phrase):
    return len(phrase.split()) == 2


def graded_study(corpus, numbers, accepts, name="Pilot"):
    contenders = {Contender(method, method): Settings(method) for method in ("sr", "tfidf", "learned")}
    chosen = tuple(corpus.documents[number].id for number in numbers)
    plan = Plan(contenders, top=8, sampling="chosen", chosen=chosen)
    study, studies = designed(corpus, plan, name=name, corpus_name="Sample abstracts"), Studies(owners_home())
    study_id = studies.create(study, ["A"], 1)
    (reviewer,) = studies.fieldwork(study_id).reviewers
    answers = [
        (f"{item}-{at}", Answer(reviewer.id, item, "grade", str(at), "2" if accepts(phrase.text) else "0"))
        for item in range(len(study.items))
        for at, phrase in enumerate(study.items[item].pool)
    ]
    studies.record(reviewer, answers)
    return study_id
