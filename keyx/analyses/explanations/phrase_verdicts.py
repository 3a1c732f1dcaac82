"""Where a typed phrase stands in a document's ranking, or what kept it out."""

from bisect import bisect_left, bisect_right
from dataclasses import dataclass, replace

import numpy as np

from keyx.engine.rankers import METHODS
from keyx.engine.rankers.learned.candidates import LINKS, LONGEST, OPENING, fewest_uses
from keyx.engine.rankers.ranking import Ranking
from keyx.engine.settings import AS_PUBLISHED
from keyx.engine.text.english import ASIDE_MODIFIERS, CALENDAR, POSSESSIVES, PREPOSITIONS
from keyx.engine.text.talk import denied
from keyx.engine.text.tokens import NOUNS, Exclusion, Tag, Tokens
from keyx.engine.words.base_forms import PhraseFinder, base_key
from keyx.engine.words.phrases import LONGEST_PHRASE
from keyx.engine.words.plain_terms import link_tokens, too_general
from keyx.engine.words.span_keys import key_of
from keyx.engine.words.stop_lists import stop_keys
from keyx.engine.words.terms import general
from keyx.support.arrays import Indices

TAG_NAMES = {
    Tag.X: "an unknown kind of word",
    Tag.ADJ: "an adjective",
    Tag.ADP: "a preposition",
    Tag.ADV: "an adverb",
    Tag.AUX: "an auxiliary verb",
    Tag.CCONJ: "a conjunction",
    Tag.DET: "a determiner",
    Tag.INTJ: "an interjection",
    Tag.NOUN: "a noun",
    Tag.NUM: "a number",
    Tag.PART: "a particle",
    Tag.PRON: "a pronoun",
    Tag.PROPN: "a name",
    Tag.PUNCT: "punctuation",
    Tag.SCONJ: "a conjunction",
    Tag.SYM: "a symbol",
    Tag.VERB: "a verb",
    Tag.MODIFIER: "a participle",
}
ASIDE_NAMES = {
    Tag.CITATION: "a citation",
    Tag.REFERENCE: "a reference list",
    Tag.FORMULA: "a formula or a measurement",
    Tag.CODE: "code or a displayed formula",
    Tag.POINTER: "the number of a figure, a table or a section",
    Tag.LABEL: "a section's label",
    Tag.AFFILIATION: "the authors' names and addresses",
    Tag.RUNNING_HEAD: "a line that recurs from page to page",
    Tag.USER_NAME: "a user's name or the mark of a retweet",
    Tag.NEGATED: "what a negation denies",
    Tag.OTHER_LANGUAGE: "a sentence in another language",
}
EXCLUSION_NAMES = {
    Exclusion.STOP_WORD: "a stop word",
    Exclusion.ADDRESS: "a web or mail address",
    Exclusion.NUMBER: "a number",
    Exclusion.FOREIGN_SCRIPT: "in a script that the tagger does not know",
    Exclusion.SYMBOL: "punctuation or a symbol",
}
_JOINING = PREPOSITIONS | POSSESSIVES
_ON_EVIDENCE = "It joins a term only where that recurs, has an acronym or stands in WordNet."
_ON_OTHER_EVIDENCE = "It joins a term mainly where that recurs, has an acronym or is a name."
_APART = (
    "It is no term here. A term is a name, or a noun with its adjectives or one more noun; other words join "
    "it only where they recur together."
)


@dataclass(frozen=True)
class PhraseVerdict:
    reasons: list[str]
    phrase: int | None = None  # its row of the ranking's phrases, if it is a candidate
    rank: int | None = None  # from 1


