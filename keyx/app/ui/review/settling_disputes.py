"""Disputed phrases, added phrases and comments, a document at a time. The methods stay hidden here too."""

from functools import partial

import streamlit as st

from keyx.analyses.documents.records import document_name
from keyx.analyses.review.disputes import Dispute, ItemDisputes, cases
from keyx.analyses.review.study import GRADES, Fieldwork
from keyx.analyses.themes.topics import topic_colour
from keyx.app.ui.shared.open_studies import studies
from keyx.app.ui.shared.picks import Highlight, marked_text
from keyx.app.ui.shared.widgets import mirrored, plain
from keyx.support.wording import counted


def disputes(fieldwork: Fieldwork) -> None:
    found = {case.item: case for case in cases(fieldwork)}
    if not found:
        st.markdown(
            "Nothing to settle. Comments, added phrases and phrases that split the reviewers come here."
        )
        return
    waiting = [item for item, case in found.items() if case.unsettled]
    key = f"case:{fieldwork.id}"
    if st.session_state.get(key) not in found:
        st.session_state[key] = (waiting or list(found))[0]
    item = st.session_state[key]

    def turn_to(item: int) -> None:
        st.session_state[key] = item

    def name(item: int) -> str:
        return ("" if item in waiting else "✓ ") + document_name(fieldwork.study.items[item].document)

    count = sum(case.unsettled for case in found.values())
    st.markdown(
        f"**{count:,} to settle**, in {counted(len(waiting), 'document')}."
        if count
        else "**All is settled.**"
    )
    with st.container(horizontal=True):
        chosen = mirrored("case", item, turn_to)
        st.selectbox(
            "Document to settle", list(found), format_func=name, label_visibility="collapsed", **chosen
        )
        others = sorted(set(waiting) - {item}, key=lambda other: (other < item, other))
        st.button("Next to settle", disabled=not others, on_click=turn_to, args=tuple(others[:1]))
    _case(fieldwork, found[item])


def _case(fieldwork: Fieldwork, case: ItemDisputes) -> None:
    text, matters = st.columns(2, gap="medium")
    with text:
        marks = [Highlight(one.judged.phrase, one.spans, topic_colour(0)) for one in case.phrases]
        marked_text(fieldwork.study.items[case.item].document, marks, "disputed-text")
    with matters:
        for dispute in case.phrases:
            _phrase(fieldwork.id, case.item, dispute)
        for remark in case.remarks:
            with st.container(border=True, gap="xsmall"):
                st.caption(f"{plain(remark.author)} comments:")
                st.text(remark.answer.value)
                st.checkbox(
                    "Dealt with",
                    **mirrored(
                        f"remark:{case.item}:{remark.answer.reviewer}",
                        remark.settled,
                        partial(studies().settle_comment, remark.answer),
                    ),
                )
        if case.phrases:
            st.caption(
                "Your grade replaces the reviewers’ in the scores and the gold, but not in their agreement. "
                "Click it again to take it back."
            )


def _phrase(study_id: str, item: int, dispute: Dispute) -> None:
    judged = dispute.judged
    votes = [f"{name}: {GRADES[grade].lower()}" for name, grade in judged.grades.items()]
    votes += [f"{name} skipped it" for name in judged.skipped_by]
    if judged.added_by:
        votes.append(f"Added by {', '.join(judged.added_by)}; it enters the gold unless you reject it")
    with st.container(border=True, gap="xsmall"):
        st.markdown(f"**{plain(judged.phrase)}**")
        st.caption(plain(" · ".join(votes)))
        st.segmented_control(
            f"Your grade for {plain(judged.phrase)}",
            range(len(GRADES)),
            format_func=GRADES.__getitem__,
            label_visibility="collapsed",
            **mirrored(
                f"settled:{study_id}:{item}:{dispute.key}",
                judged.settled,
                partial(studies().settle, study_id, item, dispute.key),
            ),
        )
