"""From a fitted corpus and the lead's plan to a study that no longer depends on either."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from keyx.analyses.evaluation.fair_runs import seen_by, tuned_on
from keyx.analyses.evaluation.outside_methods import OutsideMethod
from keyx.analyses.evaluation.ranked_lists import RankedList, Source, have_lists, ranked_lists
from keyx.analyses.review import sampling
from keyx.analyses.review.assignment import minutes_needed
from keyx.analyses.review.study import Contender, Item, Kind, PooledPhrase, Sampling, Study
from keyx.engine.documents import Document
from keyx.engine.languages import ENGLISH, Language
from keyx.engine.pipeline import Corpus
from keyx.engine.pipeline.samples import sample_corpus
from keyx.engine.rankers import MAIN_METHODS, METHODS
from keyx.engine.settings import MODEL, Settings
from keyx.engine.words.base_forms import PhraseFinder, top_phrases
from keyx.errors import KeyxError
from keyx.readers import find_copies
from keyx.support.progress import Progress, quietly


def contender_for(settings: Source, usual: Settings | None = None) -> Contender:
    """The contender for these settings. The label has only what differs from the `usual` settings."""
    if isinstance(settings, OutsideMethod):
        return Contender(settings.name, settings.key, f"from {settings.source}")
    method = METHODS[settings.method]
    facts, known = method.facts(settings), method.facts(usual or settings)
    differences = ", ".join(fact for option, fact in facts.items() if fact != known.get(option, fact))
    stated = ", ".join(
        fact for option, fact in facts.items() if option is MODEL or option.is_notable(settings)
    )
    return Contender(f"{method.label} ({differences})" if differences else method.label, method.name, stated)


def as_written(ranked: RankedList, content: str) -> list[str]:
    """A list's phrases with the text's capitals, since a method's own could betray it."""
    written = []
    for place, phrase in enumerate(ranked.phrases):
        forms = [" ".join(content[start:end].split()) for start, end in ranked.spans(place)]
        # The spans are also those of the phrase's other forms, such as its plural.
        forms = [form for form in forms if form.casefold() == phrase.casefold()]
        written.append(max(forms, default=phrase))  # Small letters sort last.
    return written


def pooled(
    document: Document, rankings: Mapping[str, Sequence[str]], top: int, language: Language = ENGLISH
) -> Item:
    """The document, without its gold, and the pool of each contender's first `top` phrases."""
    lists = {label: top_phrases(ranking, top, language) for label, ranking in rankings.items()}
    # Alphabetical, so that the spelling shown does not depend on the order of the contenders.
    texts = {
        key: min(phrases[key] for phrases in lists.values() if key in phrases)
        for key in sorted(set().union(*lists.values()))
    }
    # Found afresh for all phrases alike: a method's own offsets could betray it.
    finder = PhraseFinder(document.content, language)
    pool = [
        PooledPhrase(
            text=text,
            key=key,
            spans=tuple(finder.spans(finder.spelt(text))),
            ranks={label: list(phrases).index(key) + 1 for label, phrases in lists.items() if key in phrases},
        )
        for key, text in texts.items()
    ]
    return Item(replace(document, keyphrases=()), tuple(pool))


# Room for phrases that turn out to be spellings of a better one.
_SPARE = 5
_TRIAL_DOCUMENTS = 8
PRACTICE_REVIEWERS = ("You", "Second reviewer")
ALL_KNOWN = (
    "A model in this study was trained on all of these documents, so it would win unfairly. "
    "Choose other documents or another model, or leave that method out."
)

INSTRUCTIONS: dict[Kind, str] = {
    "graded": (
        "Read the text, then grade each phrase by itself.\n"
        "Essential: a summary of the text could not do without it.\n"
        "Acceptable: you might list it among the text’s keywords.\n"
        "Not a keyphrase: too general, beside the point, or not a whole phrase."
    ),
    "paired": (
        "Read the text, then choose the list that would serve better as its keywords.\n"
        "The order within a list means nothing. Point at a phrase to see it in the text."
    ),
}


@dataclass(frozen=True)
class Plan:
    """What the lead asks of a new study.

    `column` is for sampling by column; `chosen` has the ids of documents that are picked by hand.
    """

    contenders: Mapping[Contender, Source]
    kind: Kind = "graded"
    top: int = 5
    documents: int = 20
    sampling: Sampling = "random"
    column: str = ""
    chosen: tuple[str, ...] = ()
    seed: int = 0

    @property
    def settings(self) -> dict[Contender, Settings]:
        """The contenders that keyx ranks."""
        return {one: each for one, each in self.contenders.items() if isinstance(each, Settings)}

    @property
    def outside(self) -> list[OutsideMethod]:
        return [each for each in self.contenders.values() if isinstance(each, OutsideMethod)]

    def __hash__(self) -> int:
        return hash((*self.contenders.items(), *list(vars(self).values())[1:]))