def verdict(ranking: Ranking, typed: str) -> PhraseVerdict:
    """Where a typed phrase stands in the ranking of one document, or why it is not there."""
    analysis, phrases = ranking.analysis, ranking.phrases
    language, (text, starts) = analysis.language, _as_tokenized(analysis.tokens)
    finder = PhraseFinder(text, language)
    phrase = finder.spelt(" ".join(typed.split()))
    spans = [
        (bisect_right(starts, start) - 1, bisect_left(starts, end)) for start, end in finder.spans(phrase)
    ]
    own = analysis.words.span_keys(phrases.start[phrases.first], phrases.stop[phrases.first])
    keys = [key_of(base_key(phrase, language))]
    # In a sentence of capitals, what was typed as an acronym is read as an ordinary word.
    if any(analysis.tokens.shouting[start] for start, _ in spans):
        keys.append(key_of(base_key(language.lower(phrase), language)))
    for key in keys:
        if len(found := np.flatnonzero(own == key)):
            return _placed(ranking, int(found[0]))
    if base_key(phrase, language) in stop_keys(analysis.background.settings.stop_list.phrases, language):
        return PhraseVerdict(["It is one of your stop phrases."])
    if not spans:
        return PhraseVerdict(["It does not stand in this text. keyx extracts phrases, and makes up none."])
    return PhraseVerdict(_why_not(ranking, spans))


def _placed(ranking: Ranking, phrase: int) -> PhraseVerdict:
    (order,) = ranking.best(None)
    if phrase in order:
        return PhraseVerdict([], phrase, order.tolist().index(phrase) + 1)
    other = ranking.phrases.other_form.get(phrase, -1)
    if ranking.says_once and other in order:
        (written,) = ranking.analysis.written(ranking.phrases, np.array([other]))
        return PhraseVerdict([f"The list has it as “{written}”, and says each thing once."], phrase)
    if ranking.says_once and ranking.phrases.is_lone_modifier[phrase]:
        return PhraseVerdict(
            ["It is never a noun in this text, and this list has no other single words."], phrase
        )
    unsieved = replace(ranking, settings=replace(ranking.settings, distinct=False), says_once=False)
    (order,) = unsieved.best(None)
    place = order.tolist().index(phrase) + 1
    return PhraseVerdict(
        [f"It would rank {place}, but nearly repeats a better phrase, and is dropped."], phrase
    )


def _as_tokenized(tokens: Tokens) -> tuple[str, list[int]]:
    """The text with a space where a word is cut in two, as "ResultsBirds", and each token's offset."""
    pieces, starts, length = list[str](), [], 0
    touches = tokens.start == np.roll(tokens.end, 1)
    for form, opens, attached in zip(tokens.form.tolist(), tokens.opens, touches, strict=True):
        word = tokens.forms[form]
        is_cut = bool(pieces) and pieces[-1][-1].isalnum() and word[0].isalnum()
        gap = "\n\n" if opens else "" if attached and not is_cut else " "
        pieces.append(gap + word)
        starts.append(length + len(gap))
        length += len(pieces[-1])
    return "".join(pieces), starts


def _why_not(ranking: Ranking, spans: list[tuple[int, int]]) -> list[str]:
    phrases, tokens = ranking.phrases, ranking.analysis.tokens
    tags = np.where(denied(tokens), Tag.NEGATED, tokens.tag)
    around = [phrases.phrase[(phrases.start <= start) & (phrases.stop >= stop)] for start, stop in spans]
    apart = [span for span, holders in zip(spans, around, strict=True) if not len(holders)]
    inside = _inside(ranking, np.unique(np.concatenate(around)), only=not apart)
    if not apart:
        return inside
    prose = [(start, stop) for start, stop in apart if tags[start:stop].max() <= Tag.MODIFIER]
    if prose:
        return [*inside, *_obstacles(ranking, *prose[0], len(spans))]
    kinds = dict.fromkeys(ASIDE_NAMES[Tag(int(tags[start:stop].max()))] for start, stop in apart)
    return [
        *inside,
        f"It {'also ' if inside else ''}stands in {' and in '.join(kinds)}, which keyx passes over.",
    ]


