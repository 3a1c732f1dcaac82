"""A paper's title, keywords, abstract, DOI and year, from the type and the place of its first lines."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain

from keyx.readers.formats.pdf_columns import Paragraph, PrintedLine, paragraphs_of
from keyx.readers.formats.pdf_front_matter import (
    ABSTRACT,
    AUTHORS,
    CLASSIFICATION,
    HISTORY,
    INSTITUTION,
    INTRODUCTION,
    NOTICE,
    SMALL_PRINT,
    YEAR,
    abstract_in,
    front_matter_of,
    heads_abstract,
    is_alike,
    is_main_text,
    is_plain_prose,
    later_notices,
    letters_of,
    spaced,
)
from keyx.readers.raw_tables import Cell
from keyx.readers.stages.gold_keyphrases import split_keyphrases
from keyx.readers.stages.notices import without_copyright
from keyx.readers.stages.typesetting import with_words_rejoined

Page = list[PrintedLine]

# A cover sheet and a title page may come before the abstract.
FRONT_PAGES = 3
TITLE_SIZE = 1.12  # times the size of the body's type, at least
LONGEST_TITLE, LONGEST_COVER = 350, 1200  # characters
LONGEST_KEYWORD = 9  # words
_KEYWORDS = (
    rf"(?=[A-Z]|k e)(?i:(?:additional |author )?{spaced('keywords', 'keyword', 'index terms')}"
    r"(?: and phrases)?|key-words|mots[- ]cl[ée]f?s|palabras[- ]claves?|palavras[- ]chaves?|parole chiave"
    r"|schlüsselwörter|schlagwörter|trefwoorden|ключевые слова)"
)
# Without a colon or a dash, the label must open its line.
_KEYWORD_LABEL = re.compile(
    rf"^{_KEYWORDS}(?:\s*[-–—:.]+\s*|\s*$|(?<![dD])\s+)|(?<=[.)] ){_KEYWORDS} ?[:—]\s*"
)
# Springer's dot comes out as one of these letters or as a control character, depending on the font.
_KEYWORD_SEPARATOR = re.compile(r"\s[.ÁÆ/–—-](?:\s|$)|[∙⋅‧●▪\x01-\x08\ue000-\uf8ff]")
# What is printed large, and is not the title: the journal, the kind of article, an archive's stamp.
_BANNER = re.compile(
    r"(?:the )?(?:\w+ ){0,2}(?:journal|proceedings|transactions|annals) (?:of|on|for)\b[^:]{0,70}$"
    r"|(?:(?:original|research|review|regular|full|short|brief|case|technical|article|paper|report|length|open"
    r"|access|communication|accepted|author|manuscript|public|nih|hhs|journal|pre-?proofs?|sciencedirect)\W*)+$"
    r"|.*(?:contents lists|available online|homepage|www\.|https?:|\bvol\. ?\d|\bissn\b|arxiv:|\w@\w)"
    r"|\d+(?:\.\d+)*\.? (?:introduction|background)|(?:table of )?contents$"
    r"|running (?:head|title)|\S*\d{4}\S*$",
    re.IGNORECASE,
)
_DOI = re.compile(r"\b10\.\d{4,9}/(?:\S*[./-]\n(?=[a-z]*\.?\d))*\S*[^\s.,;)\]]")
# The DOIs of data sets, and those in templates.
_NOT_ITS_DOI = re.compile(r"dryad|zenodo|figshare|osf\.io|^10\.13039/|xxx|nnn|1122445|1234567|/\D*$")
# Where the year stands, the surest first.
_DATED = (
    rf"\d \({YEAR}\),? \w*\d|\({YEAR}\),? \d+ ?[:(,]|\(\d+\): ?[\d–-]+, {YEAR}",
    rf"(?i:published|publication date)\b[^\n]{{0,30}}?{YEAR}",
    rf"(?:©|Copyright)[^\d\n]{{0,30}}{YEAR}",
    rf"(?im)^(?=.*(?:\bvol|proceedings|conference|journal|arxiv:|to appear)).*?{YEAR}",
)


@dataclass(frozen=True)
class Paper:
    cells: dict[str, Cell]  # whichever of title, keyphrases, abstract, doi and year were found
    pages: list[list[Paragraph]]  # without the title and the keywords
    front_matter: set[Paragraph]


def paper_in(pages: Sequence[Page], properties: Mapping[str, str]) -> Paper:
    """What the first pages give away. `properties` are the file's own, which only confirm what is printed."""
    body = _body_size(pages)
    title = _title_lines(next(filter(None, pages[:2]), []), body, properties.get("Title", ""))
    keywords, pages = _without_keywords(pages, properties.get("Keywords", ""))
    paragraphs = [paragraphs_of([line for line in page if line not in title]) for page in pages]
    front = paragraphs[:FRONT_PAGES]
    headed = _abstracts_heading(front, body)
    cells: dict[str, Cell] = {"title": _run_on(title).rstrip("*∗⋆☆✩★†‡§, "), "keyphrases": keywords}

    first_page = "\n".join(one.text for one in front[0])
    signs: list[object] = [headed, keywords, _DOI.search(first_page), INSTITUTION.search(first_page)]
    signs.append(bool(title) and any(AUTHORS.fullmatch(one.lines[0].text) for one in front[0][:4]))
    if sum(map(bool, [*signs, re.search(rf"{HISTORY}.{{0,30}}{YEAR}", first_page)])) < 2:
        return Paper(cells, paragraphs, set())

    number = headed[0] if headed else 0
    prose = [one for one in front[number] if is_main_text(one, body)]
    margin = min((line.left for one in prose for line in one.lines), default=0)
    opening = headed[1] if headed else next(iter(prose), None)
    abstract = abstract_in([*chain(*front)], opening, margin, is_headed=bool(headed)) if opening else []
    left_out = [one for page in front[:number] for one in page if not is_plain_prose(one)]
    left_out += front_matter_of(front[number], opening, abstract, body, margin)
    imprint = "\n".join(one.text for one in left_out)
    left_out += later_notices(chain(*paragraphs[number + 1 :]), left_out, body, margin)
    summary = "\n\n".join(_run_on(one.lines) for one in abstract)
    heading = ABSTRACT.match(summary)
    cells["abstract"] = without_copyright(summary[heading.end() if heading else 0 :])
    cells |= {"doi": _doi(imprint, " ".join(properties.values())), "year": _year(imprint)}
    return Paper(cells, paragraphs, set(left_out))


