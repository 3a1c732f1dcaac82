"""List WordNet's terms that the grammar would cut, its kinds of noun and its synonyms. See README.md."""

import argparse
import gzip
import re
from collections import defaultdict
from pathlib import Path

import numpy as np

from keyx.analyses.concepts.synonyms import WORDNET_SYNONYMS
from keyx.engine.languages.english import FUNCTION_WORDS
from keyx.engine.rankers.learned.evidence import NOUN_KINDS
from keyx.engine.rankers.learned.usage import short
from keyx.engine.text import english
from keyx.engine.words.span_keys import key_of
from keyx.engine.words.stems import stem_key
from keyx.engine.words.terms import LISTED_TERMS


def needs_listing(words: list[str], nouns: set[str], adjectives: set[str]) -> bool:
    """Whether the grammar alone would cut it: "degree of freedom", "first aid", "Hodgkin's disease"."""
    first, last = words[0], words[-1]
    if not 2 <= len(words) <= 5 or {first, last} & (FUNCTION_WORDS - {"a"}) or first == "a":
        return False
    return (
        bool(set(words[1:-1]) & {*english.PREPOSITIONS, "and"})
        or first in english.ASIDE_MODIFIERS
        or first.endswith("'s")
        or (first.endswith("ly") and first not in nouns | adjectives)
        or any(len(word) == 1 or word.isdigit() for word in words)
        or (len(words) > 2 and first not in adjectives and words[1] in adjectives)
    )


def write_kinds(folder: Path) -> None:
    """For each noun's stems, the lexicographer's file of its first sense, and its number of senses."""
    data, index = ((folder / f"{name}.noun").read_text(encoding="utf-8") for name in ("data", "index"))
    kind = {offset: int(file) - 2 for offset, file in re.findall(r"^(\d{8}) (\d\d)", data, re.M)}
    entries = re.findall(r"^(\w\S*) n (\d+) .*? (\d{8})", index, re.M)
    # Of nouns with the same stems, the one with the most senses counts.
    found = {
        key_of(stem_key(n)): (kind[first], int(senses))
        for n, senses, first in sorted(entries, key=lambda e: int(e[1]))
    }
    hashes, rows = np.unique(short(np.array(list(found), np.uint64)), return_index=True)
    kinds, senses = np.array(list(found.values()), np.uint8)[rows].T
    np.savez_compressed(NOUN_KINDS, hashes=hashes, kinds=kinds, senses=senses)


def write_synonyms(folder: Path) -> None:
    """A line for each set of nouns that have the same first sense, and at most two senses."""
    index, nouns = (folder / "index.noun").read_text(encoding="utf-8"), defaultdict(list)
    for noun, senses, first in re.findall(r"^(\w\S*) n (\d+) .*? (\d{8})", index, re.M):
        if int(senses) <= 2 and len(noun) > 3:
            nouns[first].append(noun.replace("_", " "))
    lines = sorted(",".join(group) for group in nouns.values() if len(group) > 1)
    WORDNET_SYNONYMS.write_bytes(gzip.compress("\n".join(lines).encode(), mtime=0))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("wordnet", type=Path)
    folder = parser.parse_args().wordnet
    nouns, adjectives = (
        set(re.findall(r"^(\w\S*) ", (folder / f"index.{part}").read_text(encoding="utf-8"), re.M))
        for part in ("noun", "adj")
    )
    terms = {stem_key(term) for term in nouns if needs_listing(term.split("_"), nouns, adjectives)}
    LISTED_TERMS.write_text("\n".join(sorted(terms)) + "\n", encoding="utf-8", newline="\n")
    write_kinds(folder)
    write_synonyms(folder)


if __name__ == "__main__":
    main()
