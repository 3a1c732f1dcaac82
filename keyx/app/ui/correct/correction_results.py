"""How far the corrections have come, and where they go from here."""

from collections.abc import Sequence

import streamlit as st

from keyx.analyses.review.corrections import CorrectedDocument
from keyx.app.ui.shared import state
from keyx.app.ui.shared.keyphrase_downloads import correction_downloads
from keyx.app.ui.shared.view import View
from keyx.app.ui.shared.widgets import plain
from keyx.engine.words.thesaurus import PreferredLabels
from keyx.storage.jobs.training_jobs import CORRECTIONS
from keyx.support.wording import counted, first_few


def next_uncorrected(view: View, corrected: Sequence[CorrectedDocument]) -> str | None:
    """The id of the next other document without corrections, going round from the last to the first."""
    documents, done = view.corpus.documents, {one.document.id for one in corrected}
    others = (*documents[view.number + 1 :], *documents[: view.number])
    return next((document.id for document in others if document.id not in done), None)


def progress(done: int, total: int, following: str | None) -> None:
    st.progress(done / total, f"{done:,} of {total:,} corrected", width=170)
    st.button(
        "Next uncorrected",
        icon=":material/skip_next:",
        type="tertiary",
        disabled=following is None,
        on_click=state.choose,
        kwargs={"document": following},
    )


def results(corrected: Sequence[CorrectedDocument], labels: PreferredLabels) -> None:
    if not corrected:
        st.caption(
            "The phrases that you accept can leave as a spreadsheet or for Zotero, score the methods on "
            "Evaluate, and teach the Learned method. Imported keywords are kept apart, and never change."
        )
        return
    accepted = sum(len(labels.applied(one.accepted)) for one in corrected)
    rejected = sum(len(one.rejected) for one in corrected)
    left_out = [phrase for one in corrected for phrase in labels.left_out(one.accepted)]
    st.header("Your corrections", anchor=False)
    st.caption(
        f"{counted(accepted, 'phrase')} accepted and {rejected:,} rejected, in "
        f"{counted(len(corrected), 'document')}. The files hold those documents; Zotero reads RIS and BibTeX."
    )
    if left_out:
        examples = first_few([f"“{phrase}”" for phrase in dict.fromkeys(left_out)])
        st.caption(
            f"Your vocabulary now leaves out {len(left_out):,} more that you accepted: {plain(examples)}. "
            "The spreadsheets keep those in a column of their own."
        )
    with st.container(horizontal=True, vertical_alignment="center"):
        correction_downloads(corrected, labels, "correct")
        st.page_link(
            "pages/evaluate.py",
            label="Score the methods",
            icon=":material/leaderboard:",
            query_params={"tab": "Scores", "gold": "Your corrections"},
            disabled=not accepted,
        )
        st.page_link(
            "pages/evaluate.py",
            label="Teach Learned",
            icon=":material/model_training:",
            query_params={"tab": "Teach", "study": CORRECTIONS},
        )
