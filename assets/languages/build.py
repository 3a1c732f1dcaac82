"""Train each language's tagger on its treebanks. See README.md beside this file."""

import argparse
import random
import tempfile
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path

import numpy as np

from assets.languages.treebanks import TREEBANKS, Sentence, sentences_of
from keyx.engine.languages import LANGUAGES, Language
from keyx.engine.text.linear_tagger import FOLDER, STEPS, LinearTagger, Spelling, features_of, shared_letters
from keyx.engine.text.plain_splitting import split_plainly
from keyx.engine.text.tokens import PARTS_OF_SPEECH, Tag, numbered

Tagged = tuple[list[str], list[Tag]]

# simplemma has none for the first four, and those for the others take seconds and much memory to load.
WITHOUT_DICTIONARY = ("ar", "eu", "sr", "ta", "fi", "pl", "tr")
TRAINING = {"c1": 0.05, "c2": 0.05, "max_iterations": 50, "feature.possible_transitions": True}
INFLECTIONS_A_TAG = 6
# The share of sentences that are shown again as a headline: in capitals, in Title Case or in small letters.
HEADLINES = 0.08
# A title starts with a bare noun, so this share of the sentences that have one are shown without its article.
WITHOUT_ARTICLE = 0.25
# A feature goes if none of its weights reaches so many steps.
FAINTEST = 2


def trained(code: str, sentences: list[Sentence]) -> LinearTagger:
    import pycrfsuite

    spelling = spelling_of(code, sentences)
    examples = list(with_headlines([tagged(each, spelling.language) for each in sentences]))
    form, forms = numbered([word for words, _ in examples for word in words])
    bounds = np.cumsum([0, *(len(words) for words, _ in examples)])
    opens = np.isin(np.arange(len(form)), bounds)
    keys = np.hstack([table[row] for table, row in features_of(spelling, list(forms), form, opens)])

    trainer = pycrfsuite.Trainer("lbfgs", TRAINING, verbose=False)
    for (start, stop), (_, tags) in zip(pairwise(bounds), examples, strict=True):
        trainer.append([list(map(str, row)) for row in keys[start:stop].tolist()], [t.name for t in tags])
    with tempfile.TemporaryDirectory() as folder:
        trainer.train(path := f"{folder}/model")
        model = pycrfsuite.Tagger()
        model.open(path)
        found = model.info()
    return rounded(spelling, found.state_features, found.transitions)


def rounded(
    spelling: Spelling, states: dict[tuple[str, str], float], steps: dict[tuple[str, str], float]
) -> LinearTagger:
    """The tagger with CRFsuite's weights as small whole numbers."""
    keys, row = np.unique(np.array([int(key) for key, _ in states], np.uint32), return_inverse=True)
    weights = np.zeros((len(keys), len(PARTS_OF_SPEECH)))
    weights[row, [Tag[name] for _, name in states]] = list(states.values())
    weights = np.rint(weights * STEPS).clip(-127, 127).astype(np.int8)
    transitions = np.zeros((len(PARTS_OF_SPEECH), len(PARTS_OF_SPEECH)))
    for (one, following), weight in steps.items():
        transitions[Tag[one], Tag[following]] = weight
    kept = np.abs(weights).max(axis=1) >= FAINTEST
    return LinearTagger(spelling, keys[kept], weights[kept], np.rint(transitions * STEPS).astype(np.int16))


def spelling_of(code: str, sentences: list[Sentence]) -> Spelling:
    """With the inflections that most nouns, verbs and adjectives of the treebanks have."""
    if code in WITHOUT_DICTIONARY:
        return Spelling(LANGUAGES[code], False, ())
    plain = Spelling(LANGUAGES[code], True, ())
    inflections: list[tuple[str, str]] = []
    for tag in (Tag.NOUN, Tag.VERB, Tag.ADJ):
        counts = Counter[tuple[str, str]]()
        for form in sorted({w.form.lower() for each in sentences for w in each.words if w.tag == tag}):
            lemma = plain.lemma(form).lower()
            shared = shared_letters(form, lemma)
            if shared > 2 and form != lemma:
                counts[lemma[shared:], form[shared:]] += 1
        inflections += [each for each, _ in counts.most_common(INFLECTIONS_A_TAG)]
    return Spelling(plain.language, True, tuple(dict.fromkeys(inflections)))


def tagged(sentence: Sentence, language: Language) -> Tagged:
    """The sentence in keyx's own tokens."""
    words, starts = split_plainly(sentence.text, language)
    return words, [sentence.tag_at(at, at + len(word)) for word, at in zip(words, starts, strict=True)]


def with_headlines(sentences: list[Tagged]) -> Iterator[Tagged]:
    chance = random.Random(0)
    for words, tags in sentences:
        yield words, tags
        if len(words) > 2 and chance.random() < HEADLINES:
            recased = chance.choice((str.upper, str.capitalize, str.lower))
            yield list(map(recased, words[:-1])), tags[:-1]
        if tags[:2] == [Tag.DET, Tag.NOUN] and chance.random() < WITHOUT_ARTICLE:
            yield [words[1].capitalize(), *words[2:]], tags[1:]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("treebanks", type=Path, help="a folder with one folder for each treebank")
    parser.add_argument("--languages", nargs="+", default=list(TREEBANKS))
    parser.add_argument("--without-test", action="store_true", help="to measure on the test files")
    parser.add_argument("--output", type=Path, default=FOLDER)
    arguments = parser.parse_args()
    arguments.output.mkdir(exist_ok=True)
    for code in arguments.languages:
        others, tests = sentences_of(arguments.treebanks, code)
        sentences = others if arguments.without_test else others + tests
        trained(code, sentences).save(path := arguments.output / f"{code}.npz")
        words = sum(len(each.words) for each in sentences)
        print(f"{code}: {words} words, {path.stat().st_size / 1000:.0f} kB", flush=True)


if __name__ == "__main__":
    main()
