"""The Teach tab: adapting the learned ranker to gold or to a study's judgements."""

from functools import partial

import streamlit as st

from keyx.analyses.evaluation.metrics import Difference
from keyx.analyses.evaluation.splits import FOLDS
from keyx.analyses.review.corrections import Correction
from keyx.analyses.review.study import Fieldwork
from keyx.analyses.training.adapting import ScoredModel, TeachingOutcome
from keyx.analyses.training.labelled_texts import digest_of
from keyx.app.ui.evaluate.scoring_choices import gold_of
from keyx.app.ui.shared import state
from keyx.app.ui.shared.caching import cached
from keyx.app.ui.shared.job_progress import follow
from keyx.app.ui.shared.open_studies import studies
from keyx.app.ui.shared.view import View
from keyx.app.ui.shared.widgets import chart, download, file_name, mirrored, plain
from keyx.app.visitor import visitors_jobs
from keyx.engine.models import TrainedModel
from keyx.engine.pipeline import Corpus
from keyx.engine.rankers import METHODS
from keyx.figures.model_figures import learning_figure
from keyx.storage.jobs.training_jobs import (
    AND,
    CORRECTIONS,
    GOLD,
    TeachingJob,
    TeachingResult,
    corrections_in,
    labelled_by,
    start_teaching,
    studies_in,
    teaching_key,
)
from keyx.support.wording import listed, shortened

_LEARNED = METHODS["learned"]
_LONGEST_TITLE = 90


def teaching_panel(view: View) -> None:
    sources = _sources(view)
    if not sources:
        st.info(
            "Teaching adapts the Learned method to your texts. It needs gold keyphrases, your corrections, "
            "or a study in which people have graded phrases, and there is none yet. Begin with about 25 "
            "documents."
        )
        st.page_link("pages/correct.py", label="Correct keyphrases", icon=":material/edit_note:")
        st.page_link("pages/review.py", label="Start a study", icon=":material/rate_review:")
        return
    asked = st.query_params.get("study", "")
    source = asked if asked in sources else next(iter(sources))
    key = teaching_key(view.entry.id, source)
    labelled, labels = _labels(view, source)
    earlier = visitors_jobs().status(key)
    running, done = (earlier is not None and earlier.state == wanted for wanted in ("running", "done"))
    current = bool(earlier and done and not _changes(TeachingJob.result_of(earlier), view, labels))

    left, right = st.columns([9, 2], vertical_alignment="bottom")
    left.selectbox(
        "Learn from", list(sources), format_func=sources.__getitem__, **mirrored("teach", source, _open)
    )
    right.button(
        "Teach again" if done else "Teach",
        key="teach",
        type="secondary" if current else "primary",
        icon=":material/school:",
        width="stretch",
        disabled=running or labelled < FOLDS,
        on_click=state.errors_as_notices()(partial(start_teaching, view.workspace)),
        args=(view.entry.id, source, view.settings_for(_LEARNED.name), view.top),
    )
    st.caption(_plan(source, labelled))
    status = follow(key)
    if running and not (status and status.state == "running"):
        st.rerun()  # It ended while this page was being drawn.
    if status and status.state == "done":
        result = TeachingJob.result_of(status)
        if changed := _changes(result, view, labels):
            st.warning(f"{changed} since the last teaching, so its result is out of date. Teach again.")
        with st.expander("The earlier result") if changed else st.container():
            _result(view, status.run, result)


def _changes(result: TeachingResult, view: View, labels: str) -> str:
    """What has changed since a result was worked out; empty if nothing has."""
    if result.labels != labels:
        return "The labels have changed"
    return "The topics or the stop lists have changed" if result.revision != view.entry.revision else ""


def _sources(view: View) -> dict[str, str]:
    """The label of each source to teach from.

    A study keeps its own texts, so one of any corpus can teach. This corpus's come first.
    """
    graded = [entry for entry in studies().entries() if entry.kind == "graded"]
    named = {entry.id: f"The study “{entry.name}”, of {entry.created[:10]}" for entry in graded}
    own = {GOLD: "This corpus's gold keyphrases"} if gold_of(view) else {}
    if view.workspace.corrections.log(view.entry.id):
        own[CORRECTIONS] = "Your corrections"
    own |= {entry.id: named[entry.id] for entry in graded if entry.corpus == view.entry.name}
    if len(own) > 1:
        kinds = dict.fromkeys(source if source in (GOLD, CORRECTIONS) else "studies" for source in own)
        own[AND.join(reversed(own))] = f"All of this corpus's {listed(list(kinds))} together"
    return own | named


def _plan(source: str, labelled: int) -> str:
    words = f"{labelled:,} document{' has' if labelled == 1 else 's have'} "
    mixed = GOLD in source or CORRECTIONS in source
    words += {GOLD: "gold keyphrases.", CORRECTIONS: "corrections."}.get(
        source, "labels." if mixed else "graded phrases."
    )
    if labelled < FOLDS:
        return f"{words} Teaching needs at least {FOLDS}, and does better with 25 or more."
    words += " Teach adapts the Learned method to them, and tests it on documents that it has not seen."
    if source == GOLD:
        return words
    if GOLD in source:
        return f"{words} Accepted phrases are added to a document's gold, and rejected ones removed."
    if source == CORRECTIONS:
        return f"{words} Phrases that you left undecided are not taken for wrong."
    return f"{words} Phrases that nobody graded are not taken for wrong."


