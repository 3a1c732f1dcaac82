"""What the three tabs share: which documents have gold, and how answers are counted."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

import streamlit as st

from keyx.analyses.evaluation.evaluation import DEFAULT_METHODS
from keyx.analyses.evaluation.fair_runs import without_few_seen
from keyx.analyses.evaluation.outside_methods import OutsideMethod, label_of
from keyx.analyses.evaluation.pooled_gold import pool_notes
from keyx.analyses.evaluation.prediction_files import GOLD_SOURCE
from keyx.analyses.evaluation.splits import ALL, TEST, in_split, sampled, with_gold, without_gold
from keyx.analyses.review.corrections import Correction, corrected_corpus, corrected_revision
from keyx.app.ui.shared import state
from keyx.app.ui.shared.caching import cached
from keyx.app.ui.shared.view import View
from keyx.app.ui.shared.widgets import mirrored, plain
from keyx.engine.pipeline import Corpus
from keyx.engine.rankers import METHODS
from keyx.readers.copies import counted_once
from keyx.storage.workspace import SAMPLE
from keyx.support.wording import listed


@dataclass(frozen=True, eq=False)
class CorrectedView(View):
    """A view whose gold is the accepted phrases. Its revision is its own, so caches keep it apart."""


def choose_gold(view: View) -> View:
    """Draw the choice of gold, if there are both kinds. Returns the view that has the chosen one."""
    if not (log := view.workspace.corrections.log(view.entry.id)):
        return view
    entry = replace(view.entry, revision=corrected_revision(view.entry.revision, log))
    corpus = _corrected((entry.id, entry.revision), view.corpus, log)
    if not _has_gold(corpus):
        return view
    if _has_gold(view.corpus):
        gold = st.segmented_control(
            "Gold",
            ["Imported gold", "Your corrections"],
            default="Imported gold",
            required=True,
            key="gold",
            bind="query-params",
            label_visibility="collapsed",
        )
        if gold == "Imported gold":
            return view
    return CorrectedView(view.workspace, entry, corpus, view.number, view.top, view.settings)


def _has_gold(corpus: Corpus) -> bool:
    return any(document.keyphrases for document in corpus.documents)


@cached(2)
def _corrected(key: object, _corpus: Corpus, _log: Sequence[Correction]) -> Corpus:
    return corrected_corpus(_corpus, _log)


# More would narrow the intervals little, and slow every click.
MOST_SCORED = 2000
_MOST_SPLITS = 12
_SWITCHED = "evaluate:switched"


@dataclass(frozen=True)
class Counting:
    terms: bool
    micro: bool


@dataclass(frozen=True)
class Scored:
    split: str
    numbers: list[int]
    available: int
    beside_outside: bool  # an outside method is among those compared, so all are matched plainly
    unpredicted: int = 0  # documents of the split that were left out, as an outside method lacks them
    passed_over: str = ""  # a note on those that were left out, as a model was trained on them


@cached(8)
def gold_of(view: View) -> dict[int, str]:
    return with_gold(view.corpus.documents)


def has_gold(view: View) -> bool:
    """Whether the corpus has gold keyphrases. If not, the page explains how to add some."""
    if gold_of(view):
        return True
    st.info("This corpus has no gold keyphrases: the right answers, which the methods are scored against.")
    st.markdown(
        "There are four ways to get some. Thirty documents are enough for a first impression.\n\n"
        "- **In a spreadsheet**, add a column `keyphrases` with each document's phrases between semicolons, "
        "and import the file again. Authors' keywords in a bibliographic export are found by themselves.\n"
        "- **Beside text files**, put `paper.key` next to `paper.txt`, with one phrase a line.\n"
        "- **By hand**: accept, reject and add phrases on the Correct page.\n"
        "- **By judging**: grade the methods' phrases on the Review page."
    )
    with st.container(horizontal=True, vertical_alignment="center"):
        st.button("Try it on the sample", type="primary", on_click=state.choose, kwargs={"corpus": SAMPLE})
        st.page_link("pages/corpus.py", label="Add a corpus", icon=":material/upload_file:")
        st.page_link("pages/correct.py", label="Correct keyphrases", icon=":material/edit_note:")
        st.page_link("pages/review.py", label="Start a study", icon=":material/rate_review:")
    return False


def outside_methods(view: View) -> dict[str, OutsideMethod]:
    """The corpus's outside methods by key, but for the gold itself."""
    methods = view.workspace.predictions.methods(view.entry.id)
    return {
        method.key: method
        for method in methods
        if isinstance(view, CorrectedView) or method.source != GOLD_SOURCE
    }


