"""Train keyx's part-of-speech tagger on what labelling.py wrote. See README.md beside this file."""

import argparse
import json
import random
import re
from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import nn

from assets.tagger.word_classes import readings, word_class
from keyx.engine.text import tagger
from keyx.engine.text.splitting import split
from keyx.engine.text.tokens import PARTS_OF_SPEECH, Tag

# A word, its universal tag and its Penn tag.
Sentence = list[tuple[str, str, str]]

NOUNS, MODIFIERS = ("NOUN", "PROPN"), ("ADJ", "MODIFIER")
WIDTH, WORD_WIDTH = 64, 24
EPOCHS, BATCH_TOKENS, LEARNING_RATE = 10, 2500, 0.006
FEWEST_USES = 3


def compound_tag(word: str, parts: Sequence[str], following: str) -> str:
    """One tag for a word that the teacher sees in parts, such as "low-cost" or "5G"."""
    last = parts[-1]
    if not any(map(str.isalpha, word)):
        return "NUM" if "NUM" in parts else last
    if last in NOUNS:
        return "ADJ" if last == "NOUN" and following in MODIFIERS else last
    if last in ("NUM", "PUNCT", "SYM", "X"):
        return next((part for part in parts if part in (*NOUNS, "ADJ")), parts[0])
    if following in (*NOUNS, *MODIFIERS) or (last == "VERB" and word.endswith(("ed", "en", "wn"))):
        return "ADJ"
    return "NOUN" if last == "ADP" or word.endswith("ing") else last


def aligned(text: str, labels: list[tuple[int, str, str]]) -> Sentence:
    """keyx's tokens, with the tags that the teacher gave to its own tokens of the same text."""
    words, starts = split(text)
    offsets, following, sentence = [label[0] for label in labels], "PUNCT", []
    for word, start in zip(words[::-1], starts[::-1].tolist(), strict=True):
        parts = labels[bisect_right(offsets, start) - 1 : bisect_left(offsets, start + len(word))]
        tags = [tag if tag in Tag.__members__ else "X" for _, tag, _ in parts]
        following = tags[0] if len(tags) == 1 else compound_tag(word, tags, following)
        if not any(map(str.isalnum, word)) and following in (*NOUNS, *MODIFIERS) and word != "%":
            following = "PUNCT"
        sentence.append((word, following, parts[0][2] if len(parts) == 1 else ""))
    return sentence[::-1]


def title_cased(sentence: Sentence) -> Sentence:
    """The teacher takes most capitalised words for names, so the case changes after it has tagged."""
    minor = ("ADP", "DET", "CCONJ", "PART") if random.random() < 0.8 else ()
    return [
        (word if tag in minor else re.sub(r"(?:^|-)[a-z]", lambda first: first[0].upper(), word), tag, penn)
        for word, tag, penn in sentence
    ]


def terse(sentence: Sentence, stand_ins: dict[str, list[str]]) -> Sentence:
    """Without articles, and with other verbs and nouns, so that only its structure tells them apart."""
    kept = [token for token in sentence if token[0].lower() not in ("the", "a", "an", "its", "their")]
    changed: Sentence = []
    for word, tag, penn in kept or sentence:
        if (tag == "VERB" and penn in ("VBZ", "VBP") and random.random() < 0.7) or (
            tag == "NOUN" and penn in ("NN", "NNS") and random.random() < 0.15
        ):
            word = random.choice(stand_ins[penn])
        changed.append((word if changed else word[0].upper() + word[1:], tag, penn))
    return changed


