"""The sentences of a text that are in another language."""

from collections import defaultdict

import numpy as np

from keyx.engine.languages import LANGUAGES, Language, detected
from keyx.engine.text.tokens import Tokens
from keyx.support.arrays import Mask

# A sentence is in doubt if it has so many words in lower case, stop words are a smaller share of them,
# and it has other short words in their place.
FEWEST_WORDS, STOP_WORD_SHARE = 5, 0.2
SAMPLED_TOKENS, LIKELY = 60, 0.5


def in_other_language(tokens: Tokens) -> Mask:
    """The sentences with more stop words of another language than of the text's. Shape (tokens,).

    A text that has no sentence of its own language is left as it is: the user is told of that.
    """
    sentence, own = np.cumsum(tokens.opens) - 1, tokens.language.stop_words
    document, found = tokens.document[tokens.opens], np.zeros(len(sentence), bool)
    plain = tokens.opens | tokens.where(str.islower)
    for language, documents in _other_languages(tokens).items():
        other = language.stop_words
        theirs = np.bincount(sentence, plain & tokens.among(other - own))
        ours = np.bincount(sentence, plain & tokens.among(own - other))
        mixed = np.isin(document, documents) & np.isin(document, document[ours > theirs])
        sure = mixed & (theirs > 2 * ours) & (theirs > 1)
        beside = (np.roll(sure, 1) & (np.roll(document, 1) == document)) | (
            np.roll(sure, -1) & (np.roll(document, -1) == document)
        )
        found |= (sure | (beside & (theirs > ours)))[sentence]
    return found


def _other_languages(tokens: Tokens) -> dict[Language, list[int]]:
    """For each language, the documents of which a doubtful sentence is detected as in it."""
    sentence, first = np.cumsum(tokens.opens) - 1, np.flatnonzero(tokens.opens)
    word = tokens.where(lambda form: form.isalpha() and form == form.lower())
    own = word & tokens.among(tokens.language.stop_words)
    short = word & ~own & (tokens.letters > 1) & (tokens.letters < 4)
    words, stop_words, short_words = (np.bincount(sentence, each) for each in (word, own, short))
    doubtful = (words >= FEWEST_WORDS) & (stop_words < STOP_WORD_SHARE * words) & (short_words > 1)
    found, ends = defaultdict(list), np.append(first[1:], len(sentence))
    for start, end in zip(first[doubtful].tolist(), ends[doubtful].tolist(), strict=True):
        code, chance = detected(
            " ".join(tokens.forms[form] for form in tokens.form[start:end][:SAMPLED_TOKENS])
        )
        if chance >= LIKELY and code in LANGUAGES and code != tokens.language.code:
            found[LANGUAGES[code]].append(int(tokens.document[start]))
    return found
