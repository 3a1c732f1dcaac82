"""The passages of a text that are not its prose, and yield no phrases: citations, formulas and the like."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise

import numpy as np

from keyx.engine.languages import ENGLISH, Language
from keyx.engine.text.english import UNITS
from keyx.engine.text.tokens import Exclusion, Tag, Tokens
from keyx.support.arrays import Mask, table_of

# Character offsets, and the tag that the tokens between them get.
Aside = tuple[int, int, Tag]

_SECTIONS = (
    "abstract|summary|background|introduction|context|rationale|importance|purposes?|aims?|objectives?|goals?"
    "|hypothesis|(?:study |research )?design|methodology|methods?|materials?|approach|settings?|participants"
    "|patients|subjects|interventions?|measurements|measures|(?:main |primary )?outcomes?(?: measures?)?"
    "|data (?:sources?|collection|extraction|synthesis)|(?:main |key |principal )?(?:results?|findings)"
    "|discussion|interpretation|conclusions?|relevance|significance|limitations|originality|value"
    "|(?:practical |social |policy |research )?implications|funding"
    "|(?:trial |review )?registration(?: number)?"
    "|key ?words?|index terms|highlights|motivation|availability|acknowledge?ments?|related work|future work"
    "|general terms|categories and subject descriptors|(?:table of )?contents|appendix"
)
_LABEL = rf"(?i:(?:{_SECTIONS})(?:(?:,? and |, | ?[/&] ?)(?:{_SECTIONS}))*)"
# At a sentence's start: a label and its colon, or a label that runs into the capital of its first sentence.
_LABELS = re.compile(
    rf"[.?!)\n] *+(?=[A-Z\d])((?:\d+\.? +)?{_LABEL}"
    r"(?:(?P<plain> ?:| [-–—] |—| *\r?\n(?![a-z]))|\.? ?(?=[A-Z]))"
    r"|[A-Z]{3,}(?: [A-Z]{2,}){1,4}:)"
)
_NAME = r"(?:(?:van|von|de|der|den|del|da|di|le|la) )*[A-ZÀ-Þ][\w'’-]{1,30}"
_YEAR = r"(?:1[89]|20)\d\d[a-z]?\b"
_AUTHORS = re.compile(rf"(?:\b{_NAME}(?:,\s{_NAME})*,?\s(?:and|&)\s)?\b{_NAME}\s?$")
_AFTER_AUTHORS = re.compile(rf"et\.?\sal\b\.?|\({_YEAR}[),;:]")
_BRACKETS = re.compile(r"\([^()]{3,400}\)|\[[^\[\]]{3,400}\]")
_CITED = re.compile(rf"[A-Z][\w'’-]+(?:\set\.?\sal\.?)?,?\s{_YEAR}|^\[[A-Z][A-Za-z+]+\d\d")
_STATISTIC = re.compile(r"[=<>≤≥±] ?[-−]?[\d.]|\d ?% ?[A-Z]{2}|[A-Z]{2}[:,]? [-−]?0\.\d")
_PARTS = (
    "Fig|Figs|Figure|Figures|Table|Tables|Tab|Eq|Eqs|Eqn|Equation|Section|Sections|Sec|Chapter|Appendix|Annex"
    "|Box|Theorem|Lemma|Corollary|Proposition|Definition|Example|Algorithm|Listing|Step|Ref|Refs|Page|Vol"
)
_POINTERS = re.compile(
    rf"(?:{_PARTS}|FIG|FIGURE|TABLE|fig|figure|table|section|equation|eq|page)\.?\s?\(?"
    r"(?:[A-Z]?\d+(?:\.\d+)*[A-Za-z]?|[IVX]+|(?<=\s)[A-H])\b(?!-)"
)
_TEX = re.compile(
    r"\$\$.{1,600}?\$\$|\$(?=[^\s$][^$]{0,200}\$)(?:[^$]*[\\^_={][^$]*|[A-Za-z]\w?)\$|\\\[.{1,600}?\\\]"
    r"|\\\(.{1,300}?\\\)|\\begin\{(equation|align|eqnarray).{1,2000}?\\end\{\1|\\[A-Za-z]+",
    re.S,
)
_QUOTED_CODE = re.compile(r"```.{1,20000}?```|`(?<!``)[^`'\n]{1,80}`(?!`)", re.S)
_CODE_LINES = re.compile(
    r"\n[ \t]*+(?:(?=[^\n]*+(?<=[{};\s]))[^\n]{0,120}(?:[{}]|\w\([^\n]{0,80}\);|\w = [^\n]{1,60};)"
    r"|(?:def|class) \w+[(:][^\n]*"
    r"|(?:from [\w.]+ )?import [\w.]+(?: as \w+|(?:, \w+)+)?;?"
    r"|(?:for \w+(?:, \w+)? in|while|if|elif) [^\n]*[\])\d]:"
    r"|[\w.\[\]]+(?:, \w+)? [-+:]?= [^\s]+(?:(?:,| [-+*/]) \S+)*|return \S+(?: [-+*/] \S+)*|[\w.]+\([^\n]*\)"
    r"|#include[^\n]*|>>> [^\n]*)[ \t]*(?=\r?\n|$)"
)
_REFERENCES = re.compile(
    r"\n[ \t\f#\d.]*+(?i:references?(?: and notes| cited| list)?|bibliography|(?:literature|works) cited)"
    r"(?::?[ \t]*\r?\n|:? (?=\[?1\b|[A-Z][a-z]+,))"
)
_YEARS = re.compile(r"(?:19|20)\d\d(?<!\d{5})(?!\d)")
_INITIALS = re.compile(
    r"[a-z],? [A-Z]\.[ ,;:)A-Z-]|(?<![.\w])[A-Z]\. ?(?:[A-Z]\. ?)?[A-Z][a-z]+(?:[,.]| and)"
    r"|[a-z] [A-Z]{1,3}[,.] "
)
_YEAR_OF_WORK = re.compile(r"(?<!\d)(?:1[4-9]|20)\d\d(?!\d)")
_CAPITAL = "[A-ZÀ-ÖØ-ÞĆČĐĞİŁŐŘŚŞŠŽŻΆ-ΩЀ-Я]"
_SURNAME = rf"(?:(?:van|von|de|der|den|del|da|di|le|la) )*{_CAPITAL}[\w'’-]+(?: {_CAPITAL}[\w'’-]+)?"
_FORENAMES = rf"{_CAPITAL}[\w-]+(?: {_CAPITAL}[\w-]*)?"
# After a number or a bullet: "Roy, P.", "P. Roy,", "Roy, Pierre (", "ROY Pierre,", "INSEE (2001)." or "[1]".
_ENTRY_START = re.compile(
    rf"\s*(?:\[\w{{1,12}}\]|(?:\d+[.)]|[-–•*])?\s*(?:{_SURNAME},? {_CAPITAL}{{1,2}}[.,(]"
    rf"|(?:{_CAPITAL}\.[ -]?)+{_SURNAME}(?:[,.:]| \w{{1,3}} {_CAPITAL}\.)"
    rf"|{_SURNAME}, {_FORENAMES} ?(?:[,.:;(/&]|\w{{1,3}} {_SURNAME},)|{_CAPITAL}{{3,}} {_FORENAMES} ?[,.(]"
    r"|[^.\n]{2,80}\(\d{4}[a-z]?\) ?[.:،]))"
)
_PROSE = re.compile(r" (?:is|are|was|were|that|we|has|have|had|he|she|it|this|which|be|said|not) ")
_INSTITUTION = re.compile(r"Universit|Institut|Department|Dept\.|School of|Laborator|College|Faculty|\w@\w")
_ABSTRACT = re.compile(r"\n[ \t]*(?:ABSTRACT|Abstract|SUMMARY|Summary)\b")
_LINE = re.compile(r"[^\n]+")
# The longest entry of a reference list, and the shortest text that counts as a paper, in characters.
_ENTRY, _PAPER = 600, 4000

_OPERATORS = frozenset("=+<>^_|{}\\*~≤≥≠≈≡∈∉⊂⊆∪∩∑∏∫√∞∂∇→←⇒↔∀∃¬∧∨−×·⋅∗±⊗⊕′")
_FUNCTIONS = frozenset(
    "lim max min log ln exp sin cos tan sup inf arg argmax argmin det mod sqrt dx dy dt pr".split()
)


def asides_of(text: str, language: Language = ENGLISH) -> list[Aside]:
    """All that the characters alone give away. Where two overlap, the later one counts."""
    plain = language.grammar == "plain"
    found = [*_citations(text), *_matches(_POINTERS, text, Tag.POINTER, whole_word=True)]
    if "$" in text or "\\" in text:
        found += _matches(_TEX, text, Tag.FORMULA)
    if "`" in text:
        found += _matches(_QUOTED_CODE, text, Tag.CODE)
    if text.count("\n") > 2:
        found += _matches(_CODE_LINES, text, Tag.CODE)
    if len(text) > _PAPER:
        # Only the English grammar can tell a sentence on a university from an address.
        found += [*(() if plain else _affiliations(text)), *_running_heads(text)]
    references = _listed_references(text, language) if plain else _references(text)
    return [*found, *_labels(text), *references]


def _matches(pattern: re.Pattern[str], text: str, tag: Tag, whole_word: bool = False) -> Iterator[Aside]:
    for found in pattern.finditer(text):
        if not (whole_word and text[found.start() - 1 : found.start()].isalpha()):
            yield *found.span(), tag


def _labels(text: str) -> list[Aside]:
    """Section labels. Without a colon, it takes three to tell them from a sentence's first word."""
    found = list(_LABELS.finditer("\n" + text))
    sure = found if len(found) >= 3 else [label for label in found if label["plain"]]
    return [(label.start(1) - 1, label.end(1) - 1, Tag.LABEL) for label in sure]


