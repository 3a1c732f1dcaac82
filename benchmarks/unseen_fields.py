"""Learned in fields that it has not seen. Run it as `python -m benchmarks.unseen_fields`.

First build the preset without them: `python assets/models/learned/build_general.py DATA --without FIELD...`.
A keyword is met by its own stems only, as in the literature.
"""

import argparse
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

import numpy as np

import keyx
from keyx.analyses.concepts.concept_list import ConceptList
from keyx.analyses.concepts.mentions import PieceText
from keyx.analyses.concepts.term_index import index_terms
from keyx.analyses.evaluation.metrics import averages, count_hits
from keyx.engine.documents import Document, Keyphrase
from keyx.engine.pipeline import Corpus, rank, with_peers
from keyx.engine.pipeline.fitting import borrowed_background
from keyx.engine.pipeline.streaming import Extraction
from keyx.engine.rankers.learned.corpus_stages import mentions_of
from keyx.engine.settings import DEFAULT_ALPHA, FitSettings, Settings
from keyx.engine.text.tagging import tag
from keyx.engine.words.matching import phrase_keys
from keyx.engine.words.stems import stem_key
from keyx.engine.words.thesaurus import Thesaurus
from keyx.readers import find_copies

TOP, HEAD, CONCEPTS = 10, 5, 50
LEARNED = Settings("learned")
COLUMNS = (
    "Field", "Abstracts", "Alone", "In its corpus", "α = 0", "α = 1", "Spread at 0", "Spread at 1",
    "A fifth", "The fifth from gold", f"Concepts of {CONCEPTS}",
)  # fmt: skip


def f_score(lists: Iterable[list[Keyphrase]], documents: list[Document]) -> str:
    ranked = [phrase_keys(each.phrase for each in found) for found in lists]
    gold = [phrase_keys(document.keyphrases) for document in documents]
    return f"{averages(count_hits(ranked, gold, TOP))[2]:.3f}"


def at_alpha(corpus: Corpus, alpha: float) -> tuple[list[list[Keyphrase]], str]:
    """The lists, and in how many documents a phrase of the top five stands, on average."""
    lists, spreads = [], []
    for analysis in corpus.analyses():
        ranking = rank(analysis, replace(LEARNED, alpha=alpha))
        lists += ranking.keyphrases(TOP)
        spreads.append(mentions_of(analysis, ranking.phrases)[0][np.concatenate(ranking.best(HEAD))] + 1)
    return lists, f"{np.concatenate(spreads).mean():.0f}"


def from_gold(corpus: Corpus, documents: list[Document]) -> list[list[Keyphrase]]:
    """The lists of every fifth document, if only the others have keywords."""
    given = [each if number % 5 else replace(each, keyphrases=()) for number, each in enumerate(documents)]
    extraction = Extraction(corpus.background, LEARNED, TOP).from_gold(given, find_copies(given))
    return [found for _, found in extraction(corpus.batch(range(0, len(given), 5)))]


def covered(corpus: Corpus, lists: list[list[Keyphrase]]) -> int:
    """How many of the authors' commonest keywords are a spelling of a top concept."""
    nominations = [[each.phrase for each in found] for found in lists]
    concepts = ConceptList(index_terms(PieceText(corpus.tokens, corpus.documents), nominations), Thesaurus())
    best = concepts.among().best(CONCEPTS).tolist()
    spellings = {stem_key(name) for each in best for name in (concepts.label(each), *concepts.variants(each))}
    gold = Counter(key for each in corpus.documents for key in phrase_keys(each.keyphrases))
    return sum(key in spellings for key, _ in gold.most_common(CONCEPTS))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("abstracts", type=Path, help="with authors' keywords, and the column field")
    parser.add_argument("fields", nargs="+")
    arguments = parser.parse_args()
    abstracts = keyx.read(arguments.abstracts)
    print(f"| {' | '.join(COLUMNS)} |\n|---|{'---:|' * (len(COLUMNS) - 1)}")
    for field in arguments.fields:
        documents = [each for each in abstracts if each.metadata["field"] == field]
        tokens, background = tag([each.content for each in documents]), borrowed_background(FitSettings())
        corpus = with_peers(Corpus(documents, tokens, background))
        alone = replace(corpus, background=background).keyphrases(LEARNED, TOP)
        (usual, _), shared, apart = (at_alpha(corpus, alpha) for alpha in (DEFAULT_ALPHA, 0, 1))
        cells = (
            *(f_score(lists, documents) for lists in (alone, usual, shared[0], apart[0])),
            *(shared[1], apart[1]),
            *(f_score(lists, documents[::5]) for lists in (usual[::5], from_gold(corpus, documents))),
            covered(corpus, usual),
        )
        print(f"| {field} | {len(documents)} | {' | '.join(map(str, cells))} |", flush=True)


if __name__ == "__main__":
    main()
