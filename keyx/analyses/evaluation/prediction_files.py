"""Outside methods from files of predictions and from a corpus's columns."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from keyx.analyses.evaluation.outside_methods import OutsideMethod
from keyx.engine.documents import Document
from keyx.engine.settings import require
from keyx.errors import KeyxError
from keyx.readers import Source, limits
from keyx.readers.file_content import COMPOUND_FILE, FileContent
from keyx.readers.formats.json_records import json_values
from keyx.readers.side_files import only_file, opened_file, rows_in
from keyx.readers.stages.cleaning import CHARACTERS, MARKUP, cleaned, may_hold_codes
from keyx.readers.stages.column_names import CERTAIN
from keyx.readers.stages.column_roles import named_columns
from keyx.readers.stages.gold_keyphrases import split_keyphrases
from keyx.readers.stages.nested_values import name_of
from keyx.readers.stages.table_documents import tidy
from keyx.support.wording import counted, first_few

GOLD_COLUMN = "keyphrases"
GOLD_SOURCE = "the imported keyphrases"
_IDS = (*CERTAIN["id"], "document", "doc", "paperid", "key", "pmid", "doi", "filename", "file", "name")
_ONE_PHRASE = ("phrase", "prediction", "keyphrase", "keyword", "term")
# Predictions come before "keyphrases", which in a table with both is the gold.
_PREDICTED = ("extractedphrases", "predictions", "predicted", "predictedkeyphrases", "predictedkeywords")
_LISTS = ("keyphrases", "keywords", "phrases", "keyterms", "terms")
_NOT_TEXT = (b"PK", b"PA", COMPOUND_FILE[:2])  # how workbooks and Parquet files start
_SHAPE = 'Give each row an "id", and a "phrase" or a list of "keyphrases".'

Row = tuple[str, Mapping[str, Any]]  # its place in the file, and its cells


@dataclass
class _Answer:
    """One document's phrases, in the file's order, with those ranks and scores that the file gives."""

    phrases: list[str] = field(default_factory=list)
    ranks: list[float] = field(default_factory=list)
    scores: list[float] = field(default_factory=list)

    def best_first(self) -> list[str]:
        if not self.ranks:
            return self.phrases
        return [self.phrases[at] for at in sorted(range(len(self.ranks)), key=self.ranks.__getitem__)]

    @property
    def in_doubt(self) -> bool:
        """Whether its order is in doubt: it has no ranks, and its scores neither rise nor fall."""
        return not self.ranks and sorted(self.scores) not in (self.scores, self.scores[::-1])


def read_predictions(
    name: str, source: Source, documents: Sequence[Document]
) -> tuple[OutsideMethod, list[str]]:
    """A file's predictions for these documents, and warnings about the file.

    Ranks give the order, or else the file does. Scores never do: in some systems the lowest is best.
    """
    with opened_file(file := only_file(source, "predictions")) as content:
        is_json = content.signature[:2] not in _NOT_TEXT and re.match(r"[\s\ufeff]*[\[{]", content.head())
        answers, replaced = _answers(list(_json_rows(content) if is_json else rows_in(content)))
        known = {document.id: document for document in documents}
        unknown = [id_ for id_ in answers if id_ not in known]
        if len(unknown) == len(answers):
            raise KeyxError(
                f"None of its ids ({first_few(unknown)}) is a document's "
                f"({first_few([document.id for document in documents])}). Give it the corpus's ids."
            )
        notes = content.notes()
    if unknown:
        ids = counted(len(unknown), "id")
        notes.append(f"Left out {ids} that no document has ({first_few(unknown)}).")
    if replaced:
        ids = counted(len(replaced), "id")
        notes.append(f"It has several lists for {ids} ({first_few(replaced)}); the last counts.")
    if doubtful := [id_ for id_, answer in answers.items() if answer.in_doubt]:
        notes.append(
            f"The phrases of {counted(len(doubtful), 'document')} ({first_few(doubtful)}) are not in the "
            'order of their scores. They count in the file\'s order; sort them, or add a column "rank".'
        )
    lists = {
        id_: _cleaned(answer.best_first(), known[id_]) for id_, answer in answers.items() if id_ in known
    }
    method = OutsideMethod.of(name, lists, f"the file {file.place}").for_every_copy(documents)
    return method, [f"{file.name}: {note}" for note in notes]


def phrase_columns(documents: Sequence[Document]) -> list[str]:
    """The columns that could hold phrases: the gold first, then those with lists, then any with words."""
    lists: dict[str, int] = {}
    for document in documents:
        for column, cell in document.metadata.items():
            if any(map(str.isalpha, cell)) and column != GOLD_COLUMN:
                lists[column] = lists.get(column, 0) + (";" in cell)
    gold = [GOLD_COLUMN] if any(document.keyphrases for document in documents) else []
    return gold + sorted(lists, key=lambda column: (not re.search("(?i)key|term", column), -lists[column]))


def column_predictions(name: str, column: str, documents: Sequence[Document]) -> OutsideMethod:
    """A column's phrases, in the order in which they are written. An empty cell is no answer."""
    if column == GOLD_COLUMN:
        gold = {document.id: document.keyphrases for document in documents if document.keyphrases}
        return OutsideMethod.of(name, gold, GOLD_SOURCE)
    cells = {document.id: cell for document in documents if (cell := document.metadata.get(column, ""))}
    semicolons = any(";" in cell for cell in cells.values())
    lists = {id_: split_keyphrases(cell, semicolons=semicolons) for id_, cell in cells.items()}
    return OutsideMethod.of(name, lists, f"the column “{column}”")


