"""Taking a study further: its results and judgements as files, and its accepted phrases as gold."""

import json

import streamlit as st

from keyx.analyses.evaluation.pooled_gold import POOL_COLUMNS
from keyx.analyses.review.disputes import cases
from keyx.analyses.review.judgement_files import judgements_csv
from keyx.analyses.review.judgements import gold_corpus, judged_documents, judgements_of
from keyx.analyses.review.study import Fieldwork
from keyx.analyses.review.study_report import report
from keyx.analyses.review.study_tables import results_sheet
from keyx.app.ui.shared import state
from keyx.app.ui.shared.open_studies import studies
from keyx.app.ui.shared.widgets import download
from keyx.app.visitor import visitors_workspace
from keyx.storage.jobs.fit_job import start_fit
from keyx.storage.workspace.study_corpus import add_gold_corpus
from keyx.support.spreadsheets import xlsx_bytes
from keyx.support.wording import counted


def exports(fieldwork: Fieldwork) -> None:
    if not fieldwork.answers:
        st.markdown("There is nothing to export until a reviewer has answered.")
        return
    with st.container(border=True):
        _results(fieldwork)
    with st.container(border=True):
        st.subheader("All judgements", anchor=False)
        st.markdown(
            "One answer or comment a row. `keyx report judgements.csv` recomputes the results from it."
        )
        judgements_download(fieldwork, "judgements.csv")
    if fieldwork.study.kind == "graded":
        if waiting := sum(case.unsettled for case in cases(fieldwork)):
            st.info(
                f"{waiting:,} still to settle under **Disputes**. A phrase that splits the reviewers evenly "
                "stays out of the gold and the teaching until you grade it."
            )
        with st.container(border=True):
            _gold(fieldwork)
        with st.container(border=True):
            _teaching(fieldwork)


def judgements_download(fieldwork: Fieldwork, label: str) -> None:
    """Draw the button that downloads the judgements. The file has the answers as they stand at the click."""
    store = studies()
    download(
        label, lambda: judgements_csv(judgements_of(store.fieldwork(fieldwork.id))), "judgements.csv", label
    )


def _results(fieldwork: Fieldwork) -> None:
    st.subheader("The results", anchor=False)
    st.markdown("The verdict, with all scores and tests. To save a figure, go to **Results**.")
    store = studies()

    def workbook() -> bytes:
        found = report(judgements_of(store.fieldwork(fieldwork.id)))
        return xlsx_bytes([fieldwork.study.name], results_sheet(found))

    download("results.xlsx", workbook, "results.xlsx")


def _gold(fieldwork: Fieldwork) -> None:
    st.subheader("Accepted phrases, as a gold corpus", anchor=False)
    if not (documents := gold_corpus(fieldwork)):
        st.markdown("A document enters it once each of its phrases has a grade, and one is accepted.")
        return
    st.markdown(
        f"{counted(sum(len(document.keyphrases) for document in documents), 'phrase')} in "
        f"{counted(len(documents), 'fully judged document')}: those that most reviewers accepted, that you "
        "accepted, or that a reviewer added. Such gold can compare only the lists that were in the study."
    )
    lines = (json.dumps(document.to_record(), ensure_ascii=False) + "\n" for document in documents)
    content = "".join(lines)
    header = ["id", "title", "keyphrases", *POOL_COLUMNS]
    rows = [
        (each.id, each.title, each.keyphrases, *map(each.metadata.get, POOL_COLUMNS)) for each in documents
    ]
    with st.container(horizontal=True):
        download("gold.xlsx", lambda: xlsx_bytes(header, rows), "gold.xlsx")
        download("gold.jsonl", lambda: content, "gold.jsonl")
        if st.button("Add to my corpora and evaluate", icon=":material/library_add:"):
            workspace = visitors_workspace()
            corpus_id, fit = add_gold_corpus(workspace, fieldwork.study, documents)
            if not workspace.corpora.entry(corpus_id).fitted:
                start_fit(workspace, corpus_id, fit)
            state.choose(corpus=corpus_id, alpha=None, top=None)
            st.switch_page("pages/evaluate.py", query_params={"tab": "Scores"})


def _teaching(fieldwork: Fieldwork) -> None:
    st.subheader("Let Learned learn from the reviewers", anchor=False)
    judged = judged_documents(fieldwork)
    accepted, rejected = sum(len(one.accepted) for one in judged), sum(len(one.rejected) for one in judged)
    st.markdown(f"So far they have accepted {counted(accepted, 'phrase')} and rejected {rejected:,}.")
    st.page_link(
        "pages/evaluate.py",
        label="Teach Learned with this study",
        icon=":material/model_training:",
        query_params={"tab": "Teach", "study": fieldwork.id},
    )
