"""A vocabulary as a file: reading a table or a SKOS thesaurus, and writing CSV or a VOSviewer thesaurus."""

import logging
import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from keyx.analyses.concepts.thesaurus_tables import (
    LONGEST_LABEL,
    MOST_LABELS,
    REMEDY,
    Term,
    read_tables,
    tidy_label,
)
from keyx.engine.languages import Language
from keyx.engine.settings import require
from keyx.engine.words.thesaurus import Thesaurus, VocabularyEntry, folded
from keyx.errors import KeyxError
from keyx.readers import Source, limits
from keyx.readers.file_content import FileContent, parsing
from keyx.readers.side_files import only_file, opened_file
from keyx.support.spreadsheets import csv_bytes
from keyx.support.wording import counted, first_few

# Unpacked. rdflib reads about 1 MB a second, and keeps it all in memory.
SKOS_MEGABYTES = 50
_TURTLE = re.compile(r"(?im)^\s*(?:@?prefix\s+[\w.-]*:\s*<|@?base\s+<|<\S+> +<\S+> +[<\"])")
# What relative addresses are resolved against, and then lose again. By default it would be a local folder.
_BASE = "http://base.invalid/"


@dataclass(frozen=True)
class VocabularyFile:
    entries: list[VocabularyEntry]
    reading: str  # how the file was read, in words that can follow "Read terms.csv"


def vocabulary_csv(entries: Iterable[VocabularyEntry]) -> bytes:
    """The entries as CSV. A hidden term's id is left to its other labels: in its own row it would show it."""
    rows = ((label, preferred, id_ if preferred else "") for label, preferred, id_ in entries)
    return csv_bytes(["label", "preferred label", "id"], rows)


def vosviewer_thesaurus(entries: Sequence[VocabularyEntry]) -> bytes:
    hidden = {entry.label for entry in entries if not entry.preferred}
    lines = [("label", "replace by"), *((label, "" if to in hidden else to) for label, to, _ in entries)]
    return "".join("\t".join(" ".join(cell.split()) for cell in line) + "\n" for line in lines).encode()


def thesaurus_from(path: Path | None, controlled: bool, language: Language) -> tuple[Thesaurus, str]:
    """The vocabulary of this file with a sentence on how it was read, or an empty one."""
    thesaurus, said = Thesaurus(controlled=controlled), ""
    if path:
        read = read_vocabulary(path, language)
        thesaurus, said = thesaurus.edited("Loaded", read.entries), f"Read {path.name} {read.reading}"
    if controlled and not any(entry.preferred for edit in thesaurus.edits for entry in edit.entries):
        raise KeyxError("A controlled vocabulary needs terms. Give a file that has some (--vocabulary).")
    return thesaurus, said


def read_vocabulary(source: Source, language: Language) -> VocabularyFile:
    """The entries of a SKOS thesaurus, a table or a list. Of several languages, this one's are read."""
    with opened_file(only_file(source, "labels")) as content:
        if syntax := _rdf_syntax(content):
            form, terms = f"SKOS in {language.name}", _skos_terms(content, syntax, language)
        else:
            form, terms = read_tables(content, language)
        entries, ambiguous = _entries(terms)
        require(bool(entries), f"It has no labels. {REMEDY}")
        require(len(entries) <= MOST_LABELS, f"It has {len(entries):,} labels. Cut it to {MOST_LABELS:,}.")
    return VocabularyFile(entries, f"as {form}: {_summary(entries, ambiguous)}")


def _entries(terms: Sequence[Term]) -> tuple[list[VocabularyEntry], list[str]]:
    """An entry for each label, and the labels that are left out as they could mean several terms.

    A synonym gives way to a term of the same name.
    """
    entries: dict[str, VocabularyEntry] = {}
    ambiguous: dict[str, str] = {}
    for term in terms:
        earlier = entries.setdefault(folded(term.entry.label), term.entry)
        if folded(earlier.preferred) != folded(term.entry.preferred):
            raise KeyxError(
                f"{term.place} gives “{term.entry.label}” a second preferred label. Keep one of them."
            )
        if earlier.id and term.entry.id not in ("", earlier.id):
            ambiguous[folded(earlier.label)] = earlier.label
    meanings: dict[str, dict[str, VocabularyEntry]] = defaultdict(dict)
    for term in terms:
        for synonym in term.synonyms:
            entry = VocabularyEntry(synonym, term.entry.term, term.entry.id)
            meanings[folded(synonym)].setdefault(folded(entry.preferred), entry)
    for label, of_label in meanings.items():
        first, *others = of_label.values()
        if label not in entries and others:
            ambiguous[label] = first.label
        entries.setdefault(label, first)
    kept = [each for label, each in entries.items() if not {label, folded(each.term)} & ambiguous.keys()]
    return kept, list(ambiguous.values())


