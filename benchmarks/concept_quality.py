"""Concepts against authors' keywords. Run it as `python -m benchmarks.concept_quality`."""

import argparse
from collections import Counter, defaultdict
from pathlib import Path

import keyx
from keyx.analyses.concepts.overview import Overview, overview_of
from keyx.engine.documents import Document
from keyx.engine.rankers import METHODS
from keyx.engine.settings import FitSettings, Settings
from keyx.engine.words.stems import stem_key
from keyx.engine.words.thesaurus import Thesaurus
from keyx.readers.copies import without_copies

TOP = 50


def covered(overview: Overview, documents: list[Document]) -> int:
    """How many of the authors' commonest keywords are a spelling of a top concept, by their stems."""
    gold = Counter(key for each in documents for key in dict.fromkeys(map(stem_key, each.keyphrases)))
    spellings = {stem_key(name) for each in overview.listed() for name in (each.concept, *each.variants)}
    return sum(key in spellings for key, _ in gold.most_common(TOP))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("abstracts", type=Path, help="with authors' keywords, and the column field")
    parser.add_argument("--model", help="a learned model, such as one that has not seen these fields")
    arguments = parser.parse_args()
    model = METHODS["learned"].load_model(arguments.model) if arguments.model else None
    fields = defaultdict(list)
    for document in keyx.read(arguments.abstracts):
        fields[document.metadata["field"]].append(document)
    print(f"| Field | Abstracts | Covered of {TOP} |\n|---|---:|---:|")
    settings = Settings("learned", model=model)
    for field, given in sorted(fields.items()):
        documents = without_copies(given)
        overview = overview_of(documents, FitSettings(), settings, Thesaurus(), TOP)
        print(f"| {field} | {len(documents)} | {covered(overview, documents)} |", flush=True)


if __name__ == "__main__":
    main()
