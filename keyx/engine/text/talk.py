"""What informal text has that yields no phrases: fillers, user names, and words that are negated."""

import numpy as np

from keyx.engine.text.tokens import NOUNS, Exclusion, Tag, Tokens
from keyx.support.arrays import Indices, Mask

# Sounds of hesitation and laughter, as many languages write them.
_SOUND = r"^(?:u+h+m*|umm+|e+r+m+|e+hm+|ä+h+m*|eu+h+|m*h+m+|m+-h+m*|mmm+|uh-[hu]+|(?:ha|he|ja){2,}h?)$"
_FILLERS = frozenset(
    """
    um er ah oh eh huh yeah yep yup nope nah ok okay wow ugh oops lol lmao omg tbh imo imho btw idk pls plz
    thx kinda sorta
    """.split()
)
_NEGATED_VERBS = frozenset(
    """
    aint arent cant couldnt didnt doesnt dont hadnt hasnt havent isnt mustnt neednt shouldnt wasnt werent wont
    wouldnt
    """.split()
)
_RUN_TOGETHER = _NEGATED_VERBS | frozenset(
    """
    im ive youre youve youll youd weve theyre theyve theyll theyd hes shes itll thats theres heres whats whos
    couldve shouldve wouldve gonna wanna gotta dunno lemme gimme
    """.split()
)
_NEGATIONS = _NEGATED_VERBS | {
    "not",
    "n't",
    "n’t",
    "nt",
    "never",
    "cannot",
    "hardly",
    "barely",
    "neither",
    "nor",
}
_BE = frozenset("is are was were am be been 's ’s 're ’re".split())
_CEASING = frozenset("stop stops stopped quit quits".split())
_GETTING = frozenset("get gets getting got gotten receive receives received given offered".split())
_LONGEST_SCOPE = 6  # tokens


def without_fillers(tokens: Tokens, *, is_english: bool) -> Indices:
    """The tags, with fillers as interjections and "didnt" as an auxiliary. "HMM" and "IM" stay acronyms."""
    tags, filler = tokens.tag.copy(), tokens.matching(_SOUND)
    plain = tokens.shouting | ~tokens.where(lambda form: form[1:] != form[1:].lower())
    if is_english:
        # "Er" is an element, and "Ah" a unit.
        filler |= tokens.among(_FILLERS) & (tokens.opens | tokens.where(str.islower) | (tokens.letters > 2))
        filler &= ~(tokens.among({"um"}) & tokens.before(tags == Tag.NUM))
        tags[(tokens.among(_RUN_TOGETHER) & plain) | tokens.among(_NEGATED_VERBS)] = Tag.AUX
        plain |= tokens.among({"ok", "lol"})
    tags[filler & plain] = Tag.INTJ
    return tags


def in_user_names(tokens: Tokens) -> Mask:
    """The tokens of "@name" and "u/name", and the "RT" of a tweet. Shape (tokens,)."""
    touches = np.roll(tokens.end, 1) == tokens.start
    word = touches & tokens.where(lambda form: form[0].isalnum() or form[0] == "_")
    reddit = tokens.among("/") & touches & tokens.before(tokens.where("u".__eq__) & ~touches)
    sign = (tokens.among("@") & ~tokens.before(tokens.after(word) & tokens.where(str.isalnum))) | reddit
    name = word & tokens.before(sign) & ~tokens.where(lambda form: form[0].isdigit() and len(form) < 5)
    name &= ~(tokens.before(reddit) & (tokens.letters < 4))
    # Elsewhere, RT is a reaction time or a radiotherapy.
    is_tweet = np.isin(tokens.document, tokens.document[name])
    asked = tokens.before(tokens.among({"please", "pls", "plz"})) | (
        tokens.opens & tokens.after(tokens.among({":", "if"}))
    )
    return name | (tokens.among({"rt"}) & (is_tweet | asked))


def negated(tokens: Tokens) -> Mask:
    """The verbs and adjectives that would say the opposite without their negation. Shape (tokens,)."""
    find = _negated_in_english if tokens.language.grammar == "english" else _negated_adjectives
    return find(tokens) & (tokens.bars == Exclusion.NONE)[tokens.form]


def denied(tokens: Tokens) -> Mask:
    """What a text says is absent: "no hot water", "without breakfast", "never got a refund". Shape (tokens,).

    These words keep their tags and count towards the text's topics, but make no phrase and no mention.
    """
    before, among = tokens.before, tokens.among
    words = tokens.language.negations
    denial = _ends_of(words.absence, tokens) & ~before(_ends_of(words.either_way, tokens))
    if tokens.language.grammar == "english":
        negation = among(_NEGATIONS)
        denial &= ~tokens.after(among({"longer", "matter"}))
        denial |= among({"any"}) & before(negation | before(negation) | (tokens.tag == Tag.NEGATED))
        not_got = among(_GETTING) & (tokens.tag == Tag.NEGATED)
        denial |= among({"a", "an"}) & before(not_got | (negation & before(among(_BE))))
    return _noun_phrases_after(denial, tokens) | _noun_phrases_before(words.absence_after, tokens)


