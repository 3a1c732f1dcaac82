"""The form for a new study on the current corpus."""

from collections.abc import Mapping, Sequence, Set
from dataclasses import replace

import streamlit as st

from keyx.analyses.evaluation.fair_runs import tuned_on
from keyx.analyses.review.sampling import grouping_columns
from keyx.analyses.review.significance import FEWEST_DOCUMENTS
from keyx.analyses.review.study import Kind, Sampling
from keyx.analyses.review.study_description import SAMPLINGS, duration
from keyx.analyses.review.study_design import (
    ALL_KNOWN,
    INSTRUCTIONS,
    Effort,
    Plan,
    designed,
    effort_per_document,
    trained_on,
)
from keyx.app.ui.review.contender_picker import contender_picker
from keyx.app.ui.review.study_picker import practice_button
from keyx.app.ui.shared import state
from keyx.app.ui.shared.caching import cached
from keyx.app.ui.shared.choice import MOST_PHRASES
from keyx.app.ui.shared.fit_controls import current_view
from keyx.app.ui.shared.open_studies import open_study, studies
from keyx.app.ui.shared.view import View
from keyx.app.ui.shared.widgets import plain
from keyx.engine.pipeline import Corpus
from keyx.engine.rankers import MAIN_METHODS
from keyx.readers import find_copies
from keyx.storage.workspace.study_corpus import studied_setup
from keyx.support.wording import counted, listed

_KINDS: dict[Kind, tuple[str, str]] = {
    "graded": ("Grade each phrase", "Gives scores, and gold to train on."),
    "paired": ("Choose between two lists", "Gives win rates. Best for two or three methods."),
}
_USUAL_DOCUMENTS = 30
_MOST_DOCUMENTS = 1000
# The button that opened the form is gone, and Tab would go on from the form's end.
_FOCUS_AT_TOP = "<script>document.querySelector('main').focus({ preventScroll: true })</script>"


def new_study_form() -> None:
    """Draw the form for a new study.

    The practice study comes first: it is offered even while the current corpus is not fitted.
    """
    with st.container(gap=None):
        st.html(_FOCUS_AT_TOP, unsafe_allow_javascript=True)
        with st.container(horizontal=True, vertical_alignment="center"):
            st.header(f"A new study of {plain(state.current_entry().name)}", anchor=False)
            practice_button()
    view = current_view()
    asked = st.query_params.get_all("judge")
    with st.container(border=True):
        plan = _comparison(view)
    left, right = st.columns(2, border=True)
    with left:
        plan = _sample(view, plan, asked)
    if not plan.documents:
        return
    with right:
        names, per_document = _panel(1 if asked else 2)
    with st.expander("Instructions for the reviewers"):
        instructions = st.text_area(
            "Reviewers read these, so name no method.", INSTRUCTIONS[plan.kind], 140, key=f"say:{plan.kind}"
        )
    if not names:
        st.info("Name at least one reviewer. Initials or numbers will do.")
        return
    estimate = st.markdown(_estimate(view, plan, len(names), per_document))
    with st.container(horizontal=True, vertical_alignment="bottom"):
        name = st.text_input("Name of the study", max_chars=120, placeholder=view.entry.name)
        create = st.button("Create the study", type="primary")
    if create:

        def show_progress(share: float, step: str) -> None:
            estimate.progress(share, step)

        study = designed(
            view.corpus,
            plan,
            name=name.strip() or view.entry.name,
            corpus_name=view.entry.name,
            progress=show_progress,
        )
        fit = view.corpus.background.settings
        setup = studied_setup(view.workspace, view.entry.id, fit, plan.settings.values())
        study = replace(study, instructions=instructions, setup=setup)
        open_study(studies().create(study, names, per_document))
        st.rerun()


def _comparison(view: View) -> Plan:
    contenders = contender_picker(view, (*MAIN_METHODS, "learned"))
    left, right = st.columns([3, 1])
    kind = left.radio(
        "What reviewers do",
        list(_KINDS),
        format_func=lambda kind: _KINDS[kind][0],
        captions=[caption for _, caption in _KINDS.values()],
        horizontal=True,
    )
    top = right.number_input("Phrases from each method", 1, MOST_PHRASES, 5)
    return Plan(contenders, kind, top)


