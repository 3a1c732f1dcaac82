"""JATS, the XML of PubMed Central and most publishers: an article's abstract and body."""

import re
from collections.abc import Iterator

from keyx.readers.file_content import FileContent
from keyx.readers.formats.xml_trees import Element, found_at, name_of, records, text_at, text_of, texts_at
from keyx.readers.raw_tables import Cell, RawTable, articles_table
from keyx.readers.stages.known_exports import OTHER_KEYWORDS
from keyx.readers.stages.language import language_of

_BLOCKS = frozenset("p title sec list-item caption def term disp-quote break verse-line attrib".split())
_NOT_PROSE = frozenset(
    "label object-id table table-wrap-foot disp-formula annotation graphic inline-graphic alt-text fn "
    "supplementary-material ref-list permissions code preformat element-citation mixed-citation".split()
)
# What is left of "[1, 2]" or "(Doe, 2020; Roe, 2021)" without the references.
_CITED = "\ue000"
_CITATIONS = re.compile(rf" ?[\[(]{_CITED}[{_CITED},;–−\s-]*[\])]| ?{_CITED}(?:[,;–−\s-]*{_CITED})*")
_NOT_KEYWORDS = re.compile(
    r"abbrev|organism|jel|msc|pacs|classification|subject|heading|mesh|thesaurus|\bcontrolled|machine|automatic",
    re.IGNORECASE,
)
# The dates on which an archive received or released the article.
_DEPOSITED = re.compile("release|submitted")


def read(content: FileContent) -> Iterator[RawTable]:
    articles = map(_cells, records(content.blocks(), "article"))
    yield articles_table("JATS", articles, id_column="article-id", tags="markup")


def _cells(article: Element) -> dict[str, Cell]:
    _mark_citations(article)
    meta = next(iter(found_at(article, "front/article-meta")), article)
    declared = _language(article)
    # Abstracts with a type are teasers, graphical abstracts and summaries for lay readers.
    abstract = sorted(
        found_at(meta, "abstract"),
        key=lambda one: (bool(one.get("abstract-type")), _language(one) not in ("", declared)),
    )[:1]
    body = found_at(article, "body")
    text = _prose([*abstract, *body, *found_at(article, "floats-group")])
    language = next(map(_language, body or abstract), "") or declared or (language_of(text) or ["en"])[0]
    keywords: list[str] = []
    other_keywords: list[str] = []
    for group in found_at(meta, "kwd-group"):
        is_gold = _is_authors(group) and (_language(group) or declared) in ("", language)
        (keywords if is_gold else other_keywords).extend(texts_at(group, ".//kwd"))
    dates = [date for date in found_at(meta, "pub-date") if not _DEPOSITED.search(" ".join(date.values()))]
    return {
        "article-id": text_at(
            meta, *(f"article-id[@pub-id-type='{kind}']" for kind in ("pmcid", "pmc", "doi")), "article-id"
        ),
        "title": _prose(found_at(meta, "title-group/article-title")),
        "text": text,
        "keyphrases": keywords,
        OTHER_KEYWORDS: other_keywords,
        "authors": [_author(one) for one in found_at(meta, "contrib-group/contrib[@contrib-type='author']")],
        "journal": text_at(article, "front/journal-meta//journal-title"),
        "year": next((year for date in dates for year in texts_at(date, "year")), ""),
        "volume": text_at(meta, "volume"),
        "issue": text_at(meta, "issue"),
        "pages": "-".join(texts_at(meta, "fpage") + texts_at(meta, "lpage")) or text_at(meta, "elocation-id"),
        "doi": text_at(meta, "article-id[@pub-id-type='doi']"),
    }


def _mark_citations(article: Element) -> None:
    """Puts a mark in place of each link to a reference or a note. Other links keep their words."""
    cited = {one.get("id") for one in article.iter("{*}ref", "{*}fn", "{*}aff")} - {None}
    for link in found_at(article, ".//xref"):
        if kind := link.get("ref-type"):
            is_citation = kind in ("bibr", "ref", "fn", "table-fn", "aff", "author-notes")
        else:
            is_citation = link.get("rid") in cited or not any(map(str.isalpha, text_of(link)))
        if is_citation:
            link.clear(keep_tail=True)
            link.text = _CITED


def _language(element: Element) -> str:
    """The two-letter code of the language that the element declares, or ""."""
    return str(element.get("{http://www.w3.org/XML/1998/namespace}lang", "")).lower()[:2]


def _is_authors(group: Element) -> bool:
    """Whether a group holds the authors' keywords, and not abbreviations, codes or an indexer's terms."""
    described = f"{group.get('kwd-group-type')} {group.get('vocab')} {text_at(group, 'title')}"
    return not _NOT_KEYWORDS.search(described)


def _author(contributor: Element) -> str:
    """A person as "Doe, Jo", or a group's name without the list of its members."""
    for group in found_at(contributor, ".//collab"):
        return text_of(group, hidden=lambda part: name_of(part) in ("contrib-group", "xref"))
    return ", ".join(
        filter(None, (text_at(contributor, f".//{part}") for part in ("surname", "given-names")))
    )


def _prose(parts: list[Element]) -> str:
    return _CITATIONS.sub("", "\n\n".join(text_of(part, _BLOCKS, _is_hidden) for part in parts))


def _is_hidden(element: Element) -> bool:
    name = name_of(element)
    if name == "title":
        return name_of(element.getparent()) == "abstract"
    if name == "tex-math":  # MathML beside it says the same.
        return bool(found_at(element.getparent(), "math"))
    return name in _NOT_PROSE
