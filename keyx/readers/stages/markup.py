"""HTML and publishers' XML tags within a text."""

import re

BLOCKS = frozenset(
    "p div br hr li ul ol dl dt dd h1 h2 h3 h4 h5 h6 table tr td th caption blockquote pre section article "
    "header footer aside figure figcaption main body html title sec list list-item para simple-para "
    "section-title abstract abstracttext".split()
)
_INLINE = frozenset("a b i u em strong span font sub sup inf small big code img italic bold sc scp".split())
_ATTRIBUTES = r"""(?:\s+[\w:-]+\s*=\s*(?:"[^"<>]*"|'[^'<>]*'|[^\s"'<>]+))*+\s*"""
_TAG = re.compile(rf"<(/?)([A-Za-z][\w.-]*+:(?=[A-Za-z]))?([A-Za-z][\w-]*+)({_ATTRIBUTES}/?)>")
# What a reader does not see, and the heading that only says "Abstract".
_UNSEEN = re.compile(
    r"<!--.{0,5000}?-->|<!\[CDATA\[|\]\]>|<\?xml[^<>]*>"
    r"|<(script|style|CopyrightInformation|(?:\w+:)?(?:annotation|copyright[\w-]*))\b[^<>]*>.{0,20000}?</\1>"
    r"|^\s*(?:<\w+:(?:sec|abstract)\b[^<>]*>\s*)?<((?:\w+:)?(?:section-)?title|h\d)>\s*(?:abstract|summary)\W?\s*</\2>",
    re.DOTALL | re.IGNORECASE,
)
_SIGN_OF_HTML = re.compile(
    r"<(?:/(?:p|div|span|li|h[1-6]|td|blockquote|strong|font|AbstractText|\w+:[\w-]+)>"
    r"""|br ?/>|(?<=\S<)br>|br>(?=[<\w\n])|a [^<>]*href=["']http[^<>]*>[^<>]*</a>)""",
    re.IGNORECASE,
)
CHARACTERS_A_SIGN = 3_000
_BREAKS = re.compile(r"\0[\s\0]*")

_EXPONENT = re.compile(r"[-−–+]?[0-9]+")
_RAISED = str.maketrans("0123456789+-−–", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻")
_SUPERSCRIPT = re.compile(r"(\d)<((?:\w+:)?sup)>([^<>]{1,12})</\2>", re.IGNORECASE)


def with_exponent(before: str, superscript: str) -> str:
    """A superscript in plain text, raised if it would run into the number before it: 10⁵, but m2 and 1st."""
    is_exponent = before[-1:].isdigit() and _EXPONENT.fullmatch(superscript.strip())
    return superscript.strip().translate(_RAISED) if is_exponent else superscript


def without_html(text: str) -> str:
    """The text without its tags, if it is HTML. A text that only mentions a few tags keeps them."""
    signs = len(_SIGN_OF_HTML.findall(text)) if "<" in text else 0
    is_html = signs and (text.startswith("<") or len(text) < signs * CHARACTERS_A_SIGN)
    return without_tags(text) if is_html else text


def without_tags(text: str) -> str:
    """The text without its tags, with a paragraph for each block. "a <b and c> d" and "List<T>" stay."""
    if "<" not in text:
        return text
    seen = _UNSEEN.sub("", text)
    seen = _SUPERSCRIPT.sub(lambda found: found[1] + with_exponent(found[1], found[3]), seen)
    closed = {found[3].lower() for found in _TAG.finditer(seen) if found[1]}

    def replacement(found: re.Match[str]) -> str:
        name = found[3].lower()
        if name in BLOCKS:
            return "\0"
        return "" if name in _INLINE or name in closed or found[2] or found[4].strip() else found[0]

    plain = _TAG.sub(replacement, seen)
    return text if plain == text else "\n\n".join(filter(None, map(str.strip, _BREAKS.split(plain))))