def _citations(text: str) -> Iterator[Aside]:
    """Authors with their year, and the brackets that hold citations or statistics."""
    for found in _AFTER_AUTHORS.finditer(text):
        authors = _AUTHORS.search(text, max(found.start() - 80, 0), found.start())
        if authors and not authors[0].isupper():
            yield authors.start(), found.end(), Tag.CITATION
    for found in _BRACKETS.finditer(text):
        if _CITED.search(found[0]):
            yield *found.span(), Tag.CITATION
        elif _STATISTIC.search(found[0]):
            yield *found.span(), Tag.FORMULA


def _references(text: str) -> Iterator[Aside]:
    """English reference lists: runs of years with no prose between them, under a heading or with initials."""
    headings = [found.span() for found in _REFERENCES.finditer(text)]
    if not headings and len(text) < _PAPER:
        return
    marks = sorted([*headings, *(year.span() for year in _YEARS.finditer(text))])
    runs = [marks[:1]]
    for before, mark in pairwise(marks):
        near = mark[0] - before[1] < _ENTRY and len(_PROSE.findall(text, before[1], mark[0])) <= 2
        if near and mark not in headings:
            runs[-1].append(mark)
        else:
            runs.append([mark])
    for run in filter(None, runs):
        start, end = run[0][0], run[-1][1]
        if run[0] not in headings:
            signed = [a for a, b in pairwise(run) if _INITIALS.search(text, a[1], b[0])]
            if len(signed) < 3:
                continue
            if len(_PROSE.findall(text, signed[0][0], end)) > len(signed) / 2:
                continue
            start = max(text.rfind("\n", 0, signed[0][0]), signed[0][0] - _ENTRY // 4, 0)
        rest = _LINE.match(text, end, end + _ENTRY // 2)
        yield start, rest.end() if rest and not _PROSE.search(rest[0]) else end, Tag.REFERENCE


def _listed_references(text: str, language: Language) -> Iterator[Aside]:
    """Reference lists outside English, where keyx cannot tell prose: the entries that follow a heading.

    An entry begins with its authors and has a year. Lines between entries count only if they are few.
    """
    headings = list(_REFERENCES.finditer(text))
    if language.bibliography:
        headings += re.finditer(rf"\n[ \t\f#\d.]*+(?i:{language.bibliography}) ?:?[ \t]*\r?\n", text)
    for heading in headings:
        end = heading.end()
        for line in _LINE.finditer(text, end):
            if line.start() - end > (_ENTRY if end > heading.end() else _ENTRY // 3):
                break
            limit = line.start() + _ENTRY
            if _ENTRY_START.match(line[0]) and (year := _YEAR_OF_WORK.search(text, line.start(), limit)):
                line_end = year.end() + len(text[year.end() : limit + 1].partition("\n")[0])
                end = max(end, line_end if line_end <= limit else year.end())
        if end > heading.end():
            yield heading.start(), end, Tag.REFERENCE


def _affiliations(text: str) -> Iterator[Aside]:
    """A paper's lines that name an institution, and all from the first of them to its abstract."""
    lines = list(_LINE.finditer(text, 0, _PAPER // 2))[1:]
    naming = [
        n for n, line in enumerate(lines) if _INSTITUTION.search(line[0]) and not _PROSE.search(line[0])
    ]
    yield from ((*lines[n].span(), Tag.AFFILIATION) for n in naming)
    if naming and (abstract := _ABSTRACT.search(text, lines[naming[0]].start(), _PAPER // 2)):
        # The line above holds the authors, unless it is the title's.
        above = lines[naming[0] - 1] if naming[0] else lines[0]
        if not _PROSE.search(text, above.start(), abstract.start()):
            yield above.start(), abstract.start(), Tag.AFFILIATION


def _running_heads(text: str) -> Iterator[Aside]:
    """Lines that recur but for a page number. The first stays, as it may be the title."""
    places = defaultdict(list)
    for line in _LINE.finditer(text):
        if 25 <= len(line[0]) <= 200:
            places[line[0].strip("0123456789 \t\r\f")].append(line.span())
    for spans in places.values():
        if len(spans) >= 3 and spans[-1][0] - spans[0][0] > _PAPER:
            yield from ((*span, Tag.RUNNING_HEAD) for span in spans[spans[0][0] < _ENTRY :])


def in_formulas(tokens: Tokens) -> Mask:
    """Short tokens among operators and single letters, and the units of numbers. Shape (tokens,)."""
    table = table_of(map(_mathematical, tokens.forms), 4, bool)
    operator, symbol, short, unit = table[tokens.form].T
    before, after, bracket = tokens.before, tokens.after, tokens.among("()[]")
    grammatical = np.isin(tokens.tag, (Tag.DET, Tag.PRON, Tag.ADP, Tag.CCONJ, Tag.AUX))
    if tokens.language.grammar == "plain":  # In other scripts, one letter may be a word.
        grammatical |= (tokens.bars == Exclusion.STOP_WORD)[tokens.form] | tokens.where(
            lambda form: form > "\u0400"
        )
    symbol = symbol & ~grammatical
    bracketed = after(bracket & after(symbol)) | before(bracket & before(symbol))
    among = before(operator) | after(operator) | (before(symbol) & after(symbol))
    among |= symbol & (before(symbol) | after(symbol) | bracketed)
    measure = unit & before((tokens.tag == Tag.NUM) | tokens.among("/"))
    return (short & among & ~grammatical) | measure


@lru_cache(maxsize=30_000)
def _mathematical(form: str) -> tuple[bool, bool, bool, bool]:
    """Whether a spelling is an operator, a variable or a function, could be a variable, and is a unit."""
    if len(form) > 6:
        return False, False, False, False
    symbol = form.lower() in _FUNCTIONS or (form[0].isalpha() and (len(form) == 1 or form[1:].isdigit()))
    short = symbol or (form.isalnum() and len(form) <= 3 and not form.isdigit())
    return form in _OPERATORS, symbol, short, form in UNITS
