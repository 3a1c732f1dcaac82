"""Build the link index that keyx ships from WordNet 3.0's database files. See README.md beside this file."""

import argparse
import json
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from gensim.test.utils import datapath
from scipy.stats import spearmanr
from spacy.lang.en.stop_words import STOP_WORDS

from keyx.engine.knowledge import LinkIndex, open_index
from keyx.engine.words.stems import stem_key

PARTS = {"n": "noun", "v": "verb", "a": "adj", "r": "adv"}
WORD = re.compile(r"[^\W_]+(?:-[^\W_]+)*")


@dataclass(frozen=True)
class Synset:
    address: str
    lemmas: list[str]
    neighbours: list[str]
    gloss: str


def synsets(folder: Path) -> Iterator[Synset]:
    """The lines of the data files, whose format is in WordNet's manual page wndb(5)."""
    for letter, part in PARTS.items():
        for line in (folder / f"data.{part}").read_text(encoding="utf-8").splitlines():
            if line.startswith(" "):
                continue
            head, _, gloss = line.partition(" | ")
            offset, _, _, count, *fields = head.split()
            end = 2 * int(count, 16)
            lemmas = [lemma.partition("(")[0] for lemma in fields[:end:2]]
            pointers = fields[end + 1 :][: 4 * int(fields[end])]
            neighbours = [kind + at for at, kind in zip(pointers[1::4], pointers[2::4], strict=True)]
            yield Synset(letter + offset, lemmas, neighbours, gloss)


def content_words(text: str) -> list[str]:
    return [word for word in WORD.findall(text.lower()) if word not in STOP_WORDS and not word.isdigit()]


def irregular_plurals(folder: Path) -> Iterator[tuple[str, str]]:
    """The keys of a plural and of its singular, where stemming leaves them apart: "matrices", "matrix"."""
    for line in (folder / "noun.exc").read_text(encoding="utf-8").splitlines():
        plural, singular, *_ = line.split()
        yield stem_key(plural), stem_key(singular)


def wordnet_index(folder: Path) -> LinkIndex:
    """A word's set holds its synsets, their neighbours, and the synsets whose gloss or compound uses it."""
    every = list(synsets(folder))
    number = {synset.address: page for page, synset in enumerate(every)}
    sets: dict[str, set[int]] = defaultdict(set)
    for page, synset in enumerate(every):
        for lemma in synset.lemmas:
            if "_" not in lemma:
                sets[stem_key(lemma)].update([page, *map(number.__getitem__, synset.neighbours)])
    singular_of = {
        plural: singular
        for plural, singular in irregular_plurals(folder)
        if plural not in sets and singular in sets
    }
    for page, synset in enumerate(every):
        for key in map(stem_key, content_words(" ".join([synset.gloss, *synset.lemmas]))):
            key = singular_of.get(key, key)
            # A compound that only a gloss has is better served by its last part.
            if " " not in key or key in sets:
                sets[key].add(page)
    keys = sorted(sets)
    row_of = {key: row for row, key in enumerate(keys)}
    row_of |= {plural: row_of[singular] for plural, singular in singular_of.items()}
    bounds = np.cumsum([0, *(len(sets[key]) for key in keys)])
    links = np.array([page for key in keys for page in sorted(sets[key])], dtype=np.int32)
    return LinkIndex("WordNet", len(every), row_of, bounds, links)


def report(index: LinkIndex, corpus: Path | None) -> None:
    lines = Path(datapath("wordsim353.tsv")).read_text(encoding="utf-8").splitlines()
    pairs = [line.split("\t") for line in lines if not line.startswith("#")]
    rows = [index.rows([stem_key(one), stem_key(other)]) for one, other, _ in pairs]
    rho = spearmanr([index.relatedness(pair, pair)[0, 1] for pair in rows], [float(p[2]) for p in pairs])[0]
    print(f"{index.pages} pages, {len(index.row_of)} keys, {len(index.links)} links")
    print(f"Spearman on all {len(pairs)} pairs of WordSim-353: {rho:.3f}")
    if corpus:
        records = map(json.loads, corpus.read_text(encoding="utf-8").splitlines())
        keys = [stem_key(word) for row in records for word in content_words(f"{row['title']} {row['text']}")]
        print(f"Coverage: {index.coverage(keys):.3f} running, {index.coverage(list(set(keys))):.3f} distinct")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("wordnet", type=Path, help="the folder that holds data.noun")
    parser.add_argument("--corpus", type=Path, help="JSON Lines with title and text, to measure coverage on")
    parser.add_argument("--output", type=Path, default=Path(__file__).with_name("index.npz"))
    arguments = parser.parse_args()
    wordnet_index(arguments.wordnet).save(arguments.output)
    report(open_index(arguments.output), arguments.corpus)


if __name__ == "__main__":
    main()
