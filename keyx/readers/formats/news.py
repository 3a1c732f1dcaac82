"""The bundles of articles that Nexis and Factiva export as DOCX, RTF, PDF, HTML or text.

They are split by their lines, which are the same in each of these formats.
"""

import re
from collections.abc import Sequence
from itertools import chain, pairwise

from keyx.errors import KeyxError
from keyx.readers.raw_tables import RawTable, articles_table

Article = dict[str, str]

HEAD_LINES = 10
_DATE = re.compile(
    r"(?:[^\W\d]+,? )?(?:[^\W\d]{3,}\.? (?:\d{1,2},? )?|\d{1,2}\.? (?:de )?[^\W\d]{3,}\.? (?:de )?)"
    r"(?:19|20)\d\d\b"
)
_PAGE_NUMBER = re.compile(r"Page \d+ of \d+\b.{0,60}")
_COPYRIGHT = re.compile(r"copyright|©|\(c\)|rights reserved", re.IGNORECASE)
_WORD_COUNT = re.compile(r"\d[\d,. ]* (?:words|Wörter|mots|palabras|parole|palavras|woorden)")

_NEXIS_END = re.compile(r"End of Document|Ende des Dokuments|Fin du document|Fin del documento")
_NEXIS_BODY = re.compile(r"Body|Corps|Cuerpo|Textkörper")
_NEXIS_MARK = re.compile(r"Load-Date:|(?:Length|Longueur|Länge|Longitud) ?: ?\d")
_NEXIS_FIELD = re.compile(r"(?:[A-Z][\w/-]*+ ?){1,3}:")
_NEXIS_FOOT = re.compile(r"(?:Load-Date|Date de chargement|Ladedatum) ?:.*|Classification|Graphic")
# Before 2019, Nexis numbered the articles and named their fields in capitals.
_OLD_NEXIS_START = re.compile(r"\d+ of \d+ DOCUMENTS?|Do[ck]ument \d+ (?:von|de|van) \d+")
_OLD_NEXIS_FIELD = re.compile(r"[A-ZÄÉ-]{4,}: \d+ \w+$|(?:BYLINE|SECTION|BODY):")
_OLD_NEXIS_HEAD = re.compile(
    r"(?:BYLINE|SECTION|LENGTH|DATELINE|HIGHLIGHT|SOURCE|URL|BODY|AUTOR|RUBRIK|LÄNGE"
    r"|AUTEUR|RUBRIQUE|LONGUEUR|ENCART|ORIGINE-DEPECHE):"
)
# In any language, an indexer's terms have their relevance in brackets.
_OLD_NEXIS_FOOT = re.compile(
    r"(?:LOAD-DATE|LANGUAGE|GRAPHIC|PUBLICATION-TYPE|SUBJECT|UPDATE|SPRACHE|GRAFIK"
    r"|DATE-CHARGEMENT|LANGUE|GRAPHIQUE):.*|[A-Z-]+: [^a-z]*\(\d\d%\).*"
)

# An accession number: eight characters for the source, a date, and nine more.
_FACTIVA_END = re.compile(r"(?:AN\s+)?\w+ (\w{8}(?:19|20)\d{6}\w{9})")
_BYLINE = re.compile(r"(?:[A-Z][\w.'’-]+ ){1,2}[A-Z][\w'’-]+(?:,| and [A-Z]\w+ [A-Z]| in [A-Z])")
_FACTIVA_FIELD = re.compile(
    r"(SE|HD|BY|CR|WC|PD|ET|SN|SC|ED|PG|VOL|LA|CY|LP|TD|CT|RF|ART|CO|IN|NS|RE|IPC|IPD|PUB|AN)(?:\s+(.*))?"
)
_EUROPRESSE_NUMBER = re.compile(r"^[a-z]+·\d{8}·\w+·", re.MULTILINE)


def split_into_articles(table: RawTable) -> RawTable:
    """The table as it is, or the articles of its one text if that is a bundle."""
    if table.prose and isinstance(table.rows, list) and len(table.rows) == 1:
        text = "\n\n".join(str(table.rows[0].cells.get(name, "")) for name in ("title", "text"))
        return bundle_table(text) or table
    return table


def bundle_table(text: str) -> RawTable | None:
    """The articles in a text, or None if it is no bundle."""
    if len(_EUROPRESSE_NUMBER.findall(text)) > 1:
        raise KeyxError("It is a bundle of articles from Europresse. Export it as HTML.")
    lines = [line.replace("\xa0", " ").strip() for line in text.splitlines()]
    lines = [line for line in lines if not _PAGE_NUMBER.fullmatch(line)]
    if (ends := _places(_NEXIS_END, lines)) and any(map(_NEXIS_MARK.match, lines)):
        parts = [lines[start + 1 : end] for start, end in pairwise([-1, *ends, len(lines)])]
        last = parts[-1:] if _places(_NEXIS_BODY, parts[-1]) else []
        return articles_table("Nexis", [_nexis_article(part) for part in parts[:-1] + last])
    if (starts := _places(_OLD_NEXIS_START, lines)) and any(map(_OLD_NEXIS_FIELD.match, lines)):
        parts = [lines[start + 1 : end] for start, end in pairwise([*starts, len(lines)])]
        return articles_table("Nexis", [_old_nexis_article(part) for part in parts])
    if ends := _places(_FACTIVA_END, lines):
        parts = [lines[start + 1 : end + 1] for start, end in pairwise([-1, *ends])]
        return articles_table("Factiva", [_factiva_article(part) for part in parts])
    return None