def _abstracts_heading(front: list[list[Paragraph]], body: float) -> tuple[int, Paragraph] | None:
    """Its page's number and its paragraph. After a page of prose, "Summary" heads a section instead."""
    for number, page in enumerate(front):
        if heading := next(filter(heads_abstract, page), None):
            return number, heading
        if sum(len(one.text) for one in page if is_main_text(one, body)) > LONGEST_COVER:
            break
    return None


def _run_on(lines: Sequence[PrintedLine]) -> str:
    return " ".join(with_words_rejoined("\n".join(line.text for line in lines)).split())


def _body_size(pages: Sequence[Page]) -> float:
    """The size of type in which the first pages have the most characters."""
    characters: Counter[float] = Counter()
    for line in chain(*pages):
        if line.points:
            characters[round(line.points, 1)] += len(line.text)
    return max(characters, key=characters.__getitem__, default=0)


def _title_lines(page: Page, body: float, stated: str) -> list[PrintedLine]:
    """The lines that the file states as its title, or else the largest above the text. Empty if unsure."""
    if not body:
        return []
    upright = sorted((line for line in page if line.points), key=lambda line: -line.baseline)
    prose = [one for one in paragraphs_of(page) if heads_abstract(one) or is_main_text(one, body)]
    floor = max(
        (
            one.lines[0].baseline
            for one in prose
            if SMALL_PRINT < one.points / body < TITLE_SIZE or heads_abstract(one)
        ),
        default=0,
    )
    blocks = [block for block in _blocks(upright, body) if _may_be_title(block, upright)]
    for block in blocks:
        if len(_run_on(block)) > 20 and letters_of(_run_on(block)) == letters_of(stated):
            return block
    blocks = [block for block in blocks if block[0].baseline > floor]
    has_abstract = any(map(heads_abstract, prose))
    large = [block for block in blocks if block[0].points >= TITLE_SIZE * body]
    if not large:  # A manuscript's title is only bold, or in capitals.
        is_paper = has_abstract or any(INSTITUTION.search(line.text) for line in page)
        long = [block for block in blocks if is_paper and len(_run_on(block).split()) > 3]
        return max(long, key=lambda block: (round(block[0].points, 1), block[0].is_bold), default=[])
    # A journal's name may be larger than the title, and is seldom as long.
    long = [one for one in large if len(_run_on(one).split()) > 2 and one[0].points > 1.3 * body]
    title = max(long or large, key=lambda block: round(block[0].points, 1))
    if not has_abstract and sum(is_alike(block[0].points, title[0].points) for block in large) > 1:
        return []  # These are the headings of sections.
    below = large[large.index(title) + 1 :]
    return title + below[0] if below and title[-1].text.endswith(":") else title