def clauses(pieces: dict[str, list[Sentence]], stand_ins: dict[str, list[str]]) -> Sentence:
    """One or two bare clauses, as headlines have them, from pieces of the training text."""

    def maybe(chance: float, *tokens: tuple[str, str, str]) -> Sentence:
        return list(tokens) if random.random() < chance else []

    def noun_phrase(number: str) -> Sentence:
        *modifiers, head = random.choice(pieces[number])
        head = (random.choice(stand_ins[number]), "NOUN", number) if random.random() < 0.3 else head
        return [*maybe(0.3, ("the", "DET", "DT")), *modifiers, head]

    sentence: Sentence = []
    for later in range(random.choice((1, 1, 2))):
        if later:
            sentence += [*maybe(0.5, (",", "PUNCT", ",")), ("and", "CCONJ", "CC")]
        if not later or random.random() < 0.6:
            number = random.choice(("NN", "NNS", "NNS"))
            gerund = maybe(0.06, (random.choice(stand_ins["VBG"]), "VERB", "VBG"))
            also = maybe(0.15, *noun_phrase("NN"), ("and", "CCONJ", "CC"))
            sentence += [*gerund, *also, *noun_phrase(number)]
            verb = "VBZ" if gerund or (number == "NN" and not also) else "VBP"
        sentence += [(random.choice(stand_ins[verb]), "VERB", verb)]
        sentence += noun_phrase(random.choice(("NN", "NNS")))
    word, tag, penn = sentence[0]
    ending = random.choice(pieces["ending"]) if random.random() < 0.4 else [(".", "PUNCT", ".")]
    return [(word[0].upper() + word[1:], tag, penn), *sentence[1:], *ending]


def pieces_of(sentences: list[Sentence]) -> dict[str, list[Sentence]]:
    """Runs of up to three adjectives and nouns by their number, and endings from a preposition on."""
    found = defaultdict(list)
    for sentence in sentences:
        kinds = {"ADJ": "a", "MODIFIER": "a", "NOUN": "n", "ADP": "p", "SCONJ": "p"}
        letters = "".join(kinds.get(tag, "-") for _, tag, _ in sentence)
        for run in re.finditer("(?<=[-p])(?:a?nn?|nnn)(?=[-p])", letters):
            if all(word.islower() for word, _, _ in sentence[run.start() : run.end()]):
                found[sentence[run.end() - 1][2]].append(sentence[run.start() : run.end()])
        if ending := re.search("p.{2,6}$", letters):
            found["ending"].append(sentence[ending.start() :])
    return found


def recased(sentence: Sentence, share: float) -> Sentence:
    """For this share of the sentences, the sentence in Title Case, in capitals or in lower case."""
    draw = random.random() / share
    if draw >= 1:
        return sentence
    case = str.upper if draw < 0.8 else str.lower
    return title_cased(sentence) if draw < 0.55 else [(case(word), *tags) for word, *tags in sentence]  # type: ignore[misc]


def stand_ins_from(wordnet: dict[str, Counter[str]]) -> dict[str, list[str]]:
    """For each Penn tag, the words to draw from, each as often as it should be drawn."""
    stand_ins: dict[str, list[str]] = defaultdict(list)
    for word, weights in wordnet.items():
        for penn, weight in weights.items():
            if weight > 1 and weight > 0.08 * weights.total() and len(word) > 2:
                # Common words that can be both verbs and nouns are the hard ones.
                hard = {tag[:2] for tag in weights} >= {"NN", "VB"}
                stand_ins["VBP" if penn == "VB" else penn] += [word] * (1 + 2 * hard) * (1 + 3 * (weight > 5))
    return stand_ins