def _summary(entries: Sequence[VocabularyEntry], ambiguous: Sequence[str]) -> str:
    terms = {folded(entry.preferred) for entry in entries if entry.preferred}
    with_id = {folded(entry.preferred) for entry in entries if entry.preferred and entry.id}
    synonyms = [entry for entry in entries if folded(entry.label) != folded(entry.term)]
    parts = [counted(len(terms), "term") + (f" ({len(with_id):,} with an id)" if with_id else "")]
    if hidden := sum(not entry.preferred for entry in entries):
        parts.append(f"{counted(hidden, 'label')} to hide")
    if synonyms:
        example = f"“{synonyms[0].label}” for “{synonyms[0].preferred}”"
        parts.append(f"{counted(len(synonyms), 'other label')}, such as {example}")
    said = ", ".join(parts) + "."
    if ambiguous:
        said += (
            f" Left out, as each could mean several terms: {first_few([f'“{one}”' for one in ambiguous])}."
        )
    return said


def _rdf_syntax(content: FileContent) -> str | None:
    """rdflib's name for the file's syntax, or None if it is not RDF."""
    if content.suffix in (".xlsx", ".xls", ".ods") or not content.size or content.signature.startswith(b"PK"):
        return None
    head = content.head()
    if re.search(r"<(?:\w+:)?RDF\b", head):
        return "xml"
    if content.suffix in (".ttl", ".nt") or _TURTLE.search(head):
        return "turtle"
    if re.match(
        r'\s*(?:<\?xml|<!doctype|<html|format-version:|\*NEWRECORD|[\[{]\s*[{"])', head, re.IGNORECASE
    ):
        raise KeyxError("It is neither a table nor SKOS in Turtle or RDF/XML. Export it as one of those.")
    return None


def _skos_terms(content: FileContent, syntax: str, language: Language) -> list[Term]:
    """The concepts that have a preferred label in the language or in none, and are not deprecated."""
    from rdflib import OWL, RDF, SKOS, Graph, Literal, Namespace, URIRef
    from rdflib.term import Node

    if content.size > SKOS_MEGABYTES * limits.MB:
        raise KeyxError(f"It is over {SKOS_MEGABYTES} MB unpacked. Export one language, or a part of it.")
    logging.getLogger("rdflib").setLevel(logging.ERROR)  # It logs a traceback for each odd date or address.
    with parsing("valid Turtle" if syntax == "turtle" else "valid RDF/XML"):
        data = content.text() if syntax == "turtle" else content.rewound().read()
        graph = Graph(store="SimpleMemory").parse(data=data, format=syntax, publicID=_BASE)

    extended = Namespace("http://www.w3.org/2008/05/skos-xl#")
    labels: dict[tuple[str, Node], dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    for kind in ("prefLabel", "altLabel", "hiddenLabel"):
        for concept, label in graph.subject_objects(SKOS[kind] | (extended[kind] / extended.literalForm)):
            text = " ".join(tidy_label(str(label)).split())
            if isinstance(label, Literal) and 0 < len(text) <= LONGEST_LABEL:
                labels[kind, concept][(label.language or "").lower().partition("-")[0]].append(text)

    def in_language(kind: str, concept: Node) -> list[str]:
        found = labels.get((kind, concept), {})
        return [*sorted(found.get(language.code, ())), *sorted(found.get("", ()))]

    skipped = {each for each, flag in graph.subject_objects(OWL.deprecated) if str(flag) in ("true", "1")}
    for grouping in (SKOS.ConceptScheme, SKOS.Collection, SKOS.OrderedCollection):
        skipped.update(graph.subjects(RDF.type, grouping))
    concepts = [concept for kind, concept in labels if kind == "prefLabel" and concept not in skipped]
    require(bool(concepts), "It is RDF, but has no SKOS concept with a preferred label (skos:prefLabel).")
    terms = []
    for concept in concepts:
        if preferred := in_language("prefLabel", concept):
            address = str(concept).removeprefix(_BASE) if isinstance(concept, URIRef) else ""
            others = [*preferred[1:], *in_language("altLabel", concept), *in_language("hiddenLabel", concept)]
            terms.append(Term(address, VocabularyEntry(preferred[0], preferred[0], address), others))
    if not terms:
        codes = sorted({code for concept in concepts for code in labels["prefLabel", concept]})
        raise KeyxError(
            f"It has no labels in {language.name}, the corpus's language, only in {first_few(codes)}."
        )
    return sorted(terms, key=lambda term: term.entry)
