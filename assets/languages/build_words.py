"""List each language's common words, and German's genders. See README.md beside this file."""

import argparse
import json
import re
from collections import Counter, defaultdict
from pathlib import Path

from assets.languages.treebanks import TREEBANKS, Sentence, sentences_of
from keyx.engine.languages import LANGUAGES, Language, nominatives
from keyx.engine.languages.language import WORD_LISTS
from keyx.engine.text.tokens import Tag

# So many of the most frequent base forms are common, and their spellings are looked for among so many.
COMMON, SPELLINGS = 1500, 12_000
# A treebank is small and has subjects of its own, so from one a word must stand so often to be common.
TREEBANK_USES = 6
# The share of a noun's uses that must agree on its gender.
AGREED = 0.85
_IN_WORDFREQ = {"hr": "sh", "sr": "sh"}


def frequencies(code: str, treebanks: Path) -> dict[str, float]:
    """The most frequent spellings, from wordfreq or else from the treebanks."""
    import wordfreq

    if (listed := _IN_WORDFREQ.get(code, code)) in wordfreq.available_languages("small"):
        found = Counter(wordfreq.get_frequency_dict(listed, "small")).most_common(SPELLINGS)
        # It folds case, which leaves Greek without its final sigma.
        return {re.sub("σ$", "ς", word): share for word, share in found}
    counts = Counter(word.form for each in _sentences(code, treebanks) for word in each.words)
    return {form: count for form, count in counts.items() if count >= TREEBANK_USES}


def _sentences(code: str, treebanks: Path) -> list[Sentence]:
    others, tests = sentences_of(treebanks, code) if code in TREEBANKS else ([], [])
    return others + tests


def genders(language: Language, sentences: list[Sentence]) -> dict[str, str]:
    """The nouns of each gender, of those that the treebanks have more than once and agree on."""
    seen = defaultdict[str, Counter[str]](Counter)
    for word in (word for each in sentences for word in each.words if word.tag == Tag.NOUN):
        seen[language.lower(word.lemma)][word.features.get("Gender", "")] += 1
    return {
        name: " ".join(sorted(noun for noun, n in seen.items() if n[gender] >= max(2, AGREED * n.total())))
        for gender, name in {"Fem": "feminine", "Masc": "masculine", "Neut": "neuter"}.items()
    }


def common_words(language: Language, counts: dict[str, float]) -> str:
    """The spellings of the most frequent base forms, without the stop words."""
    spellings, totals = defaultdict(set), defaultdict[str, float](float)
    for word, count in counts.items():
        if word[0].isalpha() and " " not in word:
            base = language.base_form(lower := language.lower(word))
            spellings[base].add(lower)
            totals[base] += count
    commonest = sorted(totals, key=lambda base: (-totals[base], base))[:COMMON]
    return " ".join(sorted({each for base in commonest for each in spellings[base]} - language.stop_words))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("treebanks", type=Path, help="a folder with one folder for each treebank")
    plain = [code for code, language in LANGUAGES.items() if language.grammar == "plain"]
    parser.add_argument("--languages", nargs="+", default=plain)
    arguments = parser.parse_args()
    for code in arguments.languages:
        language = LANGUAGES[code]
        lists = {"common": common_words(language, frequencies(code, arguments.treebanks))}
        if language.nominative is nominatives.german:
            lists |= genders(language, _sentences(code, arguments.treebanks))
        text = json.dumps(lists, ensure_ascii=False, indent=0)
        (WORD_LISTS / f"{code}.json").write_text(text + "\n", encoding="utf-8", newline="\n")


if __name__ == "__main__":
    main()