def epochs(prose: list[Sentence], titles: list[Sentence], wordnet: dict[str, Counter[str]]) -> Iterator[list]:
    """The training text, varied anew each time."""
    stand_ins, pieces = stand_ins_from(wordnet), pieces_of(prose)
    for _ in range(EPOCHS):
        varied = [terse(each, stand_ins) if random.random() < 0.2 else each for each in prose]
        sentences = [recased(each, 0.08) for each in varied] + titles + [recased(each, 1) for each in titles]
        sentences += [recased(clauses(pieces, stand_ins), 0.25) for _ in range(len(prose) // 5)]
        random.shuffle(sentences)
        yield sentences


class Network(nn.Module):
    """What keyx.engine.text.tagger computes, with weights that are not yet rounded."""

    def __init__(self, words: int, classes: int) -> None:
        super().__init__()
        self.word, self.projection = nn.Embedding(words, WORD_WIDTH), nn.Linear(WORD_WIDTH, WIDTH, bias=False)
        self.traits = nn.ModuleList(nn.Embedding(rows, WIDTH) for rows in (classes, *tagger.TRAIT_ROWS))
        self.layers = nn.ModuleList(nn.Linear(3 * WIDTH, WIDTH) for _ in tagger.REACHES)
        self.output = nn.Linear(WIDTH, len(PARTS_OF_SPEECH))
        for table in (self.word, *self.traits):
            nn.init.normal_(table.weight, std=0.05)

    def forward(self, inputs: torch.Tensor, opens: np.ndarray) -> torch.Tensor:
        word, *others = inputs.T
        # A forgotten word has to be told by its class, its ending and its neighbours, like a new one.
        vectors = self.projection(self.word(word * (torch.rand(len(word)) > 0.12)))
        vectors = vectors + sum(table(rows) for table, rows in zip(self.traits, others, strict=True))
        vectors = nn.functional.dropout(vectors, 0.1)
        # Empty rows keep the sentences out of each other's reach.
        at = torch.from_numpy(np.arange(len(opens)) + max(tagger.REACHES) * np.cumsum(opens))
        limit = tagger.LIMIT / tagger.STEPS
        state = torch.zeros(int(at[-1]) + max(tagger.REACHES) + 1, WIDTH).index_copy(0, at, vectors)
        filled = torch.zeros(len(state), 1).index_fill(0, at, 1)
        for layer, reach in zip(self.layers, tagger.REACHES, strict=True):
            seen = torch.cat([state.roll(reach, 0), state, state.roll(-reach, 0)], 1)
            state = (state + layer(seen).relu()).clamp(max=limit) * filled
        return self.output(state[at])

    def load(self, tables: dict[str, np.ndarray]) -> None:
        """Take the weights that `rounded` gave."""

        def fill(weights: torch.Tensor, values: np.ndarray) -> None:
            weights.data.copy_(torch.from_numpy(values.astype(np.float32)))

        # Only the product of these two steps is stored.
        step = np.sqrt(tables["word_scale"] / tagger.STEPS)
        fill(self.word.weight, tables["word"] * step)
        fill(self.projection.weight, tables["projection"].T * step)
        fill(self.output.weight, tables["output"].T * (tables["output_scale"] * tagger.STEPS))
        fill(self.output.bias, tables["output_bias"] * tables["output_scale"])
        for n, table in enumerate(self.traits):
            fill(table.weight, tables[f"trait{n}"] / tagger.STEPS)
        for n, layer in enumerate(self.layers):
            fill(layer.weight, tables[f"layer{n}"].reshape(-1, WIDTH).T * tables[f"scale{n}"])
            fill(layer.bias, tables[f"bias{n}"] / tagger.STEPS)

    def rounded(self) -> dict[str, np.ndarray]:
        def whole(weights: torch.Tensor) -> tuple[np.ndarray, np.float32]:
            step = np.float32(weights.abs().max().item() / 127)
            return np.rint(weights.detach().numpy() / step).astype(np.int8), step

        def in_steps(weights: torch.Tensor) -> np.ndarray:
            return np.rint(tagger.STEPS * weights.detach().numpy()).astype(np.int16)

        (word, one), (projection, other) = whole(self.word.weight), whole(self.projection.weight.T)
        output, step = whole(self.output.weight.T)
        tables: dict[str, Any] = {
            "word": word,
            "projection": projection,
            "word_scale": one * other * tagger.STEPS,
        }
        tables |= {"output": output, "output_bias": in_steps(self.output.bias / float(step))}
        tables["output_scale"] = step / tagger.STEPS
        tables |= {f"trait{n}": in_steps(table.weight) for n, table in enumerate(self.traits)}
        for n, layer in enumerate(self.layers):
            weights, tables[f"scale{n}"] = whole(layer.weight.T)
            tables |= {f"layer{n}": weights.reshape(3, WIDTH, WIDTH), f"bias{n}": in_steps(layer.bias)}
        return tables


def lookup_tables(sentences: list[Sentence], wordnet: dict[str, Counter[str]]) -> dict[str, np.ndarray]:
    """Hashes of the common words and of WordNet's, and the classes of the latter. No word itself is kept."""
    uses = Counter(tagger.traits(word)[0] for sentence in sentences for word, _, _ in sentence)
    classes = {tagger.traits(word)[0]: word_class(weights) for word, weights in wordnet.items()}
    number = {name: n for n, (name, _) in enumerate(Counter(classes.values()).most_common(255), 1)}
    return {
        "words": np.array(sorted(word for word, count in uses.items() if count >= FEWEST_USES), np.uint32),
        "classified": np.array(sorted(classes), np.uint32),
        "classes": np.array([0, *(number.get(classes[word], 0) for word in sorted(classes))], np.uint8),
    }


def flat(sentences: Sequence[Sentence]) -> tuple[list[str], np.ndarray, np.ndarray, np.ndarray]:
    """The distinct spellings, and each token's spelling, whether it opens a sentence, and its tag."""
    number: dict[str, int] = {}
    rows = [
        (number.setdefault(w, len(number)), not n, Tag[t]) for s in sentences for n, (w, t, _) in enumerate(s)
    ]
    form, opens, tags = np.array(rows).T
    return list(number), form, opens > 0, tags


def train(
    network: Network, tables: dict[str, np.ndarray], passes: Iterator[list[Sentence]], count: int, rate: float
) -> None:
    """Train on `count` passes, at a learning rate that rises to `rate` and falls again."""
    optimiser = torch.optim.AdamW(network.parameters(), rate, weight_decay=0.03, fused=True)
    for epoch, sentences in enumerate(passes):
        forms, form, opens, tags = flat(sentences)
        inputs, starts = torch.from_numpy(tagger.inputs_of(forms, tables)), np.flatnonzero(opens)
        cuts = starts[np.diff(starts // BATCH_TOKENS, prepend=0) > 0]
        for rows in np.split(np.arange(len(form)), cuts):
            done = (epoch + rows[0] / len(form)) / count
            optimiser.param_groups[0]["lr"] = rate * min(1, 0.01 + 50 * done, 1.3 * (1 - done))
            guesses = network(inputs[form[rows]], opens[rows])
            nn.functional.cross_entropy(
                guesses, torch.from_numpy(tags[rows]), label_smoothing=0.02
            ).backward()
            nn.utils.clip_grad_norm_(network.parameters(), 1)
            optimiser.step()
            optimiser.zero_grad()


def agreement(sentences: Sequence[Sentence]) -> str:
    """How often the saved tagger gives the teacher's tag, and the same one of noun, modifier and other."""
    forms, form, opens, wanted = flat(sentences)
    tags = np.array([tagger.predict(forms, form, opens)[0], wanted])
    kinds = np.isin(tags, (Tag.NOUN, Tag.PROPN)) + 2 * np.isin(tags, (Tag.ADJ, Tag.MODIFIER))
    return f"{len(form):,} tokens, tags {np.equal(*tags).mean():.1%}, kinds {np.equal(*kinds).mean():.1%}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ("labels", "wordnet"):
        parser.add_argument(f"--{name}", type=Path, required=True)
    arguments = parser.parse_args()
    random.seed(0)
    torch.manual_seed(0)
    found: dict[str, list[Sentence]] = defaultdict(list)
    for row in map(json.loads, arguments.labels.read_text(encoding="utf-8").splitlines()):
        kind = f"test {row['source']}" if row["kind"] == "test" else row["kind"]
        if "title" not in kind or len(re.findall(" [a-z]", row["text"])) > row["text"].count(" ") / 2:
            found[kind].append(aligned(row["text"], row["tokens"]))
    prose, titles, wordnet = found.pop("text"), found.pop("title"), readings(arguments.wordnet)
    print(f"{sum(map(len, prose + titles)):,} tokens to train on", flush=True)
    tables = lookup_tables(prose + titles, wordnet)
    network = Network(len(tables["words"]) + 1, 256)
    train(network, tables, epochs(prose, titles, wordnet), EPOCHS, LEARNING_RATE)
    np.savez_compressed(tagger.WEIGHTS, **tables, **network.rounded())  # type: ignore[arg-type]
    found["test title, in Title Case"] = list(map(title_cased, found["test title"]))
    for name, sentences in found.items():
        print(f"{name}: {agreement(sentences)}")


if __name__ == "__main__":
    main()
