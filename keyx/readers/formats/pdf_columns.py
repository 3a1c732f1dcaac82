"""The lines of a PDF page: put into reading order, column by column, and gathered into paragraphs."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise

# A gutter is wider than this share of the type's size, with so many words on both sides in so many rows.
GUTTER, WORDS, ROWS = 0.75, 3, 3
ALIGNED = 3.0  # points
NEIGHBOURS = 3
_BULLETS = tuple("•◦▪■●‣\uf0b7\uf0a7")


@dataclass(frozen=True)
class PrintedLine:
    """A line or a part of one. Positions are in points, from the page's lower left corner."""

    text: str
    left: float
    right: float
    baseline: float
    size: float  # the height of its letters' boxes, which varies with the font
    points: float = 0  # the size of its type; 0 if it runs sideways, or is past the first pages
    is_bold: bool = False

    def with_text(self, text: str) -> "PrintedLine":
        return replace(self, text=text)


@dataclass(frozen=True, eq=False)
class Paragraph:
    lines: list[PrintedLine]

    @cached_property
    def text(self) -> str:
        return "\n".join(line.text for line in self.lines)

    @property
    def right(self) -> float:
        return max(line.right for line in self.lines)

    @property
    def points(self) -> float:
        return max(self.lines, key=lambda line: len(line.text)).points


def joined(parts: Sequence[PrintedLine]) -> PrintedLine:
    text, longest = " ".join(part.text for part in parts), max(parts, key=lambda part: len(part.text))
    return replace(longest, text=text, left=parts[0].left, right=parts[-1].right)


def column_starts(parts: Sequence[PrintedLine]) -> Iterator[float]:
    """Where running text follows running text across a gap, and not below it."""
    for before, after in pairwise(parts):
        beside = after.left - before.right > GUTTER * before.size
        level = abs(before.baseline - after.baseline) < 2 * before.size
        if beside and level and min(before.text.count(" "), after.text.count(" ")) + 1 >= WORDS:
            yield after.left


def in_reading_order(lines: Sequence[Sequence[PrintedLine]]) -> list[PrintedLine]:
    """The lines column by column, up to each that spans the page. They are given cut at their wide gaps."""
    gutters = _gutters([part for parts in lines for part in parts])
    if not gutters:
        return [joined(parts) for parts in lines]
    ordered: list[PrintedLine] = []
    columns: list[list[PrintedLine]] = [[] for _ in range(len(gutters) + 1)]
    rows = list(_rows(lines))
    margins = _running_heads([parts[0] for parts in rows])
    for parts in rows:
        if parts[0].baseline in margins or any(p.left < x < p.right for p in parts for x in gutters):
            ordered += [*(line for column in columns for line in column), joined(parts)]
            columns = [[] for _ in columns]
            continue
        for number, column in enumerate(columns):
            if own := [part for part in parts if bisect_right(gutters, part.left) == number]:
                column.append(joined(own))
    return [*ordered, *(line for column in columns for line in column)]


def _rows(lines: Sequence[Sequence[PrintedLine]]) -> Iterator[Sequence[PrintedLine]]:
    """The lines, one row each. PDFium runs rows together where the columns' baselines differ."""
    for parts in lines:
        starts = [number for number in range(1, len(parts)) if parts[number].left < parts[number - 1].left]
        yield from (parts[start:end] for start, end in pairwise([0, *starts, len(parts)]))


def _gutters(parts: Sequence[PrintedLine]) -> list[float]:
    """A position just left of each column but the first."""
    starts = Counter(round(left) for left in column_starts(parts))
    gutters: list[float] = []
    for left in sorted(starts):
        aligned = sum(count for other, count in starts.items() if 0 <= other - left <= ALIGNED)
        if aligned >= ROWS and not (gutters and left - gutters[-1] < 8 * parts[0].size):  # Or an indent.
            gutters.append(left - ALIGNED)
    return gutters


def _running_heads(lines: Sequence[PrintedLine]) -> set[float]:
    """The baselines of the top and the bottom row, where they stand apart from the text."""
    levels = sorted({line.baseline for line in lines})
    apart = 1.8 * min(line.size for line in lines)
    edges = ((levels[0], levels[1:]), (levels[-1], levels[:-1]))
    return {edge for edge, others in edges if all(abs(edge - other) > apart for other in others)}


def mended(lines: Sequence[PrintedLine]) -> list[PrintedLine]:
    """The lines, joined where PDFium cuts them: at a raised or lowered sign, and after a dropped capital."""
    whole: list[PrintedLine] = []
    for line in lines:
        last = whole[-1] if whole else None
        if last and -line.size / 2 < line.left - last.right < line.size / 2:
            is_dropped_capital = len(last.text) == 1 and last.text.isupper() and last.size > 2 * line.size
            if is_dropped_capital or abs(line.baseline - last.baseline) < 0.7 * max(line.size, last.size):
                is_tight = is_dropped_capital or line.text[0] in ",.;:)"
                text = last.text + ("" if is_tight else " ") + line.text
                longer = max(last, line, key=lambda part: len(part.text))
                whole[-1] = replace(longer, text=text, left=last.left, right=line.right)
                continue
        whole.append(line)
    return whole


def without_line_numbers(lines: list[PrintedLine]) -> list[PrintedLine]:
    """The lines without the numbers that a manuscript has before nearly all of them."""
    found = [re.match(r"(\d{1,4})(?: +|$)", line.text) for line in lines]
    numbers = {int(number[1]) for number in found if number}
    if sum(number + 1 in numbers for number in numbers) < max(4, 0.5 * len(lines)):
        return lines
    texts = (line.text[number.end() if number else 0 :] for line, number in zip(lines, found, strict=True))
    return [line.with_text(text) for line, text in zip(lines, texts, strict=True) if text]


def paragraphs_of(lines: Sequence[PrintedLine]) -> list[Paragraph]:
    steps = sorted(
        a.baseline - b.baseline for a, b in pairwise(lines) if a.baseline - b.baseline > a.size / 2
    )
    leading = steps[len(steps) // 3] if steps else 0
    groups = [[line] for line in lines[:1]]
    for index, (line, following) in enumerate(pairwise(lines)):
        near = lines[max(0, index - NEIGHBOURS) : index + NEIGHBOURS + 1]
        margin = max(other.right for other in near if abs(other.left - line.left) <= 15 * line.size)
        # A line by itself at a column's foot is a footer, and does not go on in the next column.
        is_footer = len(groups[-1]) == 1 and index > 0 and line.baseline < following.baseline - line.size
        is_footer = is_footer and lines[index - 1].baseline - line.baseline > 1.8 * max(leading, line.size)
        if is_footer or _ends_paragraph(line, following, leading, margin):
            groups.append([])
        groups[-1].append(following)
    return list(map(Paragraph, groups))


def _ends_paragraph(line: PrintedLine, following: PrintedLine, leading: float, margin: float) -> bool:
    if following.text.startswith(_BULLETS):
        return True
    if (
        abs(line.points - following.points) > 0.12 * line.points
        and min(len(line.text), len(following.text)) > 20
    ):
        return True
    if line.text.endswith(("-", "‐", "\u00ad")):
        return False
    step = line.baseline - following.baseline
    if following.text[0].islower():
        return step > 2.5 * max(leading, line.size)
    if abs(line.size - following.size) > 0.12 * line.size or step < -line.size:
        return True
    if step < line.size / 2:  # A subscript or superscript, on the same line.
        return False
    # The next word would have fitted, with room to spare.
    room = (len(following.text.split()[0]) + 4) * line.size / 2
    return step > 1.3 * max(leading, line.size) or margin - line.right > room
