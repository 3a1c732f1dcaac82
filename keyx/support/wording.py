"""Numbers and lists as messages say them, and the width of a line of text."""

import unicodedata
from collections.abc import Sequence

NAMED_IN_A_MESSAGE = 3


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def listed(names: Sequence[str], conjunction: str = "and") -> str:
    """For one name or more: "a", "a and b", "a, b and c"."""
    return f" {conjunction} ".join(filter(None, [", ".join(names[:-1]), names[-1]]))


def first_few(names: Sequence[str], count: int | None = None, conjunction: str = "and") -> str:
    """A list cut short: "a, b, c and 4 more". `count` is how many there are, if `names` are only some."""
    named = list(names[:NAMED_IN_A_MESSAGE])
    more = (count or len(names)) - len(named)
    return listed([*named, f"{more:,} more"] if more > 0 else named, conjunction)


def shortened(text: str, longest: int) -> str:
    """The text in at most this many characters, with an ellipsis if it is cut."""
    return text if len(text) <= longest else f"{text[: longest - 1]}…"


def how_far_in(share: float) -> str:
    """Where something stands in a text, with this share of the text before it."""
    return "at the start" if share < 0.01 else f"{share:.0%} of the way in"


def text_width(line: str) -> float:
    """An estimate of the line's width in a sans-serif font such as Helvetica, in ems."""

    def width(letter: str) -> float:
        if unicodedata.east_asian_width(letter) in ("W", "F"):
            return 1.0
        if letter in "iljtfrI -.,'’/":
            return 0.3
        if letter in "mwMW…":
            return 0.85
        return 0.7 if letter.isupper() else 0.56

    return sum(map(width, line))
