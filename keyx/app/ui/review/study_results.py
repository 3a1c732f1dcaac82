"""A study's verdict, and the figures behind it."""

import streamlit as st

from keyx.analyses.review import study_tables
from keyx.analyses.review.judgements import judgements_of
from keyx.analyses.review.study import Fieldwork, Study
from keyx.analyses.review.study_report import Report, report
from keyx.analyses.review.study_verdict import verdict
from keyx.app.ui.shared.caching import cached
from keyx.app.ui.shared.widgets import chart, plain, text_table
from keyx.figures.study_figures import difference_figure, score_figure, win_figure
from keyx.support.wording import counted

_MEANINGS = {
    "ndcg": "1 when the best-graded phrases come first. The verdict rests on this.",
    "precision": "The share of a method’s phrases that reviewers accepted.",
}


def results(fieldwork: Fieldwork) -> None:
    study = fieldwork.study
    found = _report((fieldwork.id, hash(fieldwork.answers), sorted(fieldwork.settled.items())), fieldwork)
    said = verdict(found)
    st.header(plain(said.headline), anchor=False)
    if said.reasons:
        st.markdown(plain(" ".join(said.reasons)))
    if found.judgements and study.sampling == "disagreement":
        st.info("These documents were chosen for the methods’ disagreement. Elsewhere they differ less.")
    with st.container(horizontal=True, vertical_alignment="center"):
        st.caption(
            f"{counted(found.judgements, 'judgement')} by {counted(found.reviewers, 'reviewer')}, "
            f"on {found.documents:,} of {counted(len(study.items), 'document')}."
        )
        st.button("Look for new answers", icon=":material/refresh:", type="tertiary")
    if found.measures:
        _scores(found, study)
    if found.win_rates:
        chart(win_figure(found.win_rates, study.contenders), "wins")
        st.caption("A document is won by the list that more of its reviewers preferred.")
        text_table(study_tables.wins_table(found))
    if found.judgements:
        st.subheader("Do the reviewers agree?", anchor=False)
        text_table(study_tables.agreement_table(found.agreement))
        st.caption("1 is full agreement and 0 is chance. An α from 0.8 is reliable; from 0.667, tentative.")


def _scores(found: Report, study: Study) -> None:
    by_ndcg = found.measures["ndcg"].scores
    best_first = sorted(study.contenders, key=lambda one: -by_ndcg[one.label].value)
    for column, (measure, name) in zip(st.columns(2), study_tables.MEASURE_NAMES.items(), strict=True):
        with column:
            chart(score_figure(found.measures[measure].scores, best_first, f"{name}@{found.top}"), measure)
            st.caption(_MEANINGS[measure])
    if found.measures["ndcg"].pairs and found.compared_documents > 1:
        st.subheader("Are the differences real?", anchor=False)
        chart(difference_figure(found.measures["ndcg"].pairs, f"nDCG@{found.top}"), "differences")
        st.caption(
            "Lines are 95% intervals, with documents as the unit. Trust a difference only if its dot is "
            "filled: Wilcoxon’s test then favours the method that is named first, after Holm’s correction "
            "for testing several pairs."
        )
    with st.expander("All scores and tests"):
        text_table(study_tables.scores_table(found))
        for measure, name in study_tables.MEASURE_NAMES.items():
            if (comparison := found.measures[measure]).pairs:
                st.markdown(f"**{name}@{found.top}.** {plain(study_tables.friedman_line(comparison))}")
                text_table(study_tables.pairs_table(comparison))


@cached(8, "Computing the statistics…")
def _report(key: object, _fieldwork: Fieldwork) -> Report:
    return report(judgements_of(_fieldwork))
