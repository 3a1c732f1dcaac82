"""Universal Dependencies treebanks, as texts whose words have known places and parts of speech."""

import gzip
import re
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from keyx.engine.text.tokens import Tag

# The treebanks that each language learns from. The first is its own; a later one may be a close relative's.
TREEBANKS = {
    "ar": "Arabic-PUD",
    "cs": "Czech-CAC",
    "da": "Danish-DDT",
    "de": "German-GSD",
    "el": "Greek-GDT",
    "es": "Spanish-GSD",
    "et": "Estonian-EDT",
    "eu": "Basque-BDT",
    "fa": "Persian-Seraji",
    "fi": "Finnish-TDT Finnish-FTB",
    "fr": "French-GSD French-Sequoia",
    "ga": "Irish-IDT",
    "hi": "Hindi-PUD",
    "hr": "Croatian-SET Serbian-SET",
    "hu": "Hungarian-Szeged",
    "hy": "Armenian-ArmTDP",
    "id": "Indonesian-GSD Indonesian-CSUI",
    "it": "Italian-ISDT Italian-VIT",
    "lt": "Lithuanian-ALKSNIS",
    "nb": "Norwegian-Bokmaal",
    "nl": "Dutch-LassySmall",
    "pl": "Polish-PDB",
    "pt": "Portuguese-Bosque Portuguese-Porttinari",
    "ro": "Romanian-RRT",
    "ru": "Russian-GSD Russian-Taiga",
    "sl": "Slovenian-SSJ",
    "sr": "Serbian-SET Croatian-SET",
    "sv": "Swedish-Talbanken",
    "ta": "Tamil-TTB",
    "tr": "Turkish-BOUN Turkish-Kenet",
    "uk": "Ukrainian-IU",
}
# Where one token covers several of a treebank's words, it gets the first of these tags that any has.
_PRECEDENCE = (Tag.NOUN, Tag.PROPN, Tag.VERB, Tag.ADJ, Tag.MODIFIER)
# Kenet tags infinitives, participles and converbs by their use, where other Turkish treebanks have verbs.
_KENET_VERB_ENDING = re.compile(
    "m[ae]k(?:t[ae]n?)?$|m[ae](?:s[ıi]|y[aeıi])|[dt][ıiuü](?:ğ|kl|kt)|[ae]c[ae][kğ]|(?<![dtn])[ae]n$|[ae]r[ae]k$"
    "|[ıiuü]p$|m[ıiuü]ş|ken$"
)


@dataclass(frozen=True)
class Word:
    form: str
    lemma: str
    tag: Tag
    features: dict[str, str]
    head: int  # its place in the sentence, or -1
    relation: str
    start: int  # in the sentence's text. The parts of a contraction all have its offsets.
    end: int


@dataclass(frozen=True)
class Sentence:
    text: str
    words: list[Word]

    @cached_property
    def _ends(self) -> list[int]:
        return [word.end for word in self.words]

    def words_at(self, start: int, end: int) -> list[Word]:
        """The words that overlap these characters."""
        first = last = bisect_right(self._ends, start)
        while last < len(self.words) and self.words[last].start < end:
            last += 1
        return self.words[first:last]

    def tag_at(self, start: int, end: int) -> Tag:
        tags = [word.tag for word in self.words_at(start, end)]
        return next((tag for tag in _PRECEDENCE if tag in tags), tags[0])


def sentences_of(folder: Path, code: str) -> tuple[list[Sentence], list[Sentence]]:
    """A language's sentences outside the test files, and those in them.

    A treebank that is one test file is cut in half.
    """
    others: list[Sentence] = []
    tests: list[Sentence] = []
    for name in TREEBANKS[code].split():
        files = sorted((folder / name).glob("*.conllu.gz"))
        for path in files:
            found = list(read_treebank(path))
            cut = len(found) // 2 if len(files) == 1 else 0 if "-test." in path.name else len(found)
            others += found[:cut]
            tests += found[cut:]
    return others, tests


def read_treebank(path: Path) -> Iterator[Sentence]:
    with gzip.open(path, "rt", encoding="utf-8") as file:
        blocks = file.read().strip().split("\n\n")
    for block in blocks:
        rows = [line.split("\t") for line in block.split("\n") if not line.startswith("#")]
        for row in rows if "kenet" in path.name else ():
            if row[3] in ("NOUN", "ADJ", "ADV") and _KENET_VERB_ENDING.search(row[1][len(row[2]) :]):
                row[3] = "VERB"
        yield _sentence([row for row in rows if "." not in row[0]])


def _sentence(rows: list[list[str]]) -> Sentence:
    text, words, start, end, covered = "", [], 0, 0, 0
    governing = {row[6] for row in rows if row[7] not in ("advmod", "punct")}
    for number, form, lemma, name, _, listed, head, relation, _, notes in rows:
        last = int(number.rpartition("-")[2])
        if last > covered:
            start, end, covered = len(text), len(text) + len(form), last
            text += form if "SpaceAfter=No" in notes else f"{form} "
        if "-" in number:
            continue
        features = dict(each.split("=") for each in listed.split("|") if "=" in each)
        tag = Tag[name]
        # A participle that stands by itself beside its noun is a modifier.
        is_attribute = relation.startswith(("amod", "acl")) and abs(int(head) - last) <= 2
        is_finite = features.get("VerbForm", "Fin" if "Mood" in features else "") in ("Fin", "Inf")
        if tag == Tag.VERB and is_attribute and not is_finite and number not in governing:
            tag = Tag.MODIFIER
        words.append(Word(form, lemma, tag, features, int(head) - 1, relation, start, end))
    return Sentence(text.rstrip(), words)
