"""One HTML file with the live α slider, which needs neither keyx nor a network."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from html import escape
from string import Template
from typing import Any

from keyx.analyses.explanations.alpha import alpha_sweep
from keyx.analyses.themes.search import document_name
from keyx.engine import pipeline
from keyx.engine.pipeline import Corpus
from keyx.engine.rankers import METHODS
from keyx.engine.settings import Settings
from keyx.exports.methods_paragraph import methods_paragraph
from keyx.support.web import script_json, web_module, web_source
from keyx.support.wording import counted

# Each takes about 10 kB.
MOST_DOCUMENTS = 150
_STYLES = (
    "shared/base.css",
    "salience/live.css",
    "concepts/map.css",
    "concepts/trends.css",
    "report/page.css",
)


@dataclass(frozen=True)
class ReportedConcepts:
    """The whole corpus's part of a report. `figures.concept_scene` makes the first two."""

    scene: dict[str, Any]
    trends: dict[str, Any] | None
    note: str  # on the years
    paragraph: str


def reported(total: int, current: int) -> range:
    """The documents of a report: all, or a run of them that holds the current one."""
    start = max(0, min(current, total - MOST_DOCUMENTS))
    return range(start, min(total, start + MOST_DOCUMENTS))


def html_report(
    name: str,
    corpus: Corpus,
    current: int,
    settings: Settings,
    top: int,
    others: Sequence[Settings],
    concepts: ReportedConcepts | None = None,
) -> str:
    """The report as one HTML page.

    `settings` are Salience Rank's, and `others` those of the methods that only get a list. The first of
    them leads the page.
    """
    total = len(corpus.documents)
    numbers = reported(total, current)
    data = {
        "alpha": settings.alpha,
        "opening": numbers.index(current),
        "methods": [{"label": METHODS[s.method].label, "colour": METHODS[s.method].colour} for s in others],
        "documents": [_document(corpus, number, settings, top, others) for number in numbers],
        "concepts": concepts and {"scene": concepts.scene, "trends": concepts.trends, "note": concepts.note},
    }
    paragraphs = {
        METHODS[each.method].title: methods_paragraph(corpus, each, top) for each in (others[0], settings)
    } | ({"Concepts": concepts.paragraph} if concepts else {})
    return Template(web_source("report/page.html")).substitute(
        name=escape(name),
        extent=f"{len(numbers):,} of " * (len(numbers) < total) + counted(total, "document"),
        leading=escape(METHODS[others[0].method].title),
        methods="".join(
            f'<h3>{escape(title)}</h3><p class="methods">{escape(text)}</p>'
            for title, text in paragraphs.items()
        ),
        style=web_source(*_STYLES),
        script=web_module("report/page.js"),
        data=script_json(data),
    )


def _document(
    corpus: Corpus, number: int, settings: Settings, top: int, others: Sequence[Settings]
) -> dict[str, object]:
    analysis = corpus.analysis([number])
    return {
        "name": document_name(corpus.documents[number], 90),
        "sweep": asdict(alpha_sweep(analysis, settings, top)),
        "lists": [[found.phrase for found in pipeline.extract(analysis, s, top)[0]] for s in others],
    }
