"""A study's answers by name rather than by position, and the gold that follows from them."""

import re
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field
from statistics import fmean

from keyx.analyses.evaluation.pooled_gold import from_pool
from keyx.analyses.review.study import SKIPPED, Answer, Fieldwork, Item
from keyx.engine.documents import Document
from keyx.engine.languages import Language
from keyx.engine.words.base_forms import PhraseFinder, base_key
from keyx.engine.words.stems import run_pattern, stem_key


@dataclass(frozen=True)
class JudgedPhrase:
    """A phrase with its grades and ranks.

    `grades` is by reviewer and `ranks` by method. The lead's `settled` grade overrules the reviewers'.
    """

    document: str
    phrase: str
    grades: Mapping[str, int] = field(default_factory=dict)
    ranks: Mapping[str, int] = field(default_factory=dict)
    settled: int | None = None
    added_by: tuple[str, ...] = ()
    skipped_by: tuple[str, ...] = ()
    key: str = field(default="", compare=False)  # of an added phrase, under which its grade is stored

    @property
    def votes(self) -> list[int]:
        return list(self.grades.values()) if self.settled is None else [self.settled]

    @property
    def gain(self) -> float:
        return fmean(self.votes)

    @property
    def acceptance(self) -> float:
        """The share of votes that call the phrase acceptable or essential."""
        return fmean(vote > 0 for vote in self.votes)

    @property
    def accepted(self) -> bool | None:
        """The majority's word, or None without one. A phrase that a reviewer added stands until overruled."""
        if not self.votes:
            return True if self.added_by else None
        return None if self.acceptance == 0.5 else self.acceptance > 0.5

    @property
    def disputed(self) -> bool:
        """Whether the phrase is in dispute: some accept it and some do not, or all who saw it skipped it."""
        grades = self.grades.values()
        return min(grades) == 0 < max(grades) if grades else bool(self.skipped_by)


@dataclass(frozen=True)
class Preference:
    """A reviewer's choice between two methods' lists. `choice` is "first", "second", "tie" or SKIPPED."""

    document: str
    reviewer: str
    first: str
    second: str
    choice: str


@dataclass(frozen=True)
class Comment:
    document: str
    reviewer: str
    text: str


@dataclass(frozen=True)
class Judgements:
    """All answers of a study, by name.

    A graded study has `phrases`, the whole pool of each document begun; a paired one has `preferences`.
    """

    methods: tuple[str, ...] = ()
    top: int = 0
    phrases: tuple[JudgedPhrase, ...] = ()
    preferences: tuple[Preference, ...] = ()
    comments: tuple[Comment, ...] = ()
    seen: Mapping[str, int] = field(default_factory=dict)  # by method, how many documents it was trained on

    def by_document(self) -> dict[str, list[JudgedPhrase]]:
        documents = defaultdict(list)
        for phrase in self.phrases:
            documents[phrase.document].append(phrase)
        return dict(documents)


def fully_graded(phrases: list[JudgedPhrase]) -> bool:
    return all(phrase.votes for phrase in phrases if phrase.ranks)


def judgements_of(fieldwork: Fieldwork) -> Judgements:
    study = fieldwork.study
    names = {reviewer.id: reviewer.name for reviewer in fieldwork.reviewers}
    by_item = defaultdict(list)
    for answer in sorted(fieldwork.answers, key=lambda answer: (answer.item, answer.reviewer)):
        by_item[answer.item].append(answer)
    phrases, preferences, comments = [], [], []
    for position, answers in by_item.items():
        item = study.items[position]
        if study.kind == "graded":
            settled = {key: grade for (at, key), grade in fieldwork.settled.items() if at == position}
            phrases += _pooled(item, answers, names, settled)
            phrases += _added(item, answers, names, settled, study.language)
        for answer in answers:
            who, value = names[answer.reviewer], answer.value or ""
            if answer.question == "choice":
                first, second = study.pairs[int(answer.subject)]
                preferences.append(Preference(item.document.id, who, first, second, value))
            elif answer.question == "comment":
                comments.append(Comment(item.document.id, who, value))
    return Judgements(
        study.labels, study.top, tuple(phrases), tuple(preferences), tuple(comments), study.seen
    )


