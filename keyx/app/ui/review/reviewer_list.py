"""The reviewers of a study: their links, and how far each has come."""

from functools import partial

import streamlit as st

from keyx.analyses.review.assignment import minutes_needed, progress
from keyx.analyses.review.study import LINK_PREFIX, Fieldwork, Reviewer
from keyx.analyses.review.study_description import duration
from keyx.app.ui.shared.open_studies import studies
from keyx.app.ui.shared.widgets import copyable_link, download, link_origins, plain
from keyx.storage.workspace.studies import Studies
from keyx.support.spreadsheets import csv_bytes

_REFRESH_SECONDS = 5


def reviewers(fieldwork: Fieldwork) -> None:
    shared_origin, own_origin = link_origins()
    origin = shared_origin or own_origin
    if not fieldwork.answers and not fieldwork.closed:
        st.markdown("Send each reviewer their link, or press **Open** to judge. Then look under **Results**.")
    _roster(fieldwork.id, origin, own_origin)
    with st.container(horizontal=True, vertical_alignment="center"):
        with st.form("newcomer", clear_on_submit=True, border=False), st.container(horizontal=True):
            name = st.text_input("Name", placeholder="Name", label_visibility="collapsed", width=220)
            add = st.form_submit_button(
                "Add a reviewer",
                icon=":material/person_add:",
                disabled=fieldwork.closed,
                help="They get the documents with fewest reviewers, such as those a revoked link left.",
            )
        download("All links", partial(_links_csv, studies(), fieldwork.id, origin), "links.csv")
    if not shared_origin:
        st.caption(
            "These links work on this computer only. For others to open them, start keyx with "
            "`keyx --host 0.0.0.0 --port 8501`; the study stays as it is."
        )
    if add:
        studies().add_reviewer(fieldwork.id, name)
        st.rerun()


@st.fragment(run_every=_REFRESH_SECONDS)
def _roster(study_id: str, origin: str, own_origin: str) -> None:
    if study_id not in {entry.id for entry in studies().entries()}:
        st.rerun()  # It was deleted in another window.
    fieldwork = studies().fieldwork(study_id)
    for reviewer in fieldwork.reviewers:
        with st.container(
            border=True, horizontal=True, vertical_alignment="center", key=f"reviewer-{reviewer.id}"
        ):
            _progress(fieldwork, reviewer)
            if reviewer.revoked:
                st.caption("The link is revoked. The answers stay.", width="content")
                st.button(
                    "Make a new link", f"renew:{reviewer.id}", on_click=studies().renew, args=(reviewer.id,)
                )
                continue
            with st.container(width=330):
                copyable_link(f"link:{reviewer.id}", _link(origin, reviewer), reviewer.name)
            st.link_button("Open", _link(own_origin, reviewer), icon=":material/open_in_new:")
            st.button(
                "Revoke",
                f"revoke:{reviewer.id}",
                "The link stops working and the answers stay. You can make a new link afterwards.",
                studies().revoke,
                (reviewer.id,),
                type="tertiary",
            )


def _progress(fieldwork: Fieldwork, reviewer: Reviewer) -> None:
    made = progress(fieldwork, reviewer)
    notes = [f"{made.answered:,} of {made.questions:,}"]
    if made.skipped:
        notes.append(f"{made.skipped:,} skipped")
    left = set(reviewer.items) - made.finished_items
    notes.append(f"{duration(minutes_needed(fieldwork.study, left))} left" if left else "finished")
    share = (made.answered + made.skipped) / made.questions
    st.progress(share, f"**{plain(reviewer.name)}** · {' · '.join(notes)}")


def _link(origin: str, reviewer: Reviewer) -> str:
    return origin + LINK_PREFIX + reviewer.token


def _links_csv(store: Studies, study_id: str, origin: str) -> bytes:
    """The reviewers' links as a CSV file.

    Read on the click: links may have been revoked since the page was drawn.
    """
    active = [reviewer for reviewer in store.fieldwork(study_id).reviewers if not reviewer.revoked]
    return csv_bytes(["reviewer", "link"], [(one.name, _link(origin, one)) for one in active])
