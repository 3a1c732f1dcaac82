"""A document with some of its phrases marked."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass

from keyx.analyses.explanations.passages import passage
from keyx.app.ui.shared.widgets import component
from keyx.engine.documents import Document
from keyx.engine.rankers import METHODS
from keyx.engine.rankers.ranking import Ranking


@dataclass(frozen=True)
class Highlight:
    phrase: str
    spans: Sequence[tuple[int, int]]
    colour: str
    note: str = ""  # shown on pointing


def marks_of(ranking: Ranking, top: int) -> list[Highlight]:
    """The best phrases of a ranking of one document, in the method's colour."""
    (best,), method = ranking.best(top), METHODS[ranking.settings.method]
    texts = ranking.analysis.written(ranking.phrases, best)
    return [
        Highlight(text, ranking.phrases.spans(phrase), method.colour, f"Rank {rank} for {method.label}")
        for rank, (phrase, text) in enumerate(zip(best.tolist(), texts, strict=True), 1)
    ]


def marked_text(document: Document, marks: Sequence[Highlight], key: str, height: int = 420) -> str | None:
    """Draw a document with these phrases marked.

    Returns the phrase that has just been clicked. Of marks that overlap, the first is shown.
    """
    spans = ((start, end, i) for i, mark in enumerate(marks) for start, end in mark.spans)
    data = {
        "passage": asdict(passage(document, spans)),
        "marks": [{"phrase": mark.phrase, "colour": mark.colour, "note": mark.note} for mark in marks],
        "height": height,
    }
    draw = component("reading", "reading/component.js")
    return draw(key=key, data=data, on_picked_change=lambda: None).get("picked")
