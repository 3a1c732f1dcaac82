"""What the concepts add to “Take it away”: a section of the report, and terms of a controlled vocabulary."""

from collections.abc import Callable

from keyx.analyses.concepts.concept_network import USUALLY_MAPPED
from keyx.analyses.concepts.controlled_terms import TERMS_HEADER, term_rows
from keyx.analyses.concepts.overview import Overview
from keyx.app.ui.shared.column_counts import corpus_timeline, made_up_years
from keyx.app.ui.shared.concept_source import ready_concepts, source_of
from keyx.app.ui.shared.kept_vocabulary import preferred_labels
from keyx.app.ui.shared.state import View
from keyx.app.ui.shared.widgets import table_downloads
from keyx.engine.pipeline import Corpus
from keyx.engine.settings import Settings
from keyx.exports.concepts_paragraph import concepts_paragraph
from keyx.exports.html_report import ReportedConcepts
from keyx.figures.concept_scene import map_scene, trend_charts


def report_concepts(view: View) -> Callable[[], ReportedConcepts] | None:
    """What makes the report's map and trends, for a download. None until all documents are ranked."""
    source = source_of(view)
    if (concepts := ready_concepts(view, source)) is None:
        return None
    timeline, names, note = corpus_timeline(view), view.topic_names, made_up_years(view)

    def make() -> ReportedConcepts:
        overview = Overview(concepts.among(), timeline, USUALLY_MAPPED)
        trends = overview.trends
        return ReportedConcepts(
            map_scene(overview, view.corpus.background, names),
            trend_charts(overview, trends) if trends and trends.found else None,
            note,
            concepts_paragraph(view.corpus, source.settings or source.outside, overview),
        )

    return make


def term_downloads(view: View, corpus: Corpus, settings: Settings) -> None:
    labels, top = preferred_labels(view), view.top
    table_downloads(
        f"terms-{settings.method}", TERMS_HEADER, lambda: term_rows(corpus, settings, top, labels)
    )