def _cleaned(phrases: Sequence[str], document: Document) -> Iterator[str]:
    """The phrases without the codes, ligatures and markup that the import took out of the document."""
    for phrase in map(tidy, phrases):
        if may_hold_codes(phrase) and not (phrase in document.content or phrase in document.keyphrases):
            yield cleaned(phrase, CHARACTERS | MARKUP["unknown"], {})
        else:
            yield phrase


def _json_rows(content: FileContent) -> Iterator[Row]:
    """The records of JSON Lines, of a list, or of an object that has each id's phrases."""
    limits.check_size(content.size, limits.PARSED_BYTES, "As predictions, its size")
    values = list(json_values(content.text()))
    if len(values) == 1 and isinstance(whole := values[0], list):
        values = whole
    elif len(values) == 1 and not named_columns(_IDS, whole):
        values = [{"id": id_, "keyphrases": phrases} for id_, phrases in whole.items()]
    for number, record in enumerate(values, 1):
        require(isinstance(record, dict), f"Record {number} has no id. {_SHAPE}")
        yield f"record {number}", record


def _answers(rows: Sequence[Row]) -> tuple[dict[str, _Answer], list[str]]:
    """Each id's answer, and the ids whose list a later one replaced."""
    columns = list(dict.fromkeys(column for _, cells in rows for column in cells))
    require(bool(columns), f"It has no predictions. {_SHAPE}")

    def column(*names: str) -> str:
        return next(iter(named_columns(names, columns)), "")

    ids, phrases = column(*_IDS), column(*_PREDICTED, *_ONE_PHRASE, *_LISTS)
    lacking = "phrases" if ids else "ids"
    require(bool(ids and phrases), f"None of its columns ({first_few(columns)}) holds {lacking}. {_SHAPE}")
    ranks, scores, methods = column("rank", "position"), column("score"), column("method", "column", "system")
    several = list(dict.fromkeys(str(cells[methods]) for _, cells in rows if methods and cells.get(methods)))
    if len(several) > 1:
        raise KeyxError(f"It holds several methods ({first_few(several)}). Give each a file of its own.")

    semicolons = any(";" in cell for _, cells in rows if isinstance(cell := cells.get(phrases), str))
    repeats = len({str(cells.get(ids)) for _, cells in rows}) < len(rows)
    one_a_row = bool(ranks) or (phrases == column(*_ONE_PHRASE) and (repeats or not semicolons))
    answers, replaced = dict[str, _Answer](), dict[str, None]()
    for place, cells in rows:
        id_, cell = cells.get(ids), cells.get(phrases)
        if cell is None:
            cell = "" if one_a_row else []
        if not (isinstance(id_, str) and (id_ := id_.strip())):
            raise KeyxError(f"{place.capitalize()} has no id. Fill it in, or delete that row.")
        if not isinstance(cell, str | list | dict):
            raise KeyxError(f"{place.capitalize()} has no list of phrases. {_SHAPE}")
        if not isinstance(cell, str):
            found = _listed(cell)
        elif one_a_row:
            found = _Answer([cell] if cell.strip() else [])
        else:
            found = _Answer(list(split_keyphrases(cell, semicolons=semicolons)))
        if not isinstance(cell, str) or len(found.phrases) > 1:
            if id_ in answers:
                replaced[id_] = None
            answers[id_] = found
            continue
        answer = answers.setdefault(id_, _Answer())
        if found.phrases:
            answer.phrases += found.phrases
            answer.scores += _numbers(cells.get(scores)) if scores else []
            if ranks:
                rank = _numbers(cells.get(ranks))
                require(bool(rank), f"{place.capitalize()} has no number as its rank. Fill it in.")
                answer.ranks += rank
    require(any(each.phrases for each in answers.values()), f"Its column “{phrases}” is empty. {_SHAPE}")
    return answers, list(replaced)


def _listed(items: list[Any] | dict[str, Any]) -> _Answer:
    """A JSON list of phrases, of objects or of (phrase, score) pairs, or an object of phrases' scores."""
    answer = _Answer()
    for item in items.items() if isinstance(items, dict) else items:
        answer.phrases.append(name_of(item))
        if isinstance(item, dict | list | tuple) and item:
            answer.scores += _numbers(item.get("score") if isinstance(item, dict) else item[-1])
    return answer


def _numbers(cell: object) -> list[float]:
    """The cell's number, or none."""
    with suppress(ValueError):
        if (number := float(str(cell).replace(",", "."))) == number:
            return [number]
    return []
