"""Small studies for tests. The method Zebra ranks the three named phrases first; Yak ranks them last."""

from keyx.analyses.review.study import Answer, Contender, Fieldwork, Reviewer, Study
from keyx.analyses.review.study_design import pooled
from keyx.engine.documents import Document

GOOD = ("salt marsh", "tidal flats", "sediment")
POOR = ("recent years", "results")
CONTENDERS = (Contender("Zebra", "sr", "α 0.4"), Contender("Yak", "tpr"))


def example_document(number):
    text = (
        f"In recent years 🌊 salt marshes at site {number} trapped sediment.\n\n"
        "The results show that a salt marsh <b>outgrows</b> tidal flats."
    )
    return Document(f"doc-{number}", text, f"Survey {number}", ("gold standard",), {"place": "estuary"})


def example_study(documents=2, kind="graded"):
    """Five pooled phrases a document: recent years, results, salt marsh, sediment, tidal flats."""
    rankings = {"Zebra": GOOD, "Yak": (*POOR, "salt marshes")}
    items = tuple(pooled(example_document(number), rankings, 3) for number in range(documents))
    return Study("Zebra or Yak", kind, CONTENDERS, 3, items, "Grade each phrase.", "Marshes")


def sensible_grades(study, reviewer, items=None):
    return [
        Answer(reviewer, item, "grade", str(at), "2" if phrase.text in GOOD else "0")
        for item in (range(len(study.items)) if items is None else items)
        for at, phrase in enumerate(study.items[item].pool)
    ]


def fieldwork_of(study, answers, settled=None):
    everything = tuple(range(len(study.items)))
    reviewers = tuple(Reviewer(n, f"Reviewer {n}", everything, f"token-{n}") for n in (1, 2, 3))
    in_force = {(a.reviewer, a.item, a.question, a.subject): a for a in answers}
    return Fieldwork("study", study, reviewers, tuple(in_force.values()), settled or {})
