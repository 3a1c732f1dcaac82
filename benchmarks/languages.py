"""How well each language is tagged, and how many of its top-ten phrases are no noun phrases.

It reads the treebanks' test files, so it needs taggers that were built without them:

    python -m assets.languages.build TREEBANKS --without-test --output FOLDER
    python -m benchmarks.languages TREEBANKS FOLDER
"""

import argparse
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate
from pathlib import Path

import numpy as np

from assets.languages.treebanks import TREEBANKS, Sentence, Word, read_treebank, sentences_of
from keyx.engine import pipeline
from keyx.engine.documents import Document
from keyx.engine.languages import LANGUAGES
from keyx.engine.pipeline.corpus import Corpus
from keyx.engine.settings import FitSettings, Settings
from keyx.engine.text import linear_tagger
from keyx.engine.text.tokens import NOUNS, Tag

WORDS_A_TEXT, MOST_TEXTS = 300, 40
METHODS = ("sr", "learned")


@dataclass(frozen=True)
class Text:
    sentences: list[Sentence]

    @cached_property
    def _starts(self) -> list[int]:
        return list(accumulate((len(each.text) + 1 for each in self.sentences), initial=0))

    @property
    def content(self) -> str:
        """A headline has no full stop, so it ends a paragraph."""
        return "".join(each.text + (" " if each.text[-1] in ".!?" else "\u2029") for each in self.sentences)

    def place(self, start: int, end: int) -> tuple[Sentence, int, int]:
        """The sentence in which these characters start, and their offsets in it."""
        number = bisect_right(self._starts, start) - 1
        return self.sentences[number], start - self._starts[number], end - self._starts[number]


def texts_of(sentences: list[Sentence]) -> Iterator[Text]:
    gathered: list[Sentence] = []
    for sentence in sentences:
        gathered.append(sentence)
        if sum(len(each.words) for each in gathered) >= WORDS_A_TEXT:
            yield Text(gathered)
            gathered = []


def is_wrong(words: list[Word]) -> bool:
    """Whether a phrase holds a finite verb or an infinitive, or has no noun."""
    forms = (word.features.get("VerbForm", "Fin") for word in words if word.tag in (Tag.VERB, Tag.AUX))
    return not {"Fin", "Inf"}.isdisjoint(forms) or not any(word.tag in NOUNS for word in words)


def wrong_share(corpus: Corpus, texts: list[Text], method: str) -> float:
    """Of the top tens, each phrase where it first stands."""
    places = (
        text.place(*phrase.spans[0])
        for text, phrases in zip(texts, corpus.keyphrases(Settings(method), 10), strict=True)
        for phrase in phrases
    )
    return float(np.mean([is_wrong(sentence.words_at(start, end)) for sentence, start, end in places]))


def tag_scores(corpus: Corpus, texts: list[Text]) -> tuple[float, float]:
    """The share of tokens with the right tag, and that of the nouns and names which are tagged as either."""
    tokens = corpus.tokens
    spans = zip(tokens.document.tolist(), tokens.start.tolist(), tokens.end.tolist(), strict=True)
    gold = np.array([Sentence.tag_at(*texts[number].place(start, end)) for number, start, end in spans])
    prose = tokens.tag <= Tag.MODIFIER
    return (tokens.tag == gold)[prose].mean(), np.isin(tokens.tag, NOUNS)[prose & np.isin(gold, NOUNS)].mean()


def row(code: str, sentences: list[Sentence]) -> str:
    every = list(texts_of(sentences))
    texts = [every[at] for at in np.unique(np.linspace(0, len(every) - 1, MOST_TEXTS).astype(int))]
    documents = [Document(str(number), text.content) for number, text in enumerate(texts)]
    corpus = pipeline.fit(documents, FitSettings(language=code))
    shares = (*tag_scores(corpus, texts), *(wrong_share(corpus, texts, method) for method in METHODS))
    cells = (f"{LANGUAGES[code].name} `{code}`", str(len(texts)), *(f"{share:.1%}" for share in shares))
    return f"| {' | '.join(cells)} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("treebanks", type=Path)
    parser.add_argument("taggers", type=Path)
    parser.add_argument("--languages", nargs="+", default=[code for code in LANGUAGES if code in TREEBANKS])
    parser.add_argument("--file", type=Path, help="another treebank's file, to read in place of the tests")
    arguments = parser.parse_args()
    linear_tagger.FOLDER = arguments.taggers
    print(f"| Language | Texts | Tags right | Nouns found | {' | '.join(METHODS)} |")
    for code in arguments.languages:
        if arguments.file:
            sentences = list(read_treebank(arguments.file))
        else:
            sentences = sentences_of(arguments.treebanks, code)[1]
        print(row(code, sentences), flush=True)


if __name__ == "__main__":
    main()