def _sample(view: View, plan: Plan, asked: Sequence[str]) -> Plan:
    """Draw the choice of documents. The plan has none if all of them must be passed over."""
    ids, spare, columns = _texts_and_columns(view)
    chosen = tuple(name for name in dict.fromkeys(asked) if name in ids)
    if missing := len(set(asked)) - len(chosen):
        st.warning(f"The link names {counted(missing, 'document')} that this corpus does not have.")
    possible = {"chosen": bool(chosen), "column": bool(columns)}
    ways: list[Sampling] = [way for way in SAMPLINGS if possible.get(way, True)]
    sampling = st.selectbox("Choose documents", ways, format_func=lambda way: SAMPLINGS[way].capitalize())
    names = chosen if sampling == "chosen" else [name for name in ids if ids[name] not in spare]
    texts = _predicted({name: ids[name] for name in names}, plan)
    if not (fresh := _not_trained_on(view.corpus, texts, plan)):
        st.warning(
            ALL_KNOWN if texts else "None of these documents has predictions from each outside method."
        )
        return replace(plan, documents=0)
    if sampling == "chosen":
        st.caption(plain(f"{counted(len(fresh), 'document')}: {', '.join(fresh)}"))
        return replace(plan, sampling=sampling, chosen=tuple(fresh), documents=len(fresh))
    column = st.selectbox("Column", columns) if sampling == "column" else ""
    left, right = st.columns(2)
    most = min(len(fresh), _MOST_DOCUMENTS)
    documents = left.number_input(
        "Documents",
        1,
        most,
        min(most, _USUAL_DOCUMENTS),
        help="To find a moderate difference takes 30 or more.",
    )
    seed = right.number_input("Seed", 0, 2**32 - 1, help="The same seed gives the same sample.")
    if documents < FEWEST_DOCUMENTS:
        st.caption(f"With fewer than {FEWEST_DOCUMENTS} documents, keyx gives scores but names no winner.")
    if sampling == "disagreement":
        st.caption("This shows differences soonest, but its scores do not stand for the whole corpus.")
    return replace(plan, sampling=sampling, column=column, documents=documents, seed=seed)


def _predicted(texts: Mapping[str, int], plan: Plan) -> Mapping[str, int]:
    """The documents for which every outside method has predictions. Says how many others there are."""
    lacking = {method.name: texts.keys() - method.lists.keys() for method in plan.outside}
    if missing := set[str]().union(*lacking.values()):
        passed, names = counted(len(missing), "document"), [name for name in lacking if lacking[name]]
        st.caption(
            plain(f"The study passes over {passed} for which {listed(names, 'or')} has no predictions.")
        )
    return {name: number for name, number in texts.items() if name not in missing}


def _not_trained_on(corpus: Corpus, texts: Mapping[str, int], plan: Plan) -> list[str]:
    """The ids of the documents that no contender was trained on. Says what the models know of the others."""
    seen = trained_on(corpus, plan, list(texts.values()))
    known = set[int]().union(*seen.values())
    fresh = {name: number for name, number in texts.items() if number not in known}
    if known:
        passed, labels = counted(len(known), "document"), [one for one in seen if seen[one]]
        st.caption(plain(f"The study passes over {passed} that {listed(labels, 'or')} was trained on."))
    for contender, settings in plan.settings.items():
        if tuned := len(tuned_on(settings, corpus, fresh.values())):
            chosen_on = f"were chosen on {tuned:,} of the {len(fresh):,} documents to draw from"
            st.caption(
                plain(f"The settings of {contender.label}’s model {chosen_on}. The study will name them.")
            )
    return list(fresh)


def _panel(usual: int) -> tuple[list[str], int]:
    typed = st.text_area("Reviewers, one a line", "\n".join(f"Reviewer {n + 1}" for n in range(usual)), 100)
    names = [line for line in typed.splitlines() if line.strip()]
    wanted = st.number_input(
        "Reviewers for each document",
        1,
        100,
        usual,
        help="With two or more, keyx can measure their agreement.",
    )
    if 0 < len(names) < wanted:
        st.caption(f"With {counted(len(names), 'reviewer')}, each document is seen by {len(names)}.")
    return names, min(wanted, len(names))


def _estimate(view: View, plan: Plan, reviewers: int, per_document: int) -> str:
    effort = _effort(view, plan)
    share = -(-plan.documents * per_document // reviewers)
    # The trial is on random documents, and those on which methods disagree have larger pools.
    about = "at least" if (plan.sampling, plan.kind) == ("disagreement", "graded") else "about"
    questions = counted(round(share * effort.questions), "phrase" if plan.kind == "graded" else "pair")
    return (
        f":material/schedule: Each reviewer gets {counted(share, 'document')} with {about} {questions}: "
        f"**{about} {duration(share * effort.minutes)}** of work."
    )


@cached(8)
def _texts_and_columns(view: View) -> tuple[dict[str, int], Set[int], list[str]]:
    """Each document's position by its id, the spare copies' positions, and the columns to sample across."""
    documents = view.corpus.documents
    numbers = {document.id: number for number, document in enumerate(documents)}
    return numbers, find_copies(documents).keys(), grouping_columns(documents)


@cached(32, "Estimating the work…")
def _effort(view: View, plan: Plan) -> Effort:
    return effort_per_document(view.corpus, plan)