def _inside(ranking: Ranking, holders: Indices, only: bool) -> list[str]:
    if not len(holders):
        return []
    (best,) = ranking.analysis.written(ranking.phrases, holders[[ranking.scores[holders].argmax()]])
    which = f"{len(holders)} longer candidates, such as" if len(holders) > 1 else "the longer candidate"
    return [f"It stands {'only ' if only else ''}inside {which} “{best}”."]


def _obstacles(ranking: Ranking, start: int, stop: int, uses: int) -> list[str]:
    """What keeps this run of tokens from being a candidate."""
    analysis, tokens, words = ranking.analysis, ranking.analysis.tokens, ranking.analysis.words
    wide = AS_PUBLISHED not in METHODS[ranking.settings.method].options  # It has candidates of its own.
    bound = analysis.bonds[0] & (not ranking.settings.as_published)
    english, reasons = analysis.language.grammar == "english", []
    link = tokens.among(LINKS) if english else link_tokens(tokens)
    before_nouns = ranking.settings.as_published or not analysis.language.head_first
    for at in range(start, stop):
        form, tag = tokens.forms[tokens.form[at]], Tag(int(tokens.tag[at]))
        word, within = f"“{form}”", start < at < stop - 1
        if at > start and tokens.opens[at]:
            reasons.append(f"A new sentence starts at {word}.")
        elif words.stopped[at]:
            reasons.append(f"{word} {'is' if form.isalnum() else 'is, or holds,'} one of your stop words.")
        elif within and (bound[at] or (wide and link[at])):
            continue
        elif not words.allowed[at]:
            reasons.append(f"{word} is {_exclusion(tokens, at)}.")
            joins = form.lower() in _JOINING if english else link[at]
            if within and joins and not ranking.settings.as_published:
                reasons.append(_ON_EVIDENCE if english else _ON_OTHER_EVIDENCE)
        elif wide and (english or words.node[at] >= 0):
            continue
        elif words.node[at] < 0 or (tag == Tag.MODIFIER and ranking.settings.as_published):
            reasons.append(f"{word} is tagged as {TAG_NAMES[tag]} here, not as an adjective or a noun.")
        elif (
            before_nouns
            and tag not in NOUNS
            and (at == stop - 1 or (at > start and tokens.tag[at - 1] in NOUNS))
        ):
            reasons.append(
                f"{word} is tagged as {TAG_NAMES[tag]} here, and those must come before the nouns."
            )
    if reasons:
        return reasons
    if not english and stop - start == 1 and too_general(words)[start]:
        return ["Alone, it is a noun that any text may use, and this text is not clearly about it."]
    if not (wide or english):
        return [_APART]
    if not wide and stop - start == 1 and general(tokens)[start]:
        return ["Alone, it is a noun that any text may use, and names no subject."]
    if not wide:
        return [f"It is a letter, an ordinal, or in a stop phrase or a run of over {LONGEST_PHRASE} words."]
    if uses < (needed := int(fewest_uses(np.diff(tokens.bounds))[0])) and start >= OPENING:
        return [
            f"In so long a text, a phrase has to stand {needed} times, or among the first {OPENING} words."
        ]
    if not english:
        return [f"This method's phrases have a noun at their head, and up to {LONGEST} words."]
    return [f"This method's phrases end in a noun, and have no verb, up to {LONGEST} words and one “of”."]


def _exclusion(tokens: Tokens, at: int) -> str:
    if exclusion := Exclusion(int(tokens.bars[tokens.form[at]])):
        return EXCLUSION_NAMES[exclusion]
    if tokens.tag[at] == Tag.VERB:
        return "tagged as a verb here"
    if tokens.language.grammar == "plain":
        return "a date" if tokens.letters[at] > 1 else "a lone letter"
    if tokens.forms[tokens.form[at]].lower() in ASIDE_MODIFIERS:
        return "a general modifier, which names no kind of thing"
    return "a date" if tokens.forms[tokens.form[at]].lower() in CALENDAR else "a lone letter"
