"""Tune the tagger that build.py made on informal text and on terms. See README.md beside this file."""

import argparse
import gzip
import json
import random
import re
import shutil
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import torch

from assets.tagger import build
from assets.tagger.build import NOUNS, Sentence
from assets.tagger.word_classes import readings
from keyx.engine.text import tagger
from keyx.engine.text.tagging import tag
from keyx.engine.text.tokens import Tag

Readings = dict[str, Counter[str]]

# How many training texts of each corpus are tagged, so that the tagger keeps what it knows.
TEXTS = {"authors": 1500, "fields": 3000, "inspec": 1000, "kpcrowd": 290, "duc": 150, "semeval2010": 15}
EPOCHS, LEARNING_RATE = 8, 0.0015
TUNED_SHARE = 0.6  # The weights end this far along the way from the first ones, which keeps more of them.
# The sentences of one epoch, besides the treebank's.
KNOWN, TITLES, WITH_TERMS, CLAUSES = 11_000, 3000, 3000, 7000


def treebank(path: Path) -> list[Sentence]:
    """The sentences of a gzipped CoNLL-U file, in keyx's tokens."""
    sentences = []
    for block in gzip.decompress(path.read_bytes()).decode("utf-8").strip().split("\n\n"):
        text, labels, joined_until, gap = "", [], 0, ""
        for row in (line.split("\t") for line in block.splitlines() if re.match(r"[\d-]+\t", line)):
            number, word, _, universal, penn, _, head, relation, _, notes = row
            if "-" in number or int(number) > joined_until:
                joined_until, gap = int(number.split("-")[-1]), "" if "SpaceAfter=No" in notes else " "
            if "-" not in number:
                before_its_noun = relation in ("amod", "compound") and int(head) > int(number)
                is_modifier = penn in ("VBG", "VBN", "VBD") and before_its_noun
                labels.append((len(text), "MODIFIER" if is_modifier else universal, penn))
                text += word + (gap if int(number) == joined_until else "")
        sentences.append(build.aligned(text.strip(), labels))
    return [[(w, "AUX", "") if _is_run_together(w, p) else (w, t, p) for w, t, p in s] for s in sentences]


def _is_run_together(word: str, penn: str) -> bool:
    """Whether a token is a contraction without its apostrophe. The treebank has two words for it."""
    return not penn and re.fullmatch("(?i)[a-z]+nt|cannot|im|ive|gonna", word) is not None


def hasty(sentence: Sentence) -> Sentence:
    """As typed on a phone: in lower case, without apostrophes and without a full stop."""
    typed: Sentence = []
    for word, universal, penn in sentence:
        if typed and re.fullmatch("(?i)n['’]t|['’](?:m|ve|re)", word):
            typed[-1] = (typed[-1][0] + re.sub("['’]", "", word.lower()), "AUX", "")
        else:
            typed.append((word.lower(), universal, penn))
    return typed[:-1] if len(typed) > 1 and typed[-1][0] == "." else typed


def spoken(sentence: Sentence) -> Sentence:
    """With a filler before one of its words."""
    at, filler = random.randrange(len(sentence)), (random.choice(("um", "uh", "er", "erm")), "INTJ", "UH")
    comma = [(",", "PUNCT", ",")] if random.random() < 0.6 else []
    return [*sentence[:at], *(comma if at else []), filler, *comma, *sentence[at:]]


def self_tagged(texts: list[str], wordnet: Readings) -> list[Sentence]:
    """The sentences of prose as keyx tags them, with the Penn tags that their spelling gives away."""
    tokens, sentences = tag(texts), []
    for rows in np.split(np.arange(len(tokens.form)), np.flatnonzero(tokens.opens)[1:]):
        if tokens.tag[rows].max() <= Tag.MODIFIER:
            words = [tokens.forms[form] for form in tokens.form[rows].tolist()]
            tags = [Tag(number).name for number in tokens.tag[rows].tolist()]
            sentences.append([(w, t, _penn(w, t, wordnet)) for w, t in zip(words, tags, strict=True)])
    return sentences


def _penn(word: str, universal: str, wordnet: Readings) -> str:
    possible = {"NOUN": ("NNS", "NN"), "VERB": ("VBZ",)}.get(universal, ())
    return next((penn for penn in possible if penn in wordnet.get(word.lower(), ())), "")


def noun_terms(phrases: set[str], wordnet: Readings) -> dict[str, list[Sentence]]:
    """The phrases of two or three nouns, by their number. A modifier that can be a verb counts more."""
    found: dict[str, list[Sentence]] = defaultdict(list)
    for words in map(str.split, sorted(phrases)):
        weights = [wordnet.get(word, Counter()) for word in words]
        if not 2 <= len(words) <= 3 or any(word.endswith(("ing", "ed")) for word in words[:-1]):
            continue
        number = "NNS" if weights[-1]["NNS"] else "NN"
        if weights[-1][number] and all(each["NN"] > 2 * (each["JJ"] + each["RB"]) for each in weights[:-1]):
            verbal = [each["VB"] + each["VBZ"] > 0.4 * each.total() for each in weights]
            term = [*((word, "NOUN", "NN") for word in words[:-1]), (words[-1], "NOUN", number)]
            found[number] += [term] * (1 + 3 * any(verbal[:-1]))
    return found