@dataclass(frozen=True)
class Effort:
    """What one document asks of one reviewer, on average."""

    questions: float
    minutes: float


def designed(
    corpus: Corpus, plan: Plan, *, name: str = "", corpus_name: str = "", progress: Progress = quietly
) -> Study:
    """Sample the documents and pool their phrases, as the plan says.

    Passed over are documents in which no method finds a phrase, those that a model was trained on, those
    for which an outside method has no predictions, and spare copies.
    """
    if len(plan.contenders) < (2 if plan.kind == "paired" or plan.sampling == "disagreement" else 1):
        raise KeyxError("Choose more methods: there is nothing to compare yet.")
    order = _in_order_of_choice(corpus, plan)
    order = [number for number in order if have_lists(plan.contenders.values(), corpus.documents[number])]
    spare = find_copies([corpus.documents[number] for number in order])
    order = [number for place, number in enumerate(order) if place not in spare]
    wanted = len(order) if plan.sampling == "chosen" else plan.documents
    searched = max(sampling.MOST_SEARCHED, wanted) if plan.sampling == "disagreement" else wanted
    rankings: dict[int, sampling.Rankings] = {}
    passed_over = 0
    while order and (missing := searched - len(rankings)):
        drawn, order = order[:missing], order[missing:]
        known = set[int]().union(*trained_on(corpus, plan, drawn).values())
        fresh = [number for number in drawn if number not in known]
        passed_over += len(drawn) - len(fresh)
        rankings |= _rankings(corpus, plan, fresh, progress)
    if passed_over and not rankings:
        raise KeyxError(ALL_KNOWN)
    if not rankings:
        raise KeyxError("There are no phrases to judge in these documents. Choose others.")
    sample, language = [*rankings], corpus.language
    if plan.sampling == "disagreement":
        sample = sampling.by_disagreement(rankings, plan.top, language)
    items = tuple(
        pooled(corpus.documents[number], rankings[number], plan.top, language) for number in sample[:wanted]
    )
    contenders, instructions = tuple(plan.contenders), INSTRUCTIONS[plan.kind]
    return Study(
        name,
        plan.kind,
        contenders,
        plan.top,
        items,
        instructions,
        corpus_name,
        plan.sampling,
        plan.seed,
        plan.column,
        passed_over,
        tuned_on={
            contender.label: tuple(corpus.documents[number].id for number in numbers)
            for contender, settings in plan.settings.items()
            if (numbers := tuned_on(settings, corpus, sample[:wanted]))
        },
    )


def trained_on(corpus: Corpus, plan: Plan, numbers: Sequence[int]) -> dict[str, list[int]]:
    """Those of the documents that each contender's model was trained on, by label."""
    return {one.label: seen_by(settings, corpus, numbers) for one, settings in plan.settings.items()}


def effort_per_document(corpus: Corpus, plan: Plan) -> Effort:
    """Estimate what one document asks of a reviewer.

    From a trial on a few documents, so that it can follow a form as it is filled in.
    """
    way = "random" if plan.sampling == "disagreement" else plan.sampling
    few = min(plan.documents, _TRIAL_DOCUMENTS)
    trial = designed(corpus, replace(plan, sampling=way, documents=few, chosen=plan.chosen[:few]))
    items = range(len(trial.items))
    return Effort(sum(map(trial.questions, items)) / len(items), minutes_needed(trial, items) / len(items))


def practice_study() -> Study:
    """A study of the sample, to practise on.

    Small enough for a minute or two. Like any study, it starts without answers.
    """
    contenders = {contender_for(settings): settings for settings in map(Settings, MAIN_METHODS)}
    plan = Plan(contenders, top=3, documents=2)
    return designed(sample_corpus(), plan, name="Practice study", corpus_name="Sample abstracts")


def _in_order_of_choice(corpus: Corpus, plan: Plan) -> list[int]:
    if plan.sampling == "chosen":
        numbers = {document.id: number for number, document in enumerate(corpus.documents)}
        return [numbers[name] for name in dict.fromkeys(plan.chosen) if name in numbers]
    if plan.sampling == "column":
        return sampling.across_column(corpus.documents, plan.column, plan.seed)
    return sampling.at_random(corpus.documents, plan.seed)


def _rankings(
    corpus: Corpus, plan: Plan, numbers: Sequence[int], progress: Progress
) -> dict[int, sampling.Rankings]:
    lists: dict[str, list[list[str]]] = {contender.label: [] for contender in plan.contenders}
    for _, analysis in corpus.batches(numbers, progress):
        for contender, source in plan.contenders.items():
            found = zip(ranked_lists(analysis, source, plan.top + _SPARE), analysis.documents, strict=True)
            lists[contender.label] += [as_written(ranked, document.content) for ranked, document in found]
    return {
        number: dict(zip(lists, own, strict=True))
        for number, *own in zip(numbers, *lists.values(), strict=True)
        if any(own)
    }
