"""What `extract` returns: plain lists that also turn into a DataFrame, and show in a notebook."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from keyx.engine.documents import Document, Keyphrase

if TYPE_CHECKING:
    from pandas import DataFrame


class KeyphraseList(list[Keyphrase]):
    """One text's keyphrases, best first. Their spans point into `document.content`."""

    def __init__(self, found: Iterable[Keyphrase] = (), document: Document | None = None) -> None:
        super().__init__(found)
        self.document = document or Document("", "")

    def to_frame(self) -> DataFrame:
        """One row a keyphrase, with the columns id, rank, phrase, score and spans."""
        return KeyphraseLists([self]).to_frame().reset_index(drop=True)

    def _repr_html_(self) -> str:
        return KeyphraseLists([self])._repr_html_()


class KeyphraseLists(list[KeyphraseList]):
    """Each text's keyphrases, in the order of the texts."""

    def __init__(self, lists: Iterable[KeyphraseList] = (), labels: Iterable[object] = ()) -> None:
        super().__init__(lists)
        # By identity, so that a label stays with its list when this one is sorted or shortened.
        self._labels = list(zip(self, labels, strict=False))

    def to_frame(self) -> DataFrame:
        """One row a keyphrase, with the columns id, rank, phrase, score and spans.

        The index is the text's position or, for a DataFrame or a Series, the label of its row. If some
        keyword is not in its text, as `from_gold` allows, there is a column sources too.
        """
        import pandas as pd

        labels = {id(found): label for found, label in self._labels}
        rows = [
            (found.document.id, rank, each.phrase, each.score, each.spans)
            for found in self
            for rank, each in enumerate(found, 1)
        ]
        index = [labels.get(id(found), place) for place, found in enumerate(self) for _ in found]
        frame = pd.DataFrame(rows, pd.Index(index), ["id", "rank", "phrase", "score", "spans"])
        sources = [each.sources for found in self for each in found]
        return frame.assign(sources=sources) if any(sources) else frame

    def _repr_html_(self) -> str:
        from keyx.exports.notebook_html import notebook_html

        return notebook_html([(found.document, found) for found in self])
