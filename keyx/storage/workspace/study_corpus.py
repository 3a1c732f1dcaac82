"""A study's gold as a stored corpus, which ranks as the studied one did."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, replace
from typing import Any

from keyx.analyses.evaluation.fair_runs import needs_training
from keyx.analyses.evaluation.outside_methods import LONGEST_NAME, OutsideMethod
from keyx.analyses.evaluation.ranked_lists import ranked_lists
from keyx.analyses.review.study import Study
from keyx.engine.documents import Document
from keyx.engine.pipeline import Corpus
from keyx.engine.rankers import METHODS
from keyx.engine.settings import FitSettings, Settings
from keyx.engine.words.base_forms import top_phrases
from keyx.storage.workspace.stored_settings import settings_from, settings_record
from keyx.storage.workspace.workspace import Workspace
from keyx.support.strings import unused_name

# Studies are stored with these names.
_FIT = ("topics", "engine", "seed", "spacy_model", "language", "start")
_SHORTENED = LONGEST_NAME - len("… (10)")


def studied_setup(
    workspace: Workspace, corpus_id: str, fit: FitSettings, contenders: Iterable[Settings]
) -> dict[str, Any]:
    """How a study's lists were made, as JSON for `Study.setup`.

    A corpus has one set of settings and one model a method, so of a method's variants the first holds.
    """
    chosen = sorted(contenders, key=lambda settings: settings.method != "sr")
    shared = replace(chosen[0] if chosen else Settings(), method="sr", model=None)
    preferences = {"settings": settings_record(shared, workspace), "stop_list": asdict(fit.stop_list)}
    for model in filter(None, (settings.model for settings in reversed(chosen))):
        preferences[f"model:{model.method}"] = settings_record(Settings(model.method, model=model), workspace)
    return {"corpus": corpus_id, "fit": _fit_record(fit), "preferences": preferences}


def add_gold_corpus(workspace: Workspace, study: Study, gold: Sequence[Document]) -> tuple[str, FitSettings]:
    """Store the gold with the studied settings. Returns its id, and how to fit it if it is not fitted yet.

    It borrows the studied fit while that exists, since new topics would rank phrases that nobody judged.
    A contender that the corpus cannot rank in the same way keeps its judged lists, as an outside method.
    """
    corpora, setup = workspace.corpora, study.setup
    entries = corpora.entries()
    source = next((entry for entry in entries if entry.id == setup.get("corpus")), None)
    if not setup:  # The study is from before keyx kept its setup.
        source = next((entry for entry in entries if entry.name == study.corpus), None)
    preferences = setup.get("preferences") or (corpora.lasting_preferences(source.id) if source else {})
    studied = corpora.readable_fit(source.id) if source else None
    fit = setup.get("fit") or _fit_record(studied.background.settings if studied else FitSettings())
    fit = {"start": "random", **fit}  # Studies from before LDA had another start do not name it.
    same = studied is not None and _fit_record(studied.background.settings) == _fit_record(FitSettings(**fit))
    fitted = _part_of(studied, gold, study.corpus) if studied and same else None
    corpus_id = corpora.add(
        f"Gold from {study.name}", gold, fitted=fitted, preferences=preferences | {"top": study.top}
    )
    ranked, names = corpora.fitted(corpus_id), list[str]()
    for contender in study.contenders:
        lists = _judged_lists(study, contender.label)
        # As an outside method, a model would escape the check for its training texts.
        if contender.label in study.seen or (
            ranked and _ranks_alike(ranked, contender.method, lists, study.top, preferences, workspace)
        ):
            continue
        names.append(unused_name(_outside_name(contender.label), names))
        workspace.predictions.add(corpus_id, OutsideMethod.of(names[-1], lists, f"the study “{study.name}”"))
    return corpus_id, FitSettings(**fit)


def _judged_lists(study: Study, label: str) -> dict[str, list[str]]:
    """A contender's lists as they were judged, by document."""
    lists = {}
    for item in study.items:
        ranked = {phrase.ranks[label]: phrase.text for phrase in item.pool if label in phrase.ranks}
        lists[item.document.id] = [ranked[rank] for rank in sorted(ranked)]
    return lists


def _ranks_alike(
    corpus: Corpus,
    method: str,
    judged: Mapping[str, Sequence[str]],
    top: int,
    preferences: Mapping[str, Any],
    workspace: Workspace,
) -> bool:
    """Whether the method gives the judged lists under these preferences, and in this release."""
    if method not in METHODS:
        return False
    model = settings_from(preferences.get(f"model:{method}", {}), workspace).model
    settings = replace(settings_from(preferences.get("settings", {}), workspace), method=method, model=model)
    return not needs_training(settings) and all(
        list(top_phrases(found.phrases, top, corpus.language))
        == list(top_phrases(judged[document.id], top, corpus.language))
        for analysis in corpus.analyses()
        for document, found in zip(analysis.documents, ranked_lists(analysis, settings, top), strict=True)
    )


def _outside_name(label: str) -> str:
    """A name that no method of keyx has."""
    name = f"{label} as judged" if any(label == method.label for method in METHODS.values()) else label
    return name if len(name) <= LONGEST_NAME else f"{name[:_SHORTENED]}…"


def _fit_record(fit: FitSettings) -> dict[str, Any]:
    return {name: getattr(fit, name) for name in _FIT}


def _part_of(corpus: Corpus, documents: Sequence[Document], name: str) -> Corpus | None:
    """These documents under the corpus's fit, or None if it lacks one of them."""
    numbers = {document.content: number for number, document in enumerate(corpus.documents)}
    if not all(document.content in numbers for document in documents):
        return None
    note = f"The topics are those of “{name}”, so that the methods rank as they did in the study."
    background = replace(corpus.background, borrowed=True, notes=(note,))
    return Corpus(documents, corpus.tokens.select([numbers[each.content] for each in documents]), background)
