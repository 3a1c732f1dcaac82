"""Lists of authors as databases write them, and which names are those of groups."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from keyx.readers.stages.gold_keyphrases import with_commas

# OpenAlex's bar, and the comma after the initials in Scopus's and PubMed's CSV.
_BETWEEN = re.compile(r"[;|]|(?:(?<=[ .-][A-Z]\.)|(?<=\w [A-Z])|(?<=\w [A-Z]{2})), (?!Jr)")
_INITIALS = re.compile(r" ((?:[A-ZÀ-Þ][.-]{0,2}){1,4})$")
_GROUP_WORD = re.compile(
    r"\b(?:and|of|for|the|on|&)\s|\b(?i:group|consortium|collaborat\w+|committee|network|team|investigators|study"
    r"|organi[sz]ation|association|society|institute|council|agency|commission|foundation|initiative|project"
    r"|cent(?:er|re)s?|department|ministry|university|administration|panel|task force|inc|ltd)\b"
)
# A surname with its particles: "van der Poe".
_SURNAME = re.compile(r" ((?:[a-z]+ )*\S+)$")


@dataclass(frozen=True)
class Author:
    """A person as "Surname, Given names", or a group by its whole name."""

    name: str
    is_group: bool = False


def split_authors(cell: str) -> list[str]:
    """The names in a cell. BibTeX's "and" parts people, but not the "Food and Drug Administration"."""
    parts = [cell] if ";" in cell else re.split(r"\s+and\s+", cell)
    people = [part for part in parts if " " in part.strip() and not _GROUP_WORD.search(part)]
    if len(people) < len(parts) and not any(map(_has_surname_first, people)):
        parts = [cell]
    return [
        name for part in parts for each in _BETWEEN.split(part) if (name := with_commas(each).strip(" ,"))
    ]


def authors_named(names: Sequence[str]) -> list[Author]:
    """The authors of one work. Where most people stand surname first, any other name is a group's."""
    people = [name for name in names if not _GROUP_WORD.search(name)]
    surname_first = 2 * sum(map(_has_surname_first, people)) >= len(people)
    authors = []
    for name in names:
        if _GROUP_WORD.search(name) or (surname_first and not _has_surname_first(name)):
            authors.append(Author(name, is_group=True))
        elif "," in name or _INITIALS.search(name):
            authors.append(Author(name if "," in name else _INITIALS.sub(r", \1", name)))
        elif surname := _SURNAME.search(name):
            authors.append(Author(f"{surname[1]}, {name[: surname.start()]}"))
        else:
            authors.append(Author(name))
    return authors


def _has_surname_first(name: str) -> bool:
    return "," in name or bool(_INITIALS.search(name))