def _ends_of(expressions: str, tokens: Tokens) -> Mask:
    """The last token of each of these words or pairs, but not in "NO" or "Doctors Without Borders"."""
    found = tokens.among(expressions.split())
    for first, second in (pair.split("_") for pair in expressions.split() if "_" in pair):
        found |= tokens.before(tokens.among({first})) & tokens.among({second})
    return found & (tokens.where(str.islower) | tokens.shouting | (tokens.opens & tokens.where(str.istitle)))


def _noun_phrases_after(marks: Mask, tokens: Tokens) -> Mask:
    """The nouns that follow each mark, with their adjectives."""
    noun, modifier = np.isin(tokens.tag, NOUNS), np.isin(tokens.tag, (Tag.ADJ, Tag.MODIFIER))
    opening, rest = marks, np.zeros_like(marks)
    for _ in range(_LONGEST_SCOPE):
        opening = opening | (tokens.before(opening) & (modifier | (tokens.tag == Tag.ADV)))
        rest |= tokens.before(opening | rest) & (noun | (modifier & tokens.language.head_first))
    return (opening & ~marks & modifier) | rest


def _noun_phrases_before(expressions: str, tokens: Tokens) -> Mask:
    """The noun that stands before each of these words or pairs, with its adjectives: "sıcak su yok."."""
    marks = tokens.among(expressions.split())
    for first, second in (pair.split("_") for pair in expressions.split() if "_" in pair):
        marks |= tokens.among({first}) & tokens.after(tokens.among({second}))
    found, modifier = (
        tokens.after(marks) & np.isin(tokens.tag, NOUNS),
        np.isin(tokens.tag, (Tag.ADJ, Tag.MODIFIER)),
    )
    for _ in range(_LONGEST_SCOPE if found.any() else 0):
        found |= tokens.after(found) & modifier
    return found


def _negated_adjectives(tokens: Tokens) -> Mask:
    """As in "nicht sehr sauber". A term keeps its own negation: "organización no gubernamental"."""
    tags, modifier = tokens.tag, np.isin(tokens.tag, (Tag.ADJ, Tag.MODIFIER))
    in_term = tokens.before(np.isin(tags, NOUNS)) & tokens.after(modifier) & tokens.language.head_first
    scope = _ends_of(tokens.language.negations.denial, tokens) & ~(
        in_term & tokens.among({"no", "non", "não"})
    )
    for _ in range(_LONGEST_SCOPE):
        scope |= tokens.before(scope) & np.isin(tags, (Tag.ADV, Tag.AUX, Tag.DET))
    return tokens.before(scope) & modifier


def _negated_in_english(tokens: Tokens) -> Mask:
    """Verbs and adjectives after "not" and its like, and what is denied whole: "isn't a safe car"."""
    tags, before, among = tokens.tag, tokens.before, tokens.among
    noun, modifier = np.isin(tags, NOUNS), np.isin(tags, (Tag.ADJ, Tag.MODIFIER))
    negation = among(_NEGATIONS) & ~tokens.after(among({"only", "just", "merely", "least"}))
    negation |= among({"longer"}) & before(among({"no"}))
    attributive = modifier & tokens.after(noun | (modifier & tokens.after(noun)))
    gerund = tokens.ending("ing") & ~tokens.after(noun)
    # The scope runs over a verb with its adverbs, and over an adjective that is said of something.
    passable = np.isin(tags, (Tag.ADV, Tag.AUX, Tag.VERB, Tag.INTJ)) | among({"at", "all", "that", "it"})
    passable |= modifier & ~attributive
    scope = negation
    for _ in range(_LONGEST_SCOPE):
        scope = scope | (before(scope) & passable)
    found = scope & ~negation & (np.isin(tags, (Tag.VERB, Tag.ADV)) | modifier)
    # The tagger may take the verb for a noun.
    found |= noun & gerund & before((scope & (tags != Tag.VERB) & ~among({"at", "that"})) | among(_CEASING))
    found |= (tags == Tag.VERB) & gerund & before(among(_CEASING))
    found |= modifier & ~attributive & before(among({"no", "nothing"}))

    # "Is not a safe car" is denied as a whole, but "oaks and not young pines" is not.
    denies = among({"isnt", "arent", "wasnt", "werent"}) | (negation & (tokens.opens | before(among(_BE))))
    for _ in range(3):
        denies |= before(denies) & (among({"a", "an"}) | (tags == Tag.ADV))
    phrase = before(denies) & attributive & ~among({"enough", "many", "much"})
    for _ in range(3):
        phrase |= before(phrase) & (noun | attributive)
    return found | phrase
