"""Telling a paper's abstract and prose from its authors, addresses, banners and notices."""

import re
from collections.abc import Iterable, Iterator
from itertools import takewhile

from keyx.readers.formats.pdf_columns import Paragraph

SMALL_PRINT = 0.94  # of the size of the body's type, at most
LONGEST_ABSTRACT = 5000  # characters
NARROW = 180  # points; a margin's notes are narrower than a column


def spaced(*names: str) -> str:
    """A pattern for these headings, also where their letters are spaced."""
    return f"(?i:{'|'.join(' ?'.join(name.replace(' ', '')) for name in names)})"


_ABSTRACTS = ("abstract", "summary", "résumé", "resumen", "resumo", "zusammenfassung", "riassunto")
ABSTRACT = re.compile(
    rf"(?:{spaced('article info')} |(?=[A-Z]|. .|abstract$)){spaced(*_ABSTRACTS)}"
    r"(?:\s*[-–—:.]+\s*|\s*$|\s+(?=[A-Z]))"
)
INTRODUCTION = re.compile(rf"(?:[1I]\W*)?{spaced('introduction', 'background', 'main')}\W*$|[1I]\W+[A-Z]")
CLASSIFICATION = (
    r"(?:JEL|MSC|PACS|AMS|CCS|OCIS)\b|ACM (?:Ref|Class)|(?:\d{4} )?Mathematics Subject|General Terms"
    r"|Categories and Subject|Subjects? (?:[Aa]reas?|[A-Z])|Abbreviations\b"
)
YEAR = r"(?<![\d./-])((?:19|20)\d\d)(?![\d/-]|\.\d)"
HISTORY = r"(?:(?:Manuscript|Date) )?(?i:received|accepted|revised|submitted|published|available online)\b"
_LICENCE = re.compile(
    r"©|Copyright:? ?(?:©|\(c\)|c?\W?\d{4})|Permission to make digital|Publisher['’]s [Nn]ote"
    r"|(?:Open Access:? )?This (?:article|work) is (?:licensed|distributed)|This is an [Oo]pen.[Aa]ccess"
)
NOTICE = re.compile(
    rf"[∗⋆☆†‡§]|•[^\n]*→|\W*(?:{_LICENCE.pattern}|{CLASSIFICATION}|{HISTORY}[^\n]{{0,30}}{YEAR}"
    rf"|{spaced('article info')}"
    r"|(?i:correspond(?:ence|ing authors?)|e-?mail(?: address(?:es)?)?|citation|funding"
    r"|(?:academic |handling )?editor|(?:edited|reviewed) by|specialty section"
    r"|competing interests?|data availability(?: statement)?|article history"
    r"|copyright|open access)(?: ?:|\.?(?:\n|$))|(?i:(?:how )?to cite|(?:please )?cite this))"
)
INSTITUTION = re.compile(
    r"Universi|Institut|D[eé]part[ae]?ment|Dept\b|School of|Labora|College|Facult|Hospital|Cent(?:er|re) for"
    r"|[\w}]@\w"
)
_CLOSING_ADDRESS = re.compile(
    r"\d{1,2}\s?(?:Department|School|Faculty|Institute|Division) (?:of|for) "
    r"|(?:.{0,200}\n){0,3}E-?mail(?: address)? ?: ?\S+@\S+$"
)
_IMPRINT = re.compile(
    r"©|\bdoi\b|\bIS[SB]N\b|arXiv:|https?:|www\.|\bvol(?:\.|ume) ?\d|\$\d+\.\d\d|creative ?commons"
    r"|\w\.(?:org|com)/|\b(?:tel|fax|phone)\.?:|all rights reserved|copyright|contents lists"
    r"|correspond(?:ence|ing author)|contributed equally|supported (?:in part )?by",
    re.IGNORECASE,
)
# Names, of which one has an initial or the mark of an address.
AUTHORS = re.compile(
    r"(?=.*(?:\b[A-Z]\. [A-Z][a-z]|[a-z]{2} ?[\d*∗†][\d,*∗†]*(?:,| and ).*[a-z]{2} ?[\d*∗†]))"
    r"(?:(?:[^\W\d_a-z][\w.'’-]*+ ?){2,4}+[\d,*∗† ]*+(?:(?:and|&|·) )?)++"
)


def letters_of(text: str) -> str:
    return re.sub(r"[\W\d_]", "", text.casefold())


def is_alike(one: float, other: float) -> bool:
    return abs(one - other) <= 0.04 * other


def heads_abstract(paragraph: Paragraph) -> bool:
    """Whether it opens with the heading. "Abstract Syntax Trees" is a title, and no heading."""
    found = ABSTRACT.match(first := paragraph.lines[0].text)
    return bool(found) and (len(found[0]) == len(first) or _is_wordy(paragraph))  # type: ignore[index]