def _pooled(
    item: Item, answers: list[Answer], names: Mapping[int, str], settled: Mapping[str, int]
) -> list[JudgedPhrase]:
    given: list[dict[str, str]] = [{} for _ in item.pool]
    for answer in answers:
        if answer.question == "grade" and answer.value:
            given[int(answer.subject)][names[answer.reviewer]] = answer.value
    return [
        JudgedPhrase(
            item.document.id,
            phrase.text,
            grades={name: int(value) for name, value in values.items() if value != SKIPPED},
            ranks=phrase.ranks,
            settled=settled.get(phrase.key),
            skipped_by=tuple(name for name, value in values.items() if value == SKIPPED),
        )
        for phrase, values in zip(item.pool, given, strict=True)
    ]


def _added(
    item: Item,
    answers: list[Answer],
    names: Mapping[int, str],
    settled: Mapping[str, int],
    language: Language,
) -> list[JudgedPhrase]:
    """The phrases that reviewers added as missing.

    Another spelling of a pooled phrase is not missing: the grades speak for it.
    """
    if not (additions := [answer for answer in answers if answer.question == "addition"]):
        return []
    finder = PhraseFinder(item.document.content, language)
    spellings: dict[str, dict[str, str]] = defaultdict(dict)
    for answer in additions:
        key = base_key(finder.spelt(answer.subject), language)
        spellings[key][names[answer.reviewer]] = " ".join(answer.subject.split())
    pooled = {base_key(phrase.text, language) for phrase in item.pool}
    found = []
    for by in (by for key, by in spellings.items() if key not in pooled):
        key = _settled_under(sorted(by.values()), item, settled, language)
        found.append(
            JudgedPhrase(
                item.document.id, min(by.values()), settled=settled.get(key), added_by=tuple(by), key=key
            )
        )
    return found


def _settled_under(spellings: list[str], item: Item, settled: Mapping[str, int], language: Language) -> str:
    """The key under which the lead's grade of an added phrase is stored, or is to be: a spelling after "+".

    Studies of earlier releases have it under the phrase's stems, each with any signs that end its word.
    """
    keys = [f"+{spelling}" for spelling in spellings]
    for spelling in spellings:
        words = re.findall(rf"({run_pattern(language).pattern})([+#]+(?!\w))?", spelling)
        stems = " ".join(stem_key(word, language) + signs for word, signs in words) or spelling
        if all(stems != phrase.key for phrase in item.pool):
            keys.append(stems)
    return next((key for key in keys if key in settled), keys[0])


@dataclass(frozen=True)
class JudgedDocument:
    """A document with the phrases that reviewers accepted and rejected.

    Phrases that nobody graded, or on which the reviewers are evenly split, are in neither list.
    """

    document: Document
    accepted: tuple[str, ...]
    rejected: tuple[str, ...]
    complete: bool


def judged_documents(fieldwork: Fieldwork) -> list[JudgedDocument]:
    """Every document with an accepted or a rejected phrase."""
    documents = {item.document.id: item.document for item in fieldwork.study.items}
    judged = [
        JudgedDocument(
            documents[name],
            accepted=tuple(phrase.phrase for phrase in phrases if phrase.accepted),
            rejected=tuple(phrase.phrase for phrase in phrases if phrase.accepted is False),
            complete=fully_graded(phrases),
        )
        for name, phrases in judgements_of(fieldwork).by_document().items()
    ]
    return [one for one in judged if one.accepted or one.rejected]


def gold_corpus(fieldwork: Fieldwork) -> list[Document]:
    """The judged documents, with their accepted phrases as gold.

    Half-judged documents stay out: their ungraded phrases would count as wrong.
    """
    methods = [contender.method for contender in fieldwork.study.contenders]
    pools = {item.document.id: [phrase.text for phrase in item.pool] for item in fieldwork.study.items}
    return [
        from_pool(one.document, one.accepted, pools[one.document.id], methods, fieldwork.study.top)
        for one in judged_documents(fieldwork)
        if one.complete and one.accepted
    ]