def with_terms(sentence: Sentence, terms: dict[str, list[Sentence]]) -> Sentence:
    """With other terms for its opening noun phrase and for some of its later runs of nouns."""
    kinds = {"DET": "d", "ADJ": "a", "MODIFIER": "a"} | dict.fromkeys(NOUNS, "n")
    letters, changed = "".join(kinds.get(universal, "-") for _, universal, _ in sentence), list(sentence)
    for run in reversed([*re.finditer("^d?a*n+|n+", letters)]):
        number = sentence[run.end() - 1][2]
        if number in ("NN", "NNS") and (run.start() == 0 or random.random() < 0.3):
            changed[run.start() : run.end()] = random.choice(terms[number])
    word, universal, penn = changed[0]
    return [(word[0].upper() + word[1:], universal, penn), *changed[1:]]


def intransitive(clause: Sentence, pieces: dict[str, list[Sentence]]) -> Sentence:
    """With another ending for all that follows its verb, so that a verb needs no object to be one."""
    verb = next(at for at, (_, _, penn) in enumerate(clause) if penn in ("VBZ", "VBP"))
    return [*clause[: verb + 1], *random.choice(pieces["ending"])]


def epochs(
    prose: list[Sentence],
    titles: list[Sentence],
    informal: list[Sentence],
    terms: dict[str, list[Sentence]],
    wordnet: Readings,
) -> Iterator[list[Sentence]]:
    """The training text, drawn and varied anew each time."""
    stand_ins, pieces = build.stand_ins_from(wordnet), build.pieces_of(prose)
    for number in ("NN", "NNS"):
        pieces[number] += random.choices(terms[number], k=len(pieces[number]) // 2)
    for _ in range(EPOCHS):
        known = random.sample(prose, KNOWN)
        known = [build.terse(each, stand_ins) if random.random() < 0.15 else each for each in known]
        known += [with_terms(each, terms) for each in random.sample(prose, WITH_TERMS)]
        clauses = [build.clauses(pieces, stand_ins) for _ in range(CLAUSES)]
        clauses = [intransitive(each, pieces) if random.random() < 0.2 else each for each in clauses]
        talk = informal + [with_terms(each, terms) for each in informal]
        sentences = [build.recased(each, 0.08) for each in known]
        sentences += [build.recased(each, 0.5) for each in random.sample(titles, TITLES)]
        sentences += [build.recased(each, 0.2) for each in clauses]
        sentences += [spoken(each) if random.random() < 0.1 else each for each in talk]
        sentences += map(hasty, random.sample(talk, len(informal)))
        random.shuffle(sentences)
        yield sentences


def with_words(tables: dict[str, np.ndarray], sentences: list[Sentence]) -> dict[str, np.ndarray]:
    """With a row for each further word that these sentences repeat, at first that of an unknown word."""
    uses = Counter(tagger.traits(word)[0] for sentence in sentences for word, _, _ in sentence)
    common = np.array([word for word, count in uses.items() if count >= build.FEWEST_USES], np.uint32)
    words = np.union1d(tables["words"], common)
    rows = np.where(np.isin(words, tables["words"]), 1 + np.searchsorted(tables["words"], words), 0)
    return tables | {"words": words, "word": tables["word"][np.append(0, rows)]}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ("start", "data", "treebank", "wordnet"):
        parser.add_argument(f"--{name}", type=Path, required=True)
    parser.add_argument("--measure", type=Path, nargs="*", default=[], help="treebanks to measure on")
    arguments = parser.parse_args()
    random.seed(0)
    torch.manual_seed(0)
    shutil.copyfile(arguments.start, tagger.WEIGHTS)
    wordnet, rows = readings(arguments.wordnet), []
    for name, count in TEXTS.items():
        lines = (arguments.data / f"{name}.jsonl").read_text(encoding="utf-8").splitlines()
        training = [row for row in map(json.loads, lines) if row["split"] == "train"]
        rows += random.sample(training, min(count, len(training)))
    prose = self_tagged([row["text"] for row in rows], wordnet)
    titles = [row.get("title", "") for row in rows]
    titles = self_tagged([t for t in titles if len(re.findall(" [a-z]", t)) > t.count(" ") / 2], wordnet)
    compounds = re.findall(r"^[a-z_]+", (arguments.wordnet / "index.noun").read_text(encoding="utf-8"), re.M)
    phrases = {phrase.lower() for row in rows for phrase in row["keyphrases"]}
    terms = noun_terms(phrases | {compound.replace("_", " ") for compound in compounds}, wordnet)
    informal = treebank(arguments.treebank)
    measured = {path.name: treebank(path) for path in arguments.measure}
    before = {name: build.agreement(sentences) for name, sentences in measured.items()}

    with np.load(arguments.start, allow_pickle=False) as stored:
        tables = with_words(dict(stored), informal + [spoken(hasty(each)) for each in informal])
    network = build.Network(len(tables["words"]) + 1, 256)
    network.load(tables)
    first = [weights.detach().clone() for weights in network.parameters()]
    build.train(network, tables, epochs(prose, titles, informal, terms, wordnet), EPOCHS, LEARNING_RATE)
    for weights, start in zip(network.parameters(), first, strict=True):
        weights.data.lerp_(start, 1 - TUNED_SHARE)
    np.savez_compressed(tagger.WEIGHTS, **(tables | network.rounded()))  # type: ignore[arg-type]
    tagger._tables.cache_clear()
    for name, sentences in measured.items():
        print(f"{name}: {before[name]} before; {build.agreement(sentences)} after")


if __name__ == "__main__":
    main()
