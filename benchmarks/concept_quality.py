"""Concepts against keywords and against chance. Run it as `python -m benchmarks.concept_quality`."""

import argparse
from collections import Counter, defaultdict
from dataclasses import replace
from pathlib import Path

import numpy as np

import keyx
from keyx.analyses.concepts.contrasts import find_contrasts
from keyx.analyses.concepts.overview import Overview, overview_of
from keyx.analyses.concepts.trends import find_trends
from keyx.engine.documents import Document
from keyx.engine.rankers import METHODS
from keyx.engine.settings import FitSettings, Settings
from keyx.engine.words.stems import stem_key
from keyx.engine.words.thesaurus import Thesaurus
from keyx.readers.copies import without_copies
from keyx.support.arrays import Mask

TOP = 50


def covered(overview: Overview, documents: list[Document]) -> int:
    """How many of the authors' commonest keywords are a spelling of a top concept, by their stems."""
    gold = Counter(key for each in documents for key in dict.fromkeys(map(stem_key, each.keyphrases)))
    spellings = {stem_key(name) for each in overview.listed() for name in (each.concept, *each.variants)}
    return sum(key in spellings for key, _ in gold.most_common(TOP))


def false_alarms(overview: Overview, early: Mask, runs: int) -> tuple[str, int]:
    """How many runs report anything, of trends and of two groups, with the years shuffled.

    The `early` documents get the earliest years, and in the two groups they are four fifths of the first.
    """
    random, timeline, counts = np.random.default_rng(0), overview.timeline, overview.counts
    chances = np.where(early, 0.8, 0.2) if early.any() else 0.5
    halves = (random.random(len(early)) < chances for _ in range(runs))
    groups = sum(bool(find_contrasts(counts.concepts, half, ~half).found) for half in halves)
    if timeline is None:
        return "one year", groups
    places = (np.argsort(np.argsort(random.random(len(early)) - early)) for _ in range(runs))
    shuffled = (replace(timeline, period=np.sort(timeline.period)[place]) for place in places)
    return str(sum(bool(find_trends(counts, each).found) for each in shuffled)), groups


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("abstracts", type=Path, help="with authors' keywords, and the columns field and year")
    parser.add_argument("--model", help="a learned model, such as one that has not seen these fields")
    parser.add_argument("--runs", type=int, default=200)
    arguments = parser.parse_args()
    model = METHODS["learned"].load_model(arguments.model) if arguments.model else None
    fields = defaultdict(list)
    for document in keyx.read(arguments.abstracts):
        fields[document.metadata["field"]].append(document)
    print(f"| Field | Abstracts | Covered of {TOP} | Trends | Groups | Trends, titles | Groups, titles |")
    print("|---|---:|---:|---:|---:|---:|---:|")
    settings = Settings("learned", model=model)
    for field, given in sorted(fields.items()):
        documents = without_copies(given)
        bare = np.random.default_rng(0).random(len(documents)) < 0.5
        mixed = [replace(each, text="") if cut else each for each, cut in zip(documents, bare, strict=True)]
        whole = overview_of(documents, FitSettings(), settings, Thesaurus(), TOP)
        titles = overview_of(mixed, FitSettings(), settings, Thesaurus(), TOP)
        cells = (
            *(field, len(documents), covered(whole, documents)),
            *false_alarms(whole, np.zeros_like(bare), arguments.runs),
            *false_alarms(titles, bare, arguments.runs),
        )
        print(f"| {' | '.join(map(str, cells))} |", flush=True)


if __name__ == "__main__":
    main()
