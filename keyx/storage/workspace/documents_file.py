"""A stored corpus's documents, as JSON Lines."""

import json
from collections.abc import Iterable
from typing import IO

from keyx.engine.documents import Document

# What reading raises for a file that `write_documents` did not write.
DAMAGE = (ValueError, KeyError, TypeError, AttributeError, RecursionError)


def write_documents(documents: Iterable[Document], file: IO[bytes]) -> int:
    """Write the documents as JSON Lines, and return how many there were."""
    count = 0
    for document in documents:
        record = {
            "id": document.id,
            "title": document.title,
            "text": document.text,
            "keyphrases": document.keyphrases,
            "metadata": dict(document.metadata),
        }
        file.write(json.dumps(record).encode() + b"\n")
        count += 1
    return count


def read_documents(file: IO[bytes], expected: int) -> list[Document]:
    documents = [_document(line) for line in file]
    if len(documents) != expected:
        raise ValueError("documents are missing")
    return documents


def _document(line: bytes) -> Document:
    record = json.loads(line.decode())
    document = Document(
        record["id"], record["text"], record["title"], tuple(record["keyphrases"]), record["metadata"]
    )
    fields = {*map(type, (document.id, document.text, document.title, *document.keyphrases))}
    if fields.union(map(type, document.metadata.values())) != {str}:
        raise TypeError("a field is not text")
    return document
