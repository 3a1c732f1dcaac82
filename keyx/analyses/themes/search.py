"""Finding documents by what they say."""

from collections.abc import Sequence

from keyx.engine.documents import Document

_LONGEST_LEADING_ID = 16


def find_documents(documents: Sequence[Document], query: str) -> list[int]:
    """The positions of the documents with every word of the query; matches in id or title come first."""
    words, whole = query.casefold().split(), query.strip().casefold()
    found = []
    for number, document in enumerate(documents):
        heading = f"{document.id} {document.title}".casefold()
        missing = [word for word in words if word not in heading]
        if not missing or all(map(document.text.casefold().__contains__, missing)):
            found.append((document.id.casefold() != whole, bool(missing), number))
    return [number for *_, number in sorted(found)]


def document_name(document: Document, longest: int = 90) -> str:
    """A document's name in a list: its id, and its title or first words.

    A long id, such as a DOI, goes last: lists cut names short.
    """
    if document.title and len(document.id) > _LONGEST_LEADING_ID:
        return f"{_cut(' '.join(document.title.split()), longest)} · {document.id}"
    return _cut(
        f"{document.id} · {' '.join((document.title or document.text[: 2 * longest]).split())}", longest
    )


def _cut(text: str, longest: int) -> str:
    return text if len(text) <= longest else text[: longest - 1] + "…"
