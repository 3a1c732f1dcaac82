"""Undoing typesetting: words broken across lines, running heads and page numbers, and the Symbol font."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Container
from functools import cache
from itertools import takewhile

PAGE_BREAK = "\f"
EDGE_LINES = 4
_BREAK = re.compile(r"[-‐] ?[\n\f]")
_BROKEN_WORD = re.compile(r"(?<![^\W_])([^\W_]{1,40})[-‐] ?(?:\n\f?|\f) ?([^\W_]+)")
_WORD = re.compile(r"[^\W_]+(?:-[^\W_]+)*")
_NUMBER_AT_AN_END = re.compile(
    r"^\W*(?:page )?(\d{1,5})(?![\d.,]\S)\W+|\W+(?:page )?(\d{1,5})\W*$", re.IGNORECASE
)
_PAGE_NUMBER = re.compile(r"\W*(?:page )?(?:\d+|[ivx]{1,5})(?: ?(?:of|/) ?\d+)?\W*", re.IGNORECASE)


def with_words_rejoined(text: str) -> str:
    """The text with its broken words joined: "irri-/gation" loses its hyphen, and "low-/cost" keeps it."""
    if ("\n" not in text and PAGE_BREAK not in text) or not _BREAK.search(text):
        return text
    own = set(_WORD.findall(_BROKEN_WORD.sub(" ", text).lower()))

    def rejoined(found: re.Match[str]) -> str:
        left, right = found.groups()
        # "pre- and post-war", "Ein- und Ausfuhr"
        if right in ("and", "or", "und", "oder") and (left + right).lower() not in _dictionary():
            return found[0]
        return f"{left}-{right}" if _is_compound(left, right, own) else left + right

    return _BROKEN_WORD.sub(rejoined, text)


def _is_compound(left: str, right: str, own: Container[str]) -> bool:
    if not (left + right).isalpha():
        return True
    joined = (left + right).lower()
    if joined in own or f"{left}-{right}".lower() in own:
        return joined not in own
    if joined in _dictionary():
        return False
    if left[-1].isupper() or right[0].isupper() or len(left) == 1:
        return True
    return all(len(half) > 2 and (half in own or half in _dictionary()) for half in (left.lower(), right))


@cache
def _dictionary() -> Container[str]:
    from spellchecker import SpellChecker

    return SpellChecker(language="en").word_frequency.dictionary


def without_page_furniture(text: str) -> str:
    """The text without page numbers, and without the lines that head or end many of its pages."""
    if PAGE_BREAK not in text:
        return text
    pages = [page.split("\n") for page in text.split(PAGE_BREAK)]
    recurring = Counter(shape for lines in pages for shape in {_shape(lines[i]) for i in _edges(lines)})
    often = 2 if len(pages) <= 7 else 3  # Left and right pages may have heads of their own.
    inner = {_shape(line) for lines in pages for line in [*filter(str.strip, lines)][EDGE_LINES:-EDGE_LINES]}
    numbered = _numbered_heads(pages)

    def is_furniture(line: str) -> bool:
        shape = _shape(line)
        # A sentence may end two pages by chance. It is a running foot if it is frequent, and only there.
        sentence = line.rstrip().endswith(".") and len(shape.split()) > 3 and "©" not in shape
        by_chance = sentence and (shape in inner or 4 * recurring[shape] < len(pages) or line[0].islower())
        repeated = recurring[shape] >= often and len(shape) < 200 and not by_chance
        return repeated or line in numbered or bool(_PAGE_NUMBER.fullmatch(line.strip()))

    bodies = [_body(lines, is_furniture) for lines in pages]
    if all(len(body) == len(lines) for body, lines in zip(bodies, pages, strict=True)):
        return text
    texts = ["\n".join(body).strip() for body in bodies]
    return PAGE_BREAK.join(filter(None, texts)) or text


def _shape(line: str) -> str:
    """The line without what changes from page to page: its numbers, and the side that they stand on."""
    return re.sub(r"\d+", "#", " ".join((_NUMBER_AT_AN_END.sub("", line[:300]) or line).lower().split()))


def _numbered_heads(pages: list[list[str]]) -> set[str]:
    """First and last lines that stand apart and hold the page's number, though their words may change."""
    by_offset: dict[int, set[str]] = defaultdict(set)
    for index, lines in enumerate(pages):
        for line, *apart in (lines[:2], lines[:-3:-1]):
            if apart == [""] and len(line) < 120 and not re.match(r"\d.* [a-z]{3,}\.$", line):  # No footnote.
                for first, last in _NUMBER_AT_AN_END.findall(line):
                    by_offset[int(first or last) - index].add(line)
    heads = max(by_offset.values(), key=len, default=set())
    return heads if len(heads) >= max(2, len(pages) // 2) else set()


def _edges(lines: list[str]) -> list[int]:
    printed = [index for index, line in enumerate(lines) if line.strip()]
    return printed[:EDGE_LINES] + printed[-EDGE_LINES:]


def _body(lines: list[str], is_furniture: Callable[[str], bool]) -> list[str]:
    """The page from its first line of text to its last."""
    printed = [index for index, line in enumerate(lines) if line.strip()]
    top = list(takewhile(lambda index: is_furniture(lines[index]), printed[:EDGE_LINES]))
    foot = list(takewhile(lambda index: is_furniture(lines[index]), printed[: -EDGE_LINES - 1 : -1]))
    # Lines that all recur are the page's text, not its frame.
    top, foot = (edge if len(edge) < EDGE_LINES else [] for edge in (top, foot))
    return lines[top[-1] + 1 if top else 0 : foot[-1] if foot else len(lines)]


def without_page_breaks(text: str) -> str:
    """The pages as one text. A paragraph runs on only if the next page starts in lower case."""
    if PAGE_BREAK not in text:
        return text
    pages = [page.strip() for page in text.split(PAGE_BREAK) if page.strip()]
    return "".join(("\n" if page[0].islower() else "\n\n") + page for page in pages).strip()


def with_lines_run_on(text: str) -> str:
    """Each paragraph as one line. Lines of program code stay, so that they are still seen as such."""
    return re.sub(r"(?<![\n{}])(?<!\);)\n(?!\n)", " ", text)


# In the Symbol font, word processors keep α as the code of a.
_SYMBOL_SIGNS = {
    0x20: " !∀#∃%&∋()*+,−./0123456789:;<=>?≅ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ[∴]⊥_‾αβχδεφγηιϕκλμνοπθρστυϖωξψζ{|}∼",
    0xA0: "€ϒ′≤⁄∞ƒ♣♦♥♠↔←↑→↓°±″≥×∝∂•÷≠≡≈…|—↵ℵℑℜ℘⊗⊕∅∩∪⊃⊇⊄⊂⊆∈∉∠∇®©™∏√⋅¬∧∨⇔⇐⇑⇒⇓◊⟨®©™∑",
}
PRIVATE_USE = 0xF000  # Word adds this to each code.
# Tables for str.translate: for text that is known to be in the font, and for text in any font.
SYMBOL = {
    shift + first + offset: character
    for first, characters in _SYMBOL_SIGNS.items()
    for offset, character in enumerate(characters)
    for shift in (0, PRIVATE_USE)
}
PRIVATE_GREEK = {
    code: character for code, character in SYMBOL.items() if code > PRIVATE_USE and character.isalpha()
}
