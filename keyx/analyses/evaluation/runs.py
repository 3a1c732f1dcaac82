"""A method's answers for documents with gold, kept so that they can be scored at any k."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import accumulate, pairwise

import numpy as np

from keyx.analyses.evaluation.metrics import Counts
from keyx.analyses.evaluation.outside_methods import OutsideMethod, label_of
from keyx.analyses.evaluation.pooled_gold import SUGGESTED_BY, first_unjudged, pooled_methods
from keyx.engine.analysis import Analysis
from keyx.engine.documents import Document
from keyx.engine.languages import ENGLISH, LANGUAGES, Language
from keyx.engine.pipeline import rank
from keyx.engine.rankers.ranking import Ranking
from keyx.engine.settings import Settings
from keyx.engine.words.matching import gold_forms, gold_met, keyed, occurring, term_keys
from keyx.support.arrays import Indices

# A file may skip a few documents in which its method found nothing. If it lacks more, it was not run on them.
_MOST_MISSING = 0.05
PLAIN_MATCHING = (
    "Beside outside predictions, every method is scored by plain stem matching, as in published work: a gold "
    "phrase that gives its abbreviation is met only as a whole."
)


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
    # For each of its settings that was chosen on these documents, how many values were tried.
    tries: dict[str, int] = field(default_factory=dict)
    # For each document whose gold is from a study, the first rank that nobody judged, if there is one.
    unjudged_ranks: list[int] = field(default_factory=list)
    suggested_by: list[str] = field(default_factory=list)  # the methods that the gold was corrected from
    # By position in the corpus: the long forms and abbreviations that meet gold phrases, as in `gold_forms`.
    other_forms: dict[int, dict[str, str]] = field(default_factory=dict)
    language_code: str = ENGLISH.code
    missing: int = 0  # for how many of the documents an outside method has no predictions
    # By position in the corpus: the ranked phrases that do not stand in the text.
    absent: dict[int, list[str]] = field(default_factory=dict)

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
    def is_incomplete(self) -> bool:
        return self.missing > _MOST_MISSING * len(self.numbers)

    def unjudged(self, top: int) -> int:
        """How many documents have a phrase among the `top` that their study's reviewers never saw."""
        return sum(rank <= top for rank in self.unjudged_ranks)

    def handicap(self, top: int) -> str:
        """Why its scores cannot be compared with other methods'; empty if they can."""
        if self.seen:
            return "trained on these documents"
        if self.is_incomplete:
            return "lacks predictions"
        return "has unjudged phrases" if self.unjudged(top) else ""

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
    answers = ranking.terms(depth) if terms else ranking.keyphrases(depth)
    ranked = [[answer.phrase for answer in found] for found in answers]
    analysis, candidates = ranking.analysis, _candidates(ranking, terms)
    method = ranking.settings.method
    return _run(method, analysis.documents, numbers, ranked, candidates, terms, analysis.language)


def outside_run(
    method: OutsideMethod, documents: Sequence[Document], numbers: list[int], terms: bool, language: Language
) -> Run:
    """An outside method's run. Its candidates are its whole lists, in which repeats take no place."""
    scored = [documents[number] for number in numbers]
    answers = [keyed(method.phrases(document.id), terms, language) for document in scored]
    absent = {}
    for number, found in zip(numbers, answers, strict=True):
        present = set(occurring(found, documents[number].content, language))
        absent[number] = [phrase for key, phrase in found.items() if key not in present]
    return replace(
        _run(method.key, scored, numbers, [[*found.values()] for found in answers], answers, terms, language),
        origin=method.source and f"comes from {method.source}",
        missing=sum(not method.covers(document) for document in scored),
        other_forms={},
        absent=absent,
    )


def _run(
    method: str,
    documents: Sequence[Document],
    numbers: Sequence[int],
    ranked: list[list[str]],
    candidates: Sequence[Collection[str]],
    terms: bool,
    language: Language,
) -> Run:
    """Set ranked lists beside their documents' gold. `candidates` are the keys that each list could have."""
    gold, reachable, other_forms, unjudged = [], [], {}, []
    for number, document, phrases, keys in zip(numbers, documents, ranked, candidates, strict=True):
        forms = gold_forms(document.keyphrases, terms, language)
        gold.append(list(keyed(document.keyphrases, terms, language)))
        reachable.append([key for key in forms if key in keys])
        if others := {key: own for key, own in forms.items() if key != own}:
            other_forms[number] = others
        if place := first_unjudged(phrases, document, terms, language):
            unjudged.append(place)
    return Run(
        method,
        terms,
        list(numbers),
        gold,
        ranked,
        reachable,
        unjudged_ranks=unjudged,
        suggested_by=pooled_methods(documents, SUGGESTED_BY),
        other_forms=other_forms,
        language_code=language.code,
    )


def plainly_matched(runs: Sequence[Run]) -> tuple[list[Run], list[str]]:
    """The runs under the rule by which outside methods are scored, and a note if that matters here."""
    plain = [replace(run, other_forms={}) if run.other_forms else run for run in runs]
    return plain, [PLAIN_MATCHING] if any(run.other_forms for run in runs) else []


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
    return replace(
        runs[0],
        numbers=numbers,
        gold=gold,
        ranked=ranked,
        reachable=reachable,
        unjudged_ranks=[rank for run in runs for rank in run.unjudged_ranks],
        suggested_by=list(dict.fromkeys(name for run in runs for name in run.suggested_by)),
        other_forms={number: forms for run in runs for number, forms in run.other_forms.items()},
    )


def _candidates(ranking: Ranking, terms: bool) -> list[Collection[str]]:
    if terms:
        words, language = ranking.analysis.words, ranking.analysis.language
        return [set(term_keys(words.labels[a:b], language)) for a, b in pairwise(words.bounds.tolist())]
    return [set(ranking.phrases.keys[a:b]) for a, b in pairwise(ranking.phrases.bounds.tolist())]