def _blocks(lines: Sequence[PrintedLine], body: float) -> list[list[PrintedLine]]:
    """The runs of lines that stand out from the body, are of one size, and lie close beneath each other."""
    blocks: list[list[PrintedLine]] = []
    for line in lines:
        is_stressed = (line.is_bold or line.text.isupper()) and line.points > SMALL_PRINT * body
        if not (is_stressed or line.points > 1.04 * body) or AUTHORS.fullmatch(line.text):
            continue
        for block in blocks:
            last = block[-1]
            is_close = last.baseline - line.baseline < 2.4 * line.points
            overlaps = line.left < last.right + line.points and last.left < line.right
            is_plainer = (
                last.is_bold and not line.is_bold and last.baseline - line.baseline > 1.5 * line.points
            )
            if is_close and overlaps and is_alike(line.points, last.points) and not is_plainer:
                block.append(line)
                break
        else:
            blocks.append([line])
    return blocks


def _may_be_title(block: list[PrintedLine], page: Page) -> bool:
    text = _run_on(block)
    if not 4 < len(letters_of(text)) < LONGEST_TITLE or _BANNER.match(text) or ABSTRACT.fullmatch(text):
        return False
    # A journal's name stands over its home page, or recurs before the volume's number.
    cited = re.compile(rf"{re.escape(text)}[,.]? \(?(?:vol\w*\.? ?)?\d+\b.*\d", re.IGNORECASE)
    beneath = (line for line in page if 0 < block[-1].baseline - line.baseline < 45)
    return not (
        INTRODUCTION.fullmatch(text)
        or any("homepage" in letters_of(line.text) for line in beneath)
        or any(cited.match(line.text) for line in page)
    )


def _without_keywords(pages: Sequence[Page], stated: str) -> tuple[list[str], list[Page]]:
    """The printed keywords, and the pages without them. Of two lists, that in the text's language counts."""
    lists, kept = [], list(pages)
    for number, page in enumerate(pages[:FRONT_PAGES]):
        for line in page:
            if not (label := _KEYWORD_LABEL.search(line.text)):
                continue
            lines = [line, *_continuation(line, page, is_bare=label.end() == len(line.text))]
            printed = "\n".join(one.text for one in lines)[label.end() :].strip()
            if phrases := _keywords(printed, stated, is_marked=not label[0].rstrip()[-1].isalpha()):
                lists.append(phrases)
                rest = [line.with_text(line.text[: label.start()].strip())] if label.start() else []
                kept[number] = [
                    each
                    for one in kept[number]
                    for each in (rest if one is line else [one] if one not in lines else [])
                ]
    text = " ".join(line.text for line in chain(*kept)).casefold() if len(lists) > 1 else ""
    return max(lists, key=lambda found: sum(text.count(one.casefold()) for one in found), default=[]), kept


