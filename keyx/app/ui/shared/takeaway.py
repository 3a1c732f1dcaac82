"""The dialog for what leaves the app: all keyphrases, a report, and the means to cite and repeat them."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import streamlit as st

from keyx.analyses.concepts.concept_network import USUALLY_MAPPED
from keyx.analyses.concepts.overview import Overview
from keyx.app.ui.shared.column_counts import corpus_timeline, made_up_years
from keyx.app.ui.shared.concept_source import ready_concepts, source_of
from keyx.app.ui.shared.kept_vocabulary import (
    corrected_under,
    labels_for_lists,
    preferred_labels,
    vocabulary_note,
)
from keyx.app.ui.shared.keyphrase_downloads import (
    correction_downloads,
    keyphrase_downloads,
    long_or_short_methods,
)
from keyx.app.ui.shared.state import chosen
from keyx.app.ui.shared.view import View
from keyx.app.ui.shared.widgets import (
    download,
    method_picker,
    offer_training,
    plain,
    table_downloads,
    top_slider,
)
from keyx.app.visitor import visitors_workspace
from keyx.engine.analysis import Analysis
from keyx.engine.languages import Language
from keyx.engine.pipeline import Corpus
from keyx.engine.rankers import MAIN_METHODS, METHODS
from keyx.exports.command_line import command_files, extract_command
from keyx.exports.concept_files import TERMS_HEADER, term_rows
from keyx.exports.concepts_paragraph import concepts_paragraph
from keyx.exports.html_report import ReportedConcepts, html_report, reported_extent
from keyx.exports.methods_paragraph import methods_paragraph
from keyx.figures.concept_scene import map_scene, trend_charts
from keyx.support.wording import counted


@st.dialog("Take it away", width="medium", on_dismiss="rerun")
def take_away(view: View, pasted: Analysis | None = None) -> None:
    """Draw the downloads of the view's corpus, or of the `pasted` text if one is on screen."""
    view = replace(view, top=chosen().top or view.top)  # The dialog reruns with the view that opened it.
    name, corpus, number, top = view.entry.name, view.corpus, view.number, view.top
    extent = f"each document of “{plain(name)}”"
    if pasted:
        corpus = Corpus(pasted.documents, pasted.tokens, replace(pasted.background, borrowed=True))
        name, number, extent = "Your text", 0, "the text that you pasted"
    elif not visitors_workspace().limits.may_download_whole(corpus.documents):
        st.info(
            f"This corpus is too large for a guest to take away whole. This is {plain(view.document.id)}."
        )
        corpus = Corpus([view.document], view.analysis.tokens, replace(corpus.background, borrowed=True))
        number, extent = 0, "this document"
    with st.container(gap="xsmall"):
        left, right = st.columns([3, 2], gap="medium")
        with left:
            method = method_picker("takeaway_method", view.best_method)
        with right:
            top_slider(top, "takeaway-top")
        if method == "learned":
            st.caption(learned_advice(view, corpus.language))
    if not view.can_rank(method):
        offer_training(method)
        return
    settings = view.settings_for(method, corpus.language)

    labels = labels_for_lists(view, pasted)
    _section("Keyphrases", f"The top {top} of {extent}." + (f" {vocabulary_note(labels)}" if labels else ""))
    keyphrase_downloads(view, corpus, settings, labels)

    if corpus is view.corpus:
        _corrections(view)

    if labels and labels.restricts:
        _section("Terms of your vocabulary", "The same terms, with their ids and the text's own words.")
        table_downloads(f"terms-{method}", TERMS_HEADER, lambda: term_rows(corpus, settings, top, labels))

    shown = reported_extent(corpus, number)
    beside = [each for each in (*MAIN_METHODS, method) if each != "sr"]
    others = [view.settings_for(each, corpus.language) for each in dict.fromkeys([view.best_method, *beside])]
    concepts = report_concepts(view) if corpus is view.corpus else None
    holds = f"{shown}, the α slider and the map of concepts" if concepts else f"{shown} and the α slider"
    lacks_map = corpus is view.corpus and not concepts
    later = " For the map of concepts too, open that page first." if lacks_map else ""
    _section("A report to share", f"One web page with {holds}. It works offline.{later}")
    download(
        "HTML report",
        lambda: html_report(
            name, corpus, number, view.settings, top, others, concepts() if concepts else None, labels
        ),
        "keyphrases.html",
    )

    _section("For your methods section", "The settings, versions and references behind these keyphrases.")
    long_or_short_methods(partial(methods_paragraph, corpus, settings, top, labels), "keyphrases")

    _section("The same from the command line", "Unpack the files, and run it in their folder.")
    st.code(extract_command(corpus, settings, top, labels), None, wrap_lines=True)
    download(
        "The files that it needs", lambda: command_files(corpus, settings, top, labels), "keyx-command.zip"
    )


def learned_advice(view: View, language: Language | None = None) -> str:
    """Advice on when to use Learned, as Markdown.

    The kind of text that the model knows decides whether Learned is the best choice.
    """
    language = language or view.corpus.language
    model = METHODS["learned"].model_in(view.settings_for("learned", language), language)
    advice = ["Learned imitates the keyphrases that people chose for other texts."]
    if language.has_own_models:
        advice.append(
            "It did best on most English test corpora, but for indexers' terms it needs the model "
            "“abstracts”."
        )
    remedy = "; change that under “Method settings”" if language is view.corpus.language else ""
    return " ".join([*advice, f"Its model here is “{plain(model.name if model else '')}”{remedy}."])


def _corrections(view: View) -> None:
    if not (log := view.workspace.corrections.log(view.entry.id)):
        return
    labels = preferred_labels(view)
    if corrected := corrected_under(labels, view.corpus, log):
        extent = counted(len(corrected), "document")
        _section(
            "Your corrections",
            f"The {extent} that you corrected. The other downloads ignore your corrections.",
        )
        with st.container(horizontal=True):
            correction_downloads(corrected, labels, "takeaway")


def _section(title: str, note: str) -> None:
    st.markdown(f"**{title}**  \n:small[:gray[{note}]]")


def report_concepts(view: View) -> Callable[[], ReportedConcepts] | None:
    """What makes the report's map and trends, for a download. None until all documents are ranked."""
    source = source_of(view)
    if (concepts := ready_concepts(view, source)) is None:
        return None
    timeline, names, note = corpus_timeline(view), view.topic_names, made_up_years(view)

    def make() -> ReportedConcepts:
        overview = Overview(concepts.among(), timeline, USUALLY_MAPPED, view.corpus.background, names)
        trends = overview.trends
        return ReportedConcepts(
            map_scene(overview),
            trend_charts(overview, trends) if trends and trends.found else None,
            note,
            concepts_paragraph(view.corpus, source.settings or source.outside, overview),
        )

    return make
