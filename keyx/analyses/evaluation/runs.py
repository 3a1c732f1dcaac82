"""A method's answers for documents with gold, kept so that they can be scored at any k."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import accumulate, pairwise

import numpy as np

from keyx.analyses.evaluation.metrics import Counts
from keyx.analyses.evaluation.outside_methods import label_of
from keyx.engine.analysis import Analysis
from keyx.engine.languages import ENGLISH, LANGUAGES, Language
from keyx.engine.pipeline import rank
from keyx.engine.rankers.ranking import Ranking
from keyx.engine.settings import Settings
from keyx.engine.words.matching import gold_forms, gold_met, keyed, term_keys
from keyx.support.arrays import Indices


@dataclass(frozen=True, eq=False)
class Run:
    """One method's ranked phrases beside the gold. Each list has one entry a document."""

    method: str  # its name in the registry, or an outside method's key
    terms: bool
    numbers: list[int]  # positions in the corpus
    gold: list[list[str]]  # keys
    ranked: list[list[str]]  # as written, best first
    reachable: list[list[str]]  # the keys that meet gold and are among the method's candidates
    seen: int = 0  # how many of the documents its model was trained on
    origin: str = ""  # where its model came from
    unjudged: int = 0  # how many of the documents have gold from a study that it was not in
    # By position in the corpus: the long forms and abbreviations that meet gold phrases, as in `gold_forms`.
    other_forms: dict[int, dict[str, str]] = field(default_factory=dict)
    language_code: str = ENGLISH.code
    missing: int = 0  # for how many of the documents an outside method has no predictions

    @property
    def language(self) -> Language:
        """The language whose stems the keys are."""
        return LANGUAGES[self.language_code]

    @property
    def label(self) -> str:
        return label_of(self.method)

    @property
    def unit(self) -> str:
        return "terms" if self.terms else "phrases"

    @property
    def handicap(self) -> str:
        """Why its scores cannot be compared with other methods'; empty if they can."""
        return "trained on these documents" if self.seen else "not in the study" if self.unjudged else ""

    def forms(self, place: int) -> dict[str, str]:
        """Every key that meets a gold phrase of one document, with that phrase's key."""
        return {key: key for key in self.gold[place]} | self.other_forms.get(self.numbers[place], {})

    def reached(self, place: int) -> Collection[str]:
        """The keys of one document's gold phrases that some candidate meets."""
        return gold_met(self.reachable[place], self.forms(place))

    def counts(self, top: int) -> Counts:
        document, depth, hit = self._entries
        within, size = depth <= top, len(self.numbers)
        return Counts(
            np.bincount(document[within & (hit > 0)], minlength=size),
            np.bincount(document[within], minlength=size),
            np.array([len(keys) for keys in self.gold], int),
        )

    def returned(self, place: int) -> dict[str, tuple[int, str]]:
        """Each key of one document, with the least k that returns it and its spelling.

        The top k are the first k distinct keys of the first k answers, as in a scored `keyx extract --top k`.
        """
        found: dict[str, tuple[int, str]] = {}
        for depth, answer in enumerate(self.ranked[place], 1):
            for key, spelling in keyed([answer], self.terms, self.language).items():
                found.setdefault(key, (max(depth, len(found) + 1), spelling))
        return found

    @cached_property
    def _entries(self) -> Indices:
        """The document, depth and whether it is a hit, of every returned key. Shape (3, keys)."""
        rows = []
        for place in range(len(self.numbers)):
            found = self.returned(place)
            hits = set(gold_met(found, self.forms(place)).values())
            rows += [(place, depth, key in hits) for key, (depth, _) in found.items()]
        return np.array(rows, int).reshape(-1, 3).T


def run_of(ranking: Ranking, numbers: Sequence[int], depth: int, terms: bool = False) -> Run:
    gold, reachable, other_forms, language = [], [], {}, ranking.analysis.language
    documents = zip(numbers, ranking.analysis.documents, _candidates(ranking, terms), strict=True)
    for number, document, candidates in documents:
        forms = gold_forms(document.keyphrases, terms, language)
        gold.append(list(keyed(document.keyphrases, terms, language)))
        reachable.append([key for key in forms if key in candidates])
        if others := {key: own for key, own in forms.items() if key != own}:
            other_forms[number] = others
    answers = ranking.terms(depth) if terms else ranking.keyphrases(depth)
    ranked = [[answer.phrase for answer in found] for found in answers]
    method = ranking.settings.method
    return Run(
        method,
        terms,
        list(numbers),
        gold,
        ranked,
        reachable,
        other_forms=other_forms,
        language_code=language.code,
    )


def run_over(
    analyses: Sequence[Analysis], numbers: Sequence[int], settings: Settings, depth: int, terms: bool = False
) -> Run:
    """Rank these analyses under one setting.

    For analyses that are ranked again and again. `numbers` are those of all their documents.
    """
    bounds = pairwise(accumulate((len(analysis.documents) for analysis in analyses), initial=0))
    batches = zip(analyses, bounds, strict=True)
    return joined([run_of(rank(each, settings), numbers[a:b], depth, terms) for each, (a, b) in batches])


def joined(runs: Sequence[Run]) -> Run:
    """One method's runs on different documents as one, in the corpus's order."""
    rows = [row for run in runs for row in zip(run.numbers, run.gold, run.ranked, run.reachable, strict=True)]
    numbers, gold, ranked, reachable = map(list, zip(*sorted(rows, key=lambda row: row[0]), strict=True))
    other_forms = {number: forms for run in runs for number, forms in run.other_forms.items()}
    return replace(
        runs[0], numbers=numbers, gold=gold, ranked=ranked, reachable=reachable, other_forms=other_forms
    )


def _candidates(ranking: Ranking, terms: bool) -> list[Collection[str]]:
    if terms:
        words, language = ranking.analysis.words, ranking.analysis.language
        return [set(term_keys(words.labels[a:b], language)) for a, b in pairwise(words.bounds.tolist())]
    return [set(ranking.phrases.keys[a:b]) for a, b in pairwise(ranking.phrases.bounds.tolist())]