def _continuation(label: PrintedLine, page: Page, *, is_bare: bool) -> Iterator[PrintedLine]:
    """The lines beneath the keywords' label that go on with the list."""
    beneath = [
        line
        for line in page
        if line.baseline < label.baseline - label.size / 2
        and line.left < label.right
        and label.left < line.right
    ]
    margin = max(line.right for line in page if abs(line.left - label.left) <= 3 * label.size)
    last, is_list = label, False
    for line in sorted(beneath, key=lambda line: -line.baseline):
        step, is_first = (last.baseline - line.baseline) / max(line.size, 1), is_bare and last is label
        is_open = is_first or last.text.endswith((",", ";", "·", "•", "-"))
        is_heading = NOTICE.match(line.text) or INTRODUCTION.match(line.text) or ABSTRACT.match(line.text)
        if is_heading or _KEYWORD_LABEL.match(line.text) or step > (3 if is_open else 1.75):
            return
        if not is_open:
            # A list that runs on fills its lines. One with a keyword a line has no separators.
            is_short = last.right + (len(line.text.split()[0]) + 6) * line.size / 2 < margin
            is_full_stop = re.search(r"\S\.$", last.text) and not line.text[0].islower()
            may_be_small_capitals = line.text.islower() and line.points < label.points
            if is_full_stop or not (is_alike(line.points, last.points) or may_be_small_capitals):
                return
            if is_short and not (is_bare or line.text[0].islower() or is_list):
                return
        is_list = is_list or (last is label and not re.search("[,;·•]", label.text))
        yield line
        last = line


def _keywords(printed: str, stated: str, *, is_marked: bool) -> list[str]:
    """The phrases of a printed list, or none if it reads like a sentence. A colon or a dash `is_marked`."""
    printed = _KEYWORD_SEPARATOR.sub(";", with_words_rejoined(printed.replace("\u00ad", "-"))).rstrip(". ")
    printed = re.split(rf"[.;]\s(?:{CLASSIFICATION}|©)", printed)[0]
    lines = printed.split("\n")
    if len(declared := split_keyphrases(stated)) > 1 and letters_of(stated) == letters_of(printed):
        phrases = list(declared)
    elif len(lines) > 1 and len(re.findall("[,;·•|]", printed)) < len(lines) / 2:
        # One a line. Where they have capitals, a line in lower case goes on with the one above.
        has_capitals = 2 * sum(line[:1].isupper() for line in lines) > len(lines)
        phrases = (re.sub(r"\n(?=[a-z]+\b|\()", " ", printed) if has_capitals else printed).split("\n")
    else:
        phrases = list(split_keyphrases(" ".join(lines)))
        if len(phrases) == 1:
            phrases = re.split(r"(?<=\w\w)\. ", phrases[0])
    phrases = [kept for phrase in phrases if (kept := phrase.strip(" .,;").removeprefix("and "))]
    is_sentence = not is_marked and re.match(r"(?:is|are|were|was|that|which|and|in|of|for|such) ", printed)
    too_long = any(len(phrase.split()) > LONGEST_KEYWORD for phrase in phrases)
    is_alone = len(phrases) == 1 and (not is_marked or len(phrases[0].split()) > 4)
    return [] if is_sentence or too_long or is_alone or len(phrases) > 30 else phrases


def _doi(imprint: str, stated: str) -> str:
    """The one DOI in the front matter or, of several, the one that the file's properties have too."""
    printed = {doi.lower(): doi for doi in _DOI.findall(imprint) or _DOI.findall(stated)}
    printed = {key.replace("\n", ""): doi.replace("\n", "") for key, doi in printed.items()}
    found = {doi for doi in printed if not _NOT_ITS_DOI.search(doi)}
    found = {doi for doi in found if not any(other != doi and other.startswith(doi) for other in found)}
    found = {doi for doi in found if doi in stated.lower()} or found
    return printed[found.pop()] if len(found) == 1 else ""


def _year(imprint: str) -> str:
    found = next(filter(None, (re.search(pattern, imprint) for pattern in _DATED)), None)
    return next(filter(None, found.groups())) if found else ""
