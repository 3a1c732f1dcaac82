"""What people and databases call their columns. Within a role, the earlier name wins."""

import re
import unicodedata
from functools import lru_cache


def _names(text: str) -> tuple[str, ...]:
    return tuple(text.split())


CERTAIN = {
    "id": _names("id docid documentid textid identifier eid utuniquewosid"),
    "title": _names(
        "title articletitle documenttitle papertitle itemtitle headline heading titel titre titulo titolo"
        " titleprimary primarytitle maintitle"
    ),
    "text": _names(
        "text fulltext abstract abstractnote abstracttext documenttext articletext bodytext abstracts texts"
        " texte texto testo tekst zusammenfassung resumen resumo"
    ),
    "gold": _names(
        "keyphrases gold goldkeyphrases goldkeywords authorkeywords authorskeywords keywords keyphrase"
        " keyword keyterms extractivekeyphrases schlagworter stichworter motscles palabrasclave"
        " palavraschave keywordlistkeyword"
    ),
}
# These names count only if the column's contents fit the role.
LIKELY = {
    "id": _names("pmid key uid uuid nr no num number n docno filename file document doc pubmedid doi"),
    "title": _names("subject"),
    "text": _names(
        "body content contents document article description summary resume transcript message comment"
        " comments review response answer passage paragraph sentence post tweet story inhalt contenu"
    ),
    "gold": _names("manualtags automatictags tags"),
}
# Columns that may be long, but are never a record's text.
NEVER_TEXT = re.compile(
    r"author|affiliation|address|reference|citation|funding|source|journal|publi|conference|editor|sponsor"
    r"|keyword|keyphrase|tags|mesh|attachment|url|link|correspond|chemical|categor|booktitle|openaccess"
)
_ENVELOPE = re.compile(
    r"^(?:(?:data|metadata|_source|attributes|fields|bibjson|coredata|dc|dcterms)\.)?(?:(?:dc|dcterms|prism):)?"
)
# Such as Scopus's authkeywords and IEEE's index_terms.author_terms.terms.
AUTHORS_KEYWORDS = re.compile(r"auth.*(?:keywords?|terms)$")
_SURE = {name for names in CERTAIN.values() for name in names}
_KNOWN = (
    _SURE | {name for names in LIKELY.values() for name in names} | {"year", "authors", "split", "phrase"}
)


@lru_cache(maxsize=4096)
def plain(name: str) -> str:
    """A column's name without case, accents, spacing, punctuation, and any JSON envelope or namespace."""
    name = _ENVELOPE.sub("", name)
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", name.casefold())))


def is_known(name: str) -> bool:
    return len(name) < 60 and plain(name) in _KNOWN


def is_certain(name: str) -> bool:
    return len(name) < 60 and plain(name) in _SURE


def is_header_line(line: str, separator: str) -> bool:
    """Whether the line lists familiar column names. In prose, a space would follow each comma."""
    cells = line.strip().split(separator)
    if len(cells) < 2 or any(cell.startswith(" ") or len(cell) > 60 for cell in cells):
        return False
    return any(map(is_certain, cells)) and (separator == "\t" or sum(map(is_known, cells)) > 1)
