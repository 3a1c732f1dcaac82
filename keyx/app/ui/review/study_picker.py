"""Choosing a study, what it is, and closing or deleting it."""

import streamlit as st

from keyx.analyses.review.study import Fieldwork
from keyx.analyses.review.study_description import described
from keyx.analyses.review.study_design import PRACTICE_REVIEWERS, practice_study
from keyx.app.ui.review.study_downloads import judgements_download
from keyx.app.ui.shared.open_studies import NEW, is_new_study, open_study, studies
from keyx.app.ui.shared.widgets import mirrored, plain, text_table
from keyx.support.wording import counted

_STEPS = {
    ":material/tune: 1. Choose": "Pick the methods or settings to compare, and a sample of your documents.",
    ":material/link: 2. Invite": "Each reviewer gets a personal link, and needs no account.",
    ":material/balance: 3. Decide": "See which method won, how sure that is, and whether reviewers agree.",
}


def chosen_study() -> str | None:
    """Draws the picker. Returns a study's id, NEW, or None while there is no study."""
    names = {one.id: f"{one.name} (closed)" if one.closed else one.name for one in studies().entries()}
    asked = st.query_params.get("study")
    if is_new_study():
        st.button("Cancel", on_click=open_study, args=(None,))
        return NEW
    if asked and asked not in names:
        st.toast("That study is not in the workspace; it may have been deleted.")
        open_study(None)
    if not names:
        return None
    chosen = asked if asked in names else next(iter(names))
    st.selectbox(
        "Study",
        list(names),
        format_func=names.__getitem__,
        label_visibility="collapsed",
        width=250,
        **mirrored("study", chosen, open_study),
    )
    st.button("New study", icon=":material/add:", on_click=open_study, args=(NEW,))
    return chosen


def opening_tab(fieldwork: Fieldwork) -> str:
    """The tab on which a study opens.

    Decided once a visit, so that the first answer to arrive does not turn the page.
    """
    return st.session_state.setdefault(
        f"opening:{fieldwork.id}", "Results" if fieldwork.answers else "Reviewers"
    )


def welcome() -> None:
    st.markdown(
        "Gold lists miss many good phrases, so in the end people must judge. A **study** pools the phrases "
        "of several methods, shuffles them for each reviewer, and tests whether one method is really better."
    )
    for column, (title, text) in zip(st.columns(3, border=True), _STEPS.items(), strict=True):
        column.markdown(f"**{title}**")
        column.caption(text)
    with st.container(horizontal=True):
        practice_button(primary=True)
        st.button("New study", icon=":material/add:", on_click=open_study, args=(NEW,))
    st.caption("The practice study has two sample abstracts and no answers. You play both lead and reviewer.")


def practice_button(*, primary: bool = False) -> None:
    if st.button(
        "Try a practice study", icon=":material/play_arrow:", type="primary" if primary else "tertiary"
    ):
        with st.spinner("Ranking the sample…"):
            open_study(studies().create(practice_study(), PRACTICE_REVIEWERS, len(PRACTICE_REVIEWERS)))
        st.rerun()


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
