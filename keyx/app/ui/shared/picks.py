"""Clickable views: lists with bars, drawings, charts, and a text with its phrases marked."""

from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass, replace
from typing import TYPE_CHECKING, Any

import streamlit as st

from keyx.analyses.explanations.alpha import STEPS, RanksByStep
from keyx.analyses.explanations.passages import passage
from keyx.analyses.themes.topics import TOPIC_COLOURS, Topic
from keyx.app.ui.shared import state
from keyx.app.ui.shared.caching import cached
from keyx.app.ui.shared.view import View
from keyx.app.ui.shared.widgets import chart, component
from keyx.engine.analysis import Analysis
from keyx.engine.documents import Document
from keyx.engine.rankers import METHODS
from keyx.engine.rankers.ranking import Ranking
from keyx.engine.settings import Settings
from keyx.engine.words.thesaurus import PreferredLabels
from keyx.figures.drawing import Drawing

if TYPE_CHECKING:
    from plotly.graph_objects import Figure


@dataclass(frozen=True)
class Pick:
    id: str | int
    label: str
    size: float  # of its bar, against the longest
    figure: str  # the size in words
    note: str = ""  # a quieter second line
    colour: str = TOPIC_COLOURS[0]
    current: bool = False


def pick_list(
    key: str,
    heads: tuple[str, str],
    picks: Sequence[Pick],
    on_pick: Callable[..., object] | None = None,
    height: int = 400,
    along_alpha: tuple[RanksByStep, float] | None = None,
) -> Any:
    """Draw a list of rows with bars, to click on, and return the id of the row just clicked, or None.

    `on_pick` gets the row's id, as a callback; without it, the caller is to open a dialog.
    `heads` stand over the labels and over the figures. With `along_alpha`, the picks are its
    phrases, and the list follows the page's α slider from the α that is given.
    """
    data: dict[str, Any] = {
        "heads": heads,
        "picks": [asdict(pick) for pick in picks],
        "height": height,
        "alpha": None,
    }
    if along_alpha:
        found, alpha = along_alpha
        data["alpha"] = {"step": round(alpha * (STEPS - 1)), "lists": found.lists()}
    return _picked(component("picks", "picks/component.js", ["picks/list.css"]), key, data, on_pick)


def moving_phrases(view: View, settings: Settings, top: int, labels: PreferredLabels | None) -> RanksByStep:
    """The current document's phrases at every α."""
    return _moving((view.key, view.number), replace(settings, alpha=0), top, labels, view.analysis)


@cached(16)
def _moving(
    key: object, settings: Settings, top: int, labels: PreferredLabels | None, _analysis: Analysis
) -> RanksByStep:
    return RanksByStep.of(_analysis, settings, top, labels)


def clickable_drawing(drawing: Drawing, name: str, on_pick: Callable[..., object] | None = None) -> Any:
    """Draw a figure whose marks are clicked as `pick_list`'s rows are. `name` is its key and file name."""
    draw = component("drawing", "drawing/component.js", ["figure/buttons.css", "drawing/drawing.css"])
    return _picked(draw, name, asdict(drawing) | {"name": name}, on_pick)


def _picked(
    draw: Callable[..., Any], key: str, data: dict[str, Any], on_pick: Callable[..., object] | None
) -> Any:
    def picked() -> None:
        if on_pick and (chosen := st.session_state[key].get("picked")) is not None:
            on_pick(chosen["id"])

    shown = draw(key=key, data=data | {"explains": on_pick is None}, on_picked_change=picked)
    return (shown.get("picked") or {}).get("id")


def follow_click(clicked: dict[str, Any]) -> None:
    """Open the document or the list that was clicked in a component. For a callback."""
    if "document" in clicked:
        state.open_document(str(clicked["document"]))
    elif "topic" in clicked:
        state.open_documents(topic=int(clicked["topic"]))
    elif "concept" in clicked:
        state.open_documents(concept=str(clicked["concept"]))
    elif "like" in clicked:
        state.open_documents(like=str(clicked["like"]))


def topic_link(topic: Topic) -> dict[str, Any]:
    """What a component needs to draw a topic as a button that lists its documents."""
    return {"place": topic.place, "name": topic.label, "colour": topic.colour}


def clickable_chart(figure: "Figure", name: str, on_click: Callable[[dict[str, Any]], object]) -> None:
    """Draw a figure whose points can be clicked. `on_click` gets the clicked point, as a callback."""
    clicks = f"clicks:{name}"

    def selected() -> None:
        st.session_state[clicks] = st.session_state.get(clicks, 0) + 1
        for point in st.session_state[name].selection.points[:1]:
            on_click(point)

    # A changed figure forgets its selection; else a second click on a point would only deselect it.
    figure.update_layout(meta=st.session_state.get(clicks, 0))
    chart(figure, name, on_select=selected, selection_mode="points")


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
