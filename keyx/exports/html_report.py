"""One HTML file with the live α slider, which needs neither keyx nor a network."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass
from html import escape
from string import Template
from typing import Any

from keyx.analyses.documents.records import document_name
from keyx.analyses.explanations.alpha import alpha_sweep
from keyx.engine import pipeline
from keyx.engine.pipeline import Corpus
from keyx.engine.rankers import METHODS
from keyx.engine.settings import Settings
from keyx.engine.words.thesaurus import PreferredLabels
from keyx.exports.methods_paragraph import methods_paragraph
from keyx.support.web import script_json, web_module, web_source
from keyx.support.wording import counted

# A report holds this many abstracts, in about 10 MB. Of longer texts it holds fewer, down to the last number.
MOST_DOCUMENTS, _MOST_TOKENS, _MOST_LONG_DOCUMENTS = 1000, 300_000, 150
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


def _reported(corpus: Corpus, current: int) -> range:
    """The documents of a report: all, or consecutive ones among which is the current one."""
    total = len(corpus.documents)
    fitting = _MOST_TOKENS * total // max(1, len(corpus.tokens.form))
    most = min(max(fitting, _MOST_LONG_DOCUMENTS), MOST_DOCUMENTS)
    start = max(0, min(current, total - most))
    return range(start, min(total, start + most))


def reported_extent(corpus: Corpus, current: int) -> str:
    """Which documents a report holds: "230 documents", or "documents 41 to 1,040 of 5,000"."""
    numbers, total = _reported(corpus, current), len(corpus.documents)
    if len(numbers) == total:
        return counted(total, "document")
    return f"documents {numbers.start + 1:,} to {numbers.stop:,} of {total:,}"


def html_report(
    name: str,
    corpus: Corpus,
    current: int,
    settings: Settings,
    top: int,
    others: Sequence[Settings],
    concepts: ReportedConcepts | None = None,
    labels: PreferredLabels | None = None,
) -> str:
    """The report as one HTML page.

    `settings` are Salience Rank's, and `others` those of the methods that only get a list. The first of
    them leads the page.
    """
    numbers = _reported(corpus, current)
    data = {
        "alpha": settings.alpha,
        "opening": numbers.index(current),
        "methods": [{"label": METHODS[s.method].label, "colour": METHODS[s.method].colour} for s in others],
        "documents": list(_documents(corpus, numbers, settings, top, others, labels)),
        "concepts": concepts and {"scene": concepts.scene, "trends": concepts.trends, "note": concepts.note},
    }
    paragraphs = {
        METHODS[each.method].title: methods_paragraph(corpus, each, top, labels)
        for each in (others[0], settings)
    } | ({"Concepts": concepts.paragraph} if concepts else {})
    return Template(web_source("report/page.html")).substitute(
        name=escape(name),
        extent=reported_extent(corpus, current),
        leading=escape(METHODS[others[0].method].title),
        methods="".join(
            f'<h3>{escape(title)}</h3><p class="methods">{escape(text)}</p>'
            for title, text in paragraphs.items()
        ),
        style=web_source(*_STYLES),
        script=web_module("report/page.js"),
        data=script_json(data),
    )


def _documents(
    corpus: Corpus,
    numbers: range,
    settings: Settings,
    top: int,
    others: Sequence[Settings],
    labels: PreferredLabels | None,
) -> Iterator[dict[str, object]]:
    """Each document's name, its sweep of α, and its list by each of the other methods."""
    by_document = (
        lists
        for analysis in corpus.analyses(numbers)
        for lists in zip(
            *(pipeline.extract(analysis, each, top, labels=labels) for each in others), strict=True
        )
    )
    for number, lists in zip(numbers, by_document, strict=True):
        yield {
            "name": document_name(corpus.documents[number], 90),
            "sweep": asdict(alpha_sweep(corpus.analysis([number]), settings, top, labels)),
            "lists": [[found.phrase for found in keyphrases] for keyphrases in lists],
        }