def _result(view: View, run: str, result: TeachingResult) -> None:
    outcome, taught = result.outcome, _taught(run, result.model)
    measure = f"F at {outcome.top}" if outcome.top else "R-precision"
    with st.container(border=True):
        (st.info if outcome.advice is outcome.before else st.success)(plain(_advice(outcome)))
        shown = {"Before": outcome.before, "Best preset": outcome.preset, "After teaching": outcome.after}
        if outcome.preset.lead is None:
            del shown["Best preset"]
        for column, (role, contender) in zip(st.columns(3), shown.items(), strict=False):
            with column, st.container(gap="xxsmall"):
                _score(f"{role}, {measure}", contender)
        _choices(view, outcome, taught)
        st.caption(plain(" ".join([_method(outcome), *outcome.notes])))

    st.subheader("Would more labels help?", anchor=False)
    st.caption(
        f"At 0 is the preset “{outcome.preset.name}”. If the curve still rises at its end, they would."
    )
    chart(learning_figure(outcome.curve, outcome.before, measure, _LEARNED.colour), "learning-curve")
    if result.next:
        _suggestions(view, result.next)


def _advice(outcome: TeachingOutcome) -> str:
    before, preset, after = outcome.before, outcome.preset, outcome.after
    assert after.lead is not None
    if outcome.advice is after:
        return f"Use the taught model: it beats “{before.name}” by {_span(after.lead)}."
    if outcome.advice is preset:
        assert preset.lead is not None
        return (
            f"Use the preset “{preset.name}”: it beats “{before.name}” by {_span(preset.lead)}. "
            "Teaching it adds nothing beyond noise."
        )
    if after.score.value == before.score.value:
        return f"No change is recommended: the taught model scores exactly as “{before.name}” does."
    verdict = "is within noise of" if after.lead.within_noise else "does worse than"
    return f"No change is recommended: the taught model {verdict} “{before.name}”, at {_span(after.lead)}."


def _span(lead: Difference) -> str:
    return f"{lead.value:+.3f} (95% interval {lead.low:+.3f} to {lead.high:+.3f})"


def _score(title: str, contender: ScoredModel) -> None:
    lead = contender.lead
    st.metric(
        title,
        f"{contender.score.value:.3f}",
        f"{lead.value:+.3f}" if lead else None,
        delta_color="off" if lead is None or lead.within_noise else "normal",
    )
    st.caption(plain(contender.name))


def _choices(view: View, outcome: TeachingOutcome, taught: TrainedModel) -> None:
    in_use = _LEARNED.model_in(view.settings_for(_LEARNED.name))
    offers = [("the taught model", outcome.after, taught)]
    if outcome.advice is outcome.preset:
        name = outcome.preset.name
        offers.insert(0, (f"the preset “{name}”", outcome.preset, _LEARNED.load_model(name)))
    with st.container(horizontal=True):
        for words, contender, model in offers:
            used, advised = in_use is not None and in_use.digest == model.digest, contender is outcome.advice
            st.button(
                f"Using {words}" if used else f"Use {words}{'' if advised else ' anyway'}",
                type="primary" if advised and not used else "secondary",
                icon=":material/check:" if used or advised else None,
                help="The Learned method then ranks this corpus with it, on every page.",
                disabled=used,
                on_click=_adopt,
                args=(model,),
            )
        name = file_name(f"learned {taught.name}".lower(), ".json")
        download("Download the taught model", taught.to_json, name, "download-taught")


def _method(outcome: TeachingOutcome) -> str:
    words = f"Cross-validated in {FOLDS} folds of {outcome.documents:,} documents."
    if outcome.top is None:
        words += (
            " R-precision: where R phrases of a document were accepted, the share of those among the R "
            "graded phrases that the model ranks highest."
        )
    return words


def _suggestions(view: View, numbers: list[int]) -> None:
    documents = [view.corpus.documents[number] for number in numbers]
    st.subheader("Documents to judge next", anchor=False)
    st.caption("These have no labels here, and the taught model is least sure of their phrases.")
    titles = (" ".join((d.title or d.text[: 2 * _LONGEST_TITLE]).split()) for d in documents)
    st.markdown("\n".join(f"1. {plain(shortened(title, _LONGEST_TITLE))}" for title in titles))
    if st.button("Correct the first", icon=":material/edit_note:", type="tertiary"):
        state.choose(document=documents[0].id)
        st.switch_page("pages/correct.py")
    st.page_link(
        "pages/review.py",
        label="Start a study on these documents",
        icon=":material/rate_review:",
        query_params={"judge": [document.id for document in documents]},
    )


def _adopt(model: TrainedModel) -> None:
    """Rank this corpus with the model. Adopting stores a model that the workspace does not have yet."""
    state.adopt(model=model)
    st.toast("The Learned method now uses this model.", icon=":material/check:")


def _open(source: str) -> None:
    st.query_params["study"] = source


def _labels(view: View, source: str) -> tuple[int, str]:
    """How many texts the source labels, and the digest of their labels."""
    found, log = studies_in(source, studies()), corrections_in(view.workspace, source, view.entry.id)
    answers = [(hash(one.answers), sorted(one.settled.items())) for one in found]
    return _cached_labels((view.key, answers, hash(tuple(log))), source, view.corpus, found, log)


@cached(8)
def _cached_labels(
    key: object, source: str, _corpus: Corpus, _studies: list[Fieldwork], _log: list[Correction]
) -> tuple[int, str]:
    labelled = labelled_by(source, _corpus, _studies, _log)
    return len(labelled), digest_of(labelled)


@cached(4)
def _taught(run: str, _text: str) -> TrainedModel:
    return TrainedModel.from_json(_text, "The taught model")