def compared_methods(view: View) -> list[str]:
    """The methods of the Scores tab: the usual ones and all outside ones, but for the visitor's changes."""
    outside, switched = outside_methods(view), st.session_state.get(_SWITCHED, {})
    usual = (*DEFAULT_METHODS, *outside)
    return [name for name in (*METHODS, *outside) if switched.get(name, name in usual)]


def choose_methods(view: View) -> list[str]:
    offered, chosen = [*METHODS, *outside_methods(view)], compared_methods(view)

    def switch(states: dict[str, bool]) -> None:
        st.session_state.setdefault(_SWITCHED, {}).update(states)

    st.pills(
        "Methods",
        offered,
        selection_mode="multi",
        format_func=lambda name: plain(label_of(name)),
        label_visibility="collapsed",
        **mirrored("evaluate:methods", chosen, lambda on: switch({name: name in on for name in offered})),
    )
    if gold := [
        each.name for each in view.workspace.predictions.methods(view.entry.id) if each.key not in offered
    ]:
        caption(f"Not offered, being the gold itself: {listed(gold)}. A blind study can judge it.")
    return chosen


def choose_measure() -> Counting:
    unit = st.segmented_control(
        "Score",
        ["Phrases", "Terms"],
        default="Phrases",
        required=True,
        key="evaluate:unit",
        persist_state="session",
        help="Terms are single words: one is right if it stands in a gold phrase.",
    )
    average = st.segmented_control(
        "Average",
        ["Macro", "Micro"],
        default="Macro",
        required=True,
        key="evaluate:average",
        persist_state="session",
        help="Macro counts every document alike. Micro counts every phrase alike.",
    )
    return Counting(unit == "Terms", average == "Micro")


def choose_scored(view: View, methods: Sequence[str]) -> Scored:
    """Draw the choice of documents to score.

    The test split if there is one, until the visitor chooses another.
    """
    gold = gold_of(view)
    sizes = dict(Counter(name for name in gold.values() if name).most_common(_MOST_SPLITS)) | {ALL: len(gold)}
    split = ALL
    if len(sizes) > 1:
        split = st.selectbox(
            "Split",
            list(sizes),
            list(sizes).index(TEST if TEST in sizes else ALL),
            lambda name: f"{name} ({sizes[name]:,})",
            key=f"evaluate:split:{view.entry.id}",
            persist_state="session",
            width=190,
        )
    own = [view.settings_for(name) for name in methods if name in METHODS]
    numbers, note = without_few_seen(view.corpus, in_split(gold, split), own)
    outside = [method for key, method in outside_methods(view).items() if key in methods]
    covered = [n for n in numbers if all(method.covers(view.corpus.documents[n]) for method in outside)]
    if 0 < len(covered) < len(numbers) and st.toggle(
        "Only documents with predictions",
        key="evaluate:covered",
        persist_state="session",
        help="Otherwise an outside method scores zero on each document for which it has no predictions.",
    ):
        unpredicted = len(numbers) - len(covered)
        return Scored(split, sampled(covered, MOST_SCORED), len(covered), True, unpredicted, note)
    return Scored(split, sampled(numbers, MOST_SCORED), len(numbers), bool(outside), passed_over=note)


def choose_retrain() -> bool:
    return st.toggle(
        "Train on this corpus",
        key="evaluate:retrain",
        persist_state="session",
        help="Supervised methods put their models aside and learn from the documents outside the scored "
        "split, or by cross-validation. A method without a model always does. Nothing is stored.",
    )


def caveats(view: View, scored: int, available: int) -> list[str]:
    """What a reader of any score on this corpus must know."""
    notes = []
    if scored < available:
        notes.append(f"They are a fixed random sample of {available:,}.")
    if view.entry.sample == "abstracts" and not isinstance(view, CorrectedView):
        notes.append(
            "The sample's gold is model-labelled: these scores show how it works, and prove nothing."
        )
    documents, gold = view.corpus.documents, gold_of(view)
    if without := without_gold(documents, gold):
        notes.append(f"Left out for having no gold: {without:,} of the corpus's {len(documents):,}.")
    if copies := len(documents) - len(gold) - without:
        notes.append(counted_once(copies))
    return notes + _pool_notes(view)


def caption(*sentences: str) -> None:
    st.caption(plain(" ".join(sentences)))


@cached(8)
def _pool_notes(view: View) -> list[str]:
    return pool_notes(view.corpus.documents)