def _is_wordy(paragraph: Paragraph) -> bool:
    """Whether it has the small words of a sentence, as names and addresses have not."""
    words = [word for word in paragraph.text.split() if len(word.strip(",.)")) > 1 and word != "and"]
    small = sum(word[0].isalpha() and not word[0].isupper() for word in words)
    return len(paragraph.text) > 30 and small > 0.45 * len(words)


def is_plain_prose(paragraph: Paragraph) -> bool:
    text = paragraph.text
    # A long paragraph may well mention a hospital or a web address.
    marks = len(INSTITUTION.findall(text)) + len(_IMPRINT.findall(text))
    return _is_wordy(paragraph) and not NOTICE.match(text) and marks <= len(text) // 300


def is_main_text(paragraph: Paragraph, body: float) -> bool:
    """Whether it is a paragraph of prose, and not a note in the margin."""
    is_note = paragraph.points < SMALL_PRINT * body and paragraph.right - paragraph.lines[0].left < NARROW
    return len(paragraph.text) > 200 and not is_note and is_plain_prose(paragraph)


def abstract_in(
    front: list[Paragraph], opening: Paragraph, margin: float, *, is_headed: bool
) -> list[Paragraph]:
    """The paragraphs from the opening to the first heading, notice or change of type."""
    rest = [one for one in front[front.index(opening) :] if one.right > margin]
    prose = [one for one in rest if _is_wordy(one) and not NOTICE.match(one.text)]
    if not prose:
        return []

    def goes_on(one: Paragraph) -> bool:
        is_heading = INTRODUCTION.match(one.lines[0].text) or ABSTRACT.match(one.text)
        # A few words may be a label, such as "Methods".
        is_part = is_alike(one.points, prose[0].points) if _is_wordy(one) else len(one.text.split()) < 4
        return is_part and not (is_heading or NOTICE.match(one.text)) and one.points < 1.25 * prose[0].points

    found = [prose[0], *takewhile(goes_on, rest[rest.index(prose[0]) + 1 :])]
    while not _is_wordy(found[-1]):
        found.pop()
    is_sure = is_headed or len(found) == 1
    return found if is_sure and sum(len(one.text) for one in found) < LONGEST_ABSTRACT else []


def front_matter_of(
    page: list[Paragraph], opening: Paragraph | None, abstract: list[Paragraph], body: float, margin: float
) -> Iterator[Paragraph]:
    """What stands above the opening or in the margin, notices, and the small print of addresses."""
    top = opening.lines[0].baseline + opening.lines[0].size if opening else float("inf")
    foot = min((one.lines[-1].baseline for one in page), default=0)
    before: Paragraph | None = None
    for one in page:
        is_small, text = one.points < SMALL_PRINT * body, one.text
        if one in abstract or (one is opening and _is_wordy(one)):
            is_matter = False
        elif one is opening or NOTICE.match(text) or not one.points or (is_small and one.right < margin):
            is_matter = True
        elif one.lines[-1].baseline > top:
            is_matter = not is_plain_prose(one)
        else:
            is_marked = bool(INSTITUTION.search(text) or _IMPRINT.search(text))
            is_foot = one.lines[0].baseline < foot + one.lines[0].size and not _is_wordy(one)
            # A notice goes on in the lines that hang beneath it.
            goes_on = (
                before is not None and 0 < before.lines[-1].baseline - one.lines[0].baseline < 2 * one.points
            )
            if is_small:
                is_name = bool(AUTHORS.fullmatch(text))
                is_matter = is_foot or goes_on or is_name or (is_marked and not is_plain_prose(one))
            else:
                is_matter = not _is_wordy(one) and (is_marked or (goes_on and not INTRODUCTION.match(text)))
                is_matter |= is_foot and bool(re.search(YEAR, text))
        before = one if is_matter else None
        if is_matter:
            yield one


def later_notices(
    paragraphs: Iterable[Paragraph], first_page: list[Paragraph], body: float, margin: float
) -> list[Paragraph]:
    """The margin's notes that go on overleaf, the first page's head where it recurs, and closing notices."""
    heads = {letters for one in first_page if len(letters := letters_of(one.text)) > 20}

    def is_notice(one: Paragraph) -> bool:
        is_note = 0 < one.points < SMALL_PRINT * body and (one.right < margin or NOTICE.match(one.text))
        is_closing = _LICENCE.match(one.text) or _CLOSING_ADDRESS.match(one.text)
        return bool(is_note or is_closing) or letters_of(one.text) in heads

    return list(filter(is_notice, paragraphs))
