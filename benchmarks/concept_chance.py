"""False and true findings where texts differ in length. Run it as `python -m benchmarks.concept_chance`.

Each run draws real abstracts at random, with replacement, so that no concept depends on the year.
Then it shortens the earlier ones, by dropping the mentions in the words that they lose.
"""

import argparse
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

import numpy as np
from scipy.sparse import csr_array

import keyx
from keyx.analyses.concepts.contrasts import contrasts_of
from keyx.analyses.concepts.discoveries import tested_concepts
from keyx.analyses.concepts.overview import overview_of
from keyx.analyses.concepts.text_parts import Part, parts_of
from keyx.analyses.concepts.timeline import Timeline
from keyx.analyses.concepts.trends import trends_of
from keyx.engine.settings import FitSettings, Settings
from keyx.engine.words.thesaurus import Thesaurus
from keyx.support.arrays import Indices, Mask, Vector, bounds_of, owners_of, ranges

YEARS, EARLY = 12, 7
SENTENCE = 25  # words
Random = np.random.Generator


def cut(text: Part, kept: Vector) -> Part:
    """The texts' openings. `kept` is the share that is left of each."""
    assert text.place is not None
    lengths = np.rint(text.lengths * kept).astype(int)
    left = text.place < lengths[text.document]
    return Part(lengths, text.item[left], text.document[left], text.place[left])


def thinned(text: Part, kept: Vector, random: Random) -> Part:
    """The texts without some of their sentences, which go at random."""
    assert text.place is not None
    draws = random.random((len(kept), text.lengths.max() // SENTENCE + 1))
    left = draws[text.document, text.place // SENTENCE] < kept[text.document]
    lengths, places = np.rint(text.lengths * kept).astype(int), (text.place * kept[text.document]).astype(int)
    return Part(lengths, text.item[left], text.document[left], places[left])


Change = Callable[[Part, Indices, Random], Part]
CHANGES: dict[str, Change] = {
    "Equal lengths": lambda text, year, random: text,
    "Early texts cut in half": lambda text, year, random: cut(text, np.where(year < EARLY, 0.5, 1)),
    "Early texts cut at 100 words": lambda text, year, random: cut(
        text, np.where(year < EARLY, 100 / text.lengths.clip(100), 1)
    ),
    "Half of the early texts cut to a quarter": lambda text, year, random: cut(
        text, np.where((year < EARLY) & (random.random(len(year)) < 0.5), 0.25, 1)
    ),
    "Early texts thinned to half": lambda text, year, random: thinned(
        text, np.where(year < EARLY, 0.5, 1), random
    ),
    "Texts double gradually": lambda text, year, random: thinned(text, 2 ** (year / (YEARS - 1) - 1), random),
    "Late texts padded to double": lambda text, year, random: replace(
        text, lengths=np.where(year < EARLY, 1, 2) * text.lengths
    ),
    "Early titles only": lambda text, year, random: cut(text, 1.0 * (year >= EARLY)),
    "Most early titles only": lambda text, year, random: cut(
        text, 1.0 * ((year >= EARLY) | (random.random(len(year)) < 0.2))
    ),
}


def drawn(part: Part, documents: Indices) -> Part:
    """The part of these documents, which may recur."""
    order, bounds = np.argsort(part.document), bounds_of(part.document, len(part.lengths))
    rows = order[ranges(bounds[documents], bounds[documents + 1])]
    document = owners_of(np.append(0, np.cumsum(np.diff(bounds)[documents])))
    place = None if part.place is None else part.place[rows]
    return Part(part.lengths[documents], part.item[rows], document, place)


def presence(parts: list[Part], items: int) -> csr_array:
    item, document = np.hstack([(part.item, part.document) for part in parts])
    return csr_array((np.ones(len(item)), (item, document)), (items, len(parts[0].lengths))).sign()


def findings(
    parts: list[Part], items: int, change: Change, size: int, random: Random, *, rise: bool
) -> tuple[bool, bool]:
    """Whether the trends, and two groups, find anything in one run.

    With `rise`, whether they find the one concept that is made to rise, from 5% of the documents to 30%.
    """
    year, documents = np.arange(size) * YEARS // size, random.integers(len(parts[0].lengths), size=size)
    sample = [drawn(part, documents) for part in parts]
    if rise:
        mentioned = presence(parts, items)
        concept = random.choice(np.argsort(-mentioned.sum(axis=1))[:50])
        givers = random.choice(mentioned[[concept]].indices, size)
        gets = random.random(size) < 0.05 + 0.25 * year / (YEARS - 1)
        sample = [
            _with_concept(own, drawn(part, givers), concept, gets)
            for own, part in zip(sample, parts, strict=True)
        ]
    sample[1] = change(sample[1], year, random)
    run = np.arange(items), presence(sample, items), sample
    timeline = Timeline("year", [str(2010 + each) for each in range(YEARS)], year)
    tests = trends_of(*run, timeline, year >= 0), contrasts_of(*run, year < EARLY, year >= EARLY)
    trends, groups = (any(not rise or each.item == concept for each in test.found) for test in tests)
    return trends, groups


def _with_concept(own: Part, giving: Part, concept: int, gets: Mask) -> Part:
    """The part with the concept only in the documents that get it, at the places where another has it."""
    kept, given = own.item != concept, (giving.item == concept) & gets[giving.document]
    item, document = np.hstack(
        [[own.item[kept], own.document[kept]], [giving.item[given], giving.document[given]]]
    )
    if own.place is None or giving.place is None:
        return Part(own.lengths, item, document)
    moved = giving.place * own.lengths[giving.document] // giving.lengths[giving.document].clip(1)
    return Part(own.lengths, item, document, np.append(own.place[kept], moved[given]))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("abstracts", type=Path, help="with titles, and the column field")
    parser.add_argument("--sizes", type=int, nargs="+", default=[700, 2800])
    parser.add_argument("--runs", type=int, default=10, help="for each field")
    arguments = parser.parse_args()
    documents, fields = keyx.read(arguments.abstracts), []
    for field in sorted({each.metadata["field"] for each in documents}):
        own = [each for each in documents if each.metadata["field"] == field]
        counts = overview_of(own, FitSettings(), Settings("learned"), Thesaurus(), 1).counts
        concepts = tested_concepts(counts)
        fields.append((parts_of(counts.concepts, concepts), len(concepts)))
    fields *= arguments.runs
    columns = [*((size, False) for size in arguments.sizes), (arguments.sizes[0], True)]
    names = (f"{'Found' if rise else 'False'}, {size:,} texts" for size, rise in columns)
    print(f"| Trends; groups | {' | '.join(names)} |\n|---|{'---:|' * len(columns)}")
    for name, change in CHANGES.items():
        random, cells = np.random.default_rng(0), [name]
        for size, rise in columns:
            runs = [findings(parts, items, change, size, random, rise=rise) for parts, items in fields]
            cells.append("; ".join(f"{share:.0%}" for share in np.mean(runs, axis=0)))
        print(f"| {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
