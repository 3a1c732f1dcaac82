"""What a study is, and closing or deleting it."""

import streamlit as st

from keyx.analyses.review.study import Fieldwork
from keyx.analyses.review.study_description import described
from keyx.app.ui.review.study_downloads import judgements_download
from keyx.app.ui.shared.open_studies import open_study, studies
from keyx.app.ui.shared.short_table import text_table
from keyx.app.ui.shared.widgets import plain
from keyx.support.wording import counted


def study_summary(fieldwork: Fieldwork) -> None:
    study = fieldwork.study
    state = ":gray-badge[Closed]" if fieldwork.closed else ":green-badge[Taking answers]"
    facts = f"{', '.join(study.labels)} · top {study.top} · {counted(len(study.items), 'document')}"
    st.markdown(f"{state} {plain(f'{facts} of {study.corpus}')}", width="stretch")


def study_actions(fieldwork: Fieldwork) -> None:
    st.button(
        "Reopen" if fieldwork.closed else "Close the study",
        icon=":material/lock_open:" if fieldwork.closed else ":material/lock:",
        type="tertiary",
        help="While a study is closed, its links show nothing and take no answers.",
        on_click=studies().set_closed,
        args=(fieldwork.id, not fieldwork.closed),
    )
    if st.button("Delete", icon=":material/delete:", type="tertiary"):
        _confirm_deletion(fieldwork)


def study_design(fieldwork: Fieldwork) -> None:
    study = fieldwork.study
    st.markdown(plain(described(fieldwork)))
    text_table([{"Method": one.label, "Settings": one.settings} for one in study.contenders])
    st.subheader("Instructions", anchor=False)
    st.text(study.instructions or "None were given.")
    st.caption(
        "The study keeps its own texts and lists. Refitting or deleting the corpus changes nothing here."
    )


@st.dialog("Delete this study?")
def _confirm_deletion(fieldwork: Fieldwork) -> None:
    answers = counted(len(fieldwork.answers), "answer")
    st.markdown(f"**{plain(fieldwork.study.name)}** goes for good, with its links and {answers}.")
    with st.container(horizontal=True):
        if st.button("Delete for good", type="primary"):
            studies().delete(fieldwork.id)
            open_study(None)
            st.rerun()
        if fieldwork.answers:
            judgements_download(fieldwork, "Download them first")