def article_cells(title: str, text: str, publication: str, date: str, number: str = "") -> Article:
    """An article's row. The year stands apart, since a date may be in any language."""
    year = re.search(r"\b(?:19|20)\d\d\b", date)
    cells = {"id": number} if number else {}
    cells |= {"title": title, "text": text, "publication title": publication}
    return cells | {"date": date, "year": year[0] if year else ""}


def _places(pattern: re.Pattern[str], lines: Sequence[str]) -> list[int]:
    return [place for place, line in enumerate(lines) if pattern.fullmatch(line)]


def _text_before(foot: re.Pattern[str], lines: Sequence[str]) -> str:
    return "\n".join(lines[: min(_places(foot, lines), default=len(lines))])


def _unreadable(database: str, lines: Sequence[str]) -> KeyxError:
    opening = next(filter(None, lines), "")[:40]
    return KeyxError(
        f"It is a bundle of articles from {database}, and the one at “{opening}” has an unknown layout. "
        "Export the full texts again, with the database's pages set to English."
    )


def _nexis_article(lines: Sequence[str]) -> Article:
    """An article from Nexis.

    Its lines are any cover page, the title, the publication, the date, fields, "Body" and the text.
    """
    body = min(_places(_NEXIS_BODY, lines), default=len(lines))
    head = list(filter(None, lines[:body]))
    dates = [
        place
        for place, line in enumerate(head)
        if place > 1 and len(line) < 80 and _DATE.match(line) and not _COPYRIGHT.search(line)
    ]
    has_unmarked_text = body == len(lines) and any(len(line) > 300 for line in head)
    if not dates or has_unmarked_text:
        raise _unreadable("Nexis", lines)
    *above, publication, date = head[: dates[-1] + 1]
    has_cover = len(above) > 3 or any(map(_NEXIS_FIELD.match, above[:-1]))
    title = " ".join(above[-1:] if has_cover else above)
    text = [line for line in lines[body + 1 :] if line != title]  # A PDF repeats the title on each page.
    return article_cells(title, _text_before(_NEXIS_FOOT, text), publication, _date_in(date))


def _old_nexis_article(lines: Sequence[str]) -> Article:
    """An article in Nexis's older layout.

    Its paragraphs are the publication, the date, the title, fields, the text and more fields.
    """
    paragraphs = [" ".join(part.split()) for part in _text_before(_OLD_NEXIS_FOOT, lines).split("\n\n")]
    paragraphs = list(filter(None, paragraphs))
    fields = [place for place, part in enumerate(paragraphs[: 2 * HEAD_LINES]) if _OLD_NEXIS_HEAD.match(part)]
    if not fields or fields[0] < 2:
        raise _unreadable("Nexis", lines)
    head = [part for part in paragraphs[: fields[0]] if not part.startswith("Copyright")]
    title = head[-1].removeprefix("HEADLINE:") if len(head) > 2 else ""
    text = [part.removeprefix("BODY:") for part in paragraphs[fields[0] :]]
    text = [part for part in text if not _OLD_NEXIS_HEAD.match(part)]
    date = next(filter(_DATE.match, head), "")
    return article_cells(title, "\n\n".join(text), next(iter(head), ""), _date_in(date))


def _date_in(line: str) -> str:
    """The date that opens a line, without the weekday, time or edition that follow it."""
    return found[0] if (found := _DATE.match(line)) else ""


def _factiva_article(lines: Sequence[str]) -> Article:
    """An article from Factiva.

    Its lines are the title, the word count, the date, the publication, a copyright and the text.
    """
    number = lines[-1].split()[-1]
    fields = _factiva_fields(lines[:-1])
    if {"WC", "PD"} <= fields.keys():
        text = "\n\n".join(fields.get(code, "") for code in ("LP", "TD"))
        return article_cells(fields.get("HD", ""), text, fields.get("SN", ""), fields["PD"], number)
    filled = [place for place, line in enumerate(lines[:-1]) if line]
    printed = [lines[place] for place in filled]
    count = min(_places(_WORD_COUNT, printed), default=len(printed))
    head = printed[count : count + HEAD_LINES]
    if len(head) < 3:
        raise _unreadable("Factiva", lines)
    # The head ends with its copyright line, or without one before the first sentence.
    notices = (place for place, line in enumerate(head) if _COPYRIGHT.search(line))
    before_sentences = (place - 1 for place, line in enumerate(head) if place > 2 and line.count(" ") > 5)
    last = next(chain(notices, before_sentences), 2)
    # A section's name and a byline may stand around the title, and are most often shorter.
    above = [line for line in printed[:count][-3:] if not line.startswith("By ")]
    title = max(above[:-1] if len(above) > 1 and _BYLINE.match(above[-1]) else above, key=len, default="")
    publication = next((line for line in head[2:] if not re.match(r"\d+:\d\d", line)), "")
    text = "\n".join(lines[filled[count + last] + 1 : -1])
    return article_cells(title, text, publication, head[1], number)


def _factiva_fields(lines: Sequence[str]) -> dict[str, str]:
    """The text under each field's code, where the export shows the codes."""
    fields: dict[str, list[str]] = {}
    code = ""
    for line in lines:
        found = _FACTIVA_FIELD.fullmatch(line)
        # Within the text, a code stands alone or before a wide gap: "IN THE morning" is no field.
        is_text = code in ("LP", "TD") and line[2:3] == " " and line[3:4] != " " and not line.startswith("TD")
        if found and found[1] not in fields and not (is_text and " : " not in line):
            code, line = found[1], found[2] or ""
        fields.setdefault(code, []).append(line)
    return {code: "\n".join(parts).strip() for code, parts in fields.items()}
