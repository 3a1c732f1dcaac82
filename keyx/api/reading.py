"""Documents from files and DataFrames, and what keyx finds of each."""

from __future__ import annotations

import os
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

from keyx.api.arguments import PathLike, Texts, fitting_in_language, given_texts, is_a, strings
from keyx.engine.documents import Document, DocumentSummary
from keyx.engine.settings import FitSettings, StopList
from keyx.errors import warn

if TYPE_CHECKING:
    from pandas import DataFrame


def read(
    paths: PathLike | Iterable[PathLike] | DataFrame,
    *,
    id_column: str | None = None,
    title_column: str | None = None,
    text_column: str | None = None,
    gold_column: str | None = None,
    lines: bool = False,
    clean: bool = True,
    encoding: str | None = None,
) -> list[Document]:
    """The documents in these files, folders or ZIPs, as `keyx convert` reads them, or in a DataFrame.

    What was changed or left out comes as a KeyxWarning. If nothing can be read, it is a KeyxError.
    """
    from keyx.readers import ReadOptions, read_frame, read_sources

    named = {"id": id_column, "title": title_column, "text": text_column, "gold": gold_column}
    options = ReadOptions(lines=lines, clean=clean, encoding=encoding).with_columns(named)
    if is_a(paths, "pandas", "DataFrame"):
        found, _ = read_frame(paths, options)
    else:
        given = [paths] if isinstance(paths, str | os.PathLike) else paths
        found = read_sources([Path(path) for path in given], options)
    found.report.require_documents()
    warn(*found.report.warnings())
    return list(found.documents)


def documents(
    texts: Texts,
    topics: int | None = None,
    seed: int = 0,
    *,
    stop_words: Iterable[str] = (),
    language: str | None = None,
) -> list[DocumentSummary]:
    """Each text's main topic, keyphrases and five most similar texts, as `keyx documents` gives them.

    `topics` is K; by default it follows the texts. Their own keyphrases have no influence.
    """
    from keyx.analyses.documents.summaries import summaries_of

    fitting = FitSettings(topics, seed=seed, stop_list=StopList(strings(stop_words)))
    given = given_texts(texts).documents
    return summaries_of(given, fitting_in_language(fitting, given, language)) if given else []
