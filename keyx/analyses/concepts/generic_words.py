"""The words that name no subject: those that a paper of any field uses, and a corpus's modifiers."""

from collections import Counter

import numpy as np

from keyx.engine.text.english import PREFIXES
from keyx.engine.text.tokens import NOUNS, Tokens

GENERIC_WORDS = frozenset(
    """
    ability account activity addition advantage aim amount analysis application approach area article aspect
    association author average background basis benefit case category challenge change chapter characteristic
    class combination comparison component concept conclusion condition consequence context contribution
    country criterion data datum day decade degree description detail development difference discussion
    domain effect effectiveness element estimate evidence example experience experiment factor feature field
    finding focus form framework function future goal group idea impact implementation implication importance
    improvement increase individual influence information insight interest investigation issue item kind
    lack level limitation literature measure member method methodology model month need number objective
    observation opportunity order outcome overview paper part participant pattern people period person
    perspective phase place point potential practice presence principle problem procedure process program
    project property proportion purpose quality question range rate ratio reason relation relationship report
    research researcher respondent response result review role sample scenario score section set setting
    site situation size solution source stage state step strategy structure study subject support system
    task technique term test theory thing time tool topic total trend type understanding unit use user value
    variable variation variety view way week work world year
    """.split()
)
GENERIC_PHRASES = frozenset(
    map(
        str.strip,
        """
        present study, current study, recent study, further study, future study, study area, study period,
        study site, study population, study participant, future research, further research, future work,
        recent year, last decade, past decade, long term, short term, wide range, large number, high level,
        low level, key role, significant difference, significant effect, significant association,
        positive effect, negative effect, main objective, main goal, experimental result, simulation result,
        numerical result, research question, confidence interval, odds ratio, adjusted odds ratio,
        standard deviation, state of the art, real world, first time, first step, total number, large scale,
        large share, large amount, high proportion, prior work, previous work, previous study
        """.split(","),
    )
)
# At either end of a term these add little to it, as the generic words do: "machine learning algorithms".
PADDING = frozenset(
    """
    algorithm compound mechanism paradigm probability resource sector skill technology
    available based current general key main major modern overall reliable significant specific
    """.split()
)


class WeakWords:
    """The words of one corpus that say little by themselves. The lists above are the English grammar's."""

    def __init__(self, tokens: Tokens) -> None:
        listed = tokens.language.grammar == "english"
        self.prefixes = PREFIXES if listed else frozenset()
        self.generic = GENERIC_WORDS | GENERIC_PHRASES if listed else frozenset()
        self.padding = GENERIC_WORDS | PADDING if listed else frozenset()
        size = len(tokens.forms)
        uses = np.bincount(tokens.form, minlength=size).tolist()
        as_noun = np.bincount(tokens.form[np.isin(tokens.tag, NOUNS)], minlength=size).tolist()
        lead = Counter[str]()
        for word, total, nominal in zip(tokens.lower, uses, as_noun, strict=True):
            lead[word.rpartition("-")[2]] += 2 * nominal - total
        self._forms = set(tokens.forms)
        self._nouns = {word for word, margin in lead.items() if margin >= 0}

    def is_modifier(self, word: str) -> bool:
        """Whether the corpus uses the word, but mostly not as a noun. A gerund can always be a noun."""
        is_noun = word.lower().rpartition("-")[2] in self._nouns or word.endswith("ing")
        return word in self._forms and not is_noun
