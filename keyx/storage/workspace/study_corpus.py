"""A study's gold as a stored corpus, which ranks as the studied one did."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import asdict, replace
from typing import Any

from keyx.analyses.evaluation.outside_methods import LONGEST_NAME, OutsideMethod
from keyx.analyses.review.study import Contender, Study
from keyx.analyses.review.study_design import contender_for
from keyx.engine.documents import Document
from keyx.engine.pipeline import Corpus
from keyx.engine.rankers import METHODS
from keyx.engine.settings import FitSettings, Settings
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
    others = [one for one in study.contenders if not _ranks_alike(one, preferences, bool(fitted), workspace)]
    for method in _judged_lists(study, others):
        workspace.predictions.add(corpus_id, method)
    return corpus_id, FitSettings(**fit)


def _ranks_alike(
    contender: Contender, preferences: Mapping[str, Any], same_fit: bool, workspace: Workspace
) -> bool:
    """Whether a corpus with these preferences has the contender's settings, model and, if it matters, fit."""
    method = METHODS.get(contender.method)
    if method is None or (method.uses_corpus and not same_fit):
        return False
    model = settings_from(preferences.get(f"model:{method.name}", {}), workspace).model
    shared = settings_from(preferences.get("settings", {}), workspace)
    return contender_for(replace(shared, method=method.name, model=model)).settings == contender.settings


def _judged_lists(study: Study, contenders: Iterable[Contender]) -> Iterator[OutsideMethod]:
    """The contenders' lists as they were judged, under names that no method of keyx has."""
    own_labels, names = {method.label for method in METHODS.values()}, list[str]()
    for label in (one.label for one in contenders):
        lists = {}
        for item in study.items:
            ranked = {phrase.ranks[label]: phrase.text for phrase in item.pool if label in phrase.ranks}
            lists[item.document.id] = [ranked[rank] for rank in sorted(ranked)]
        name = f"{label} as judged" if label in own_labels else label
        names.append(unused_name(name if len(name) <= LONGEST_NAME else f"{name[:_SHORTENED]}…", names))
        yield OutsideMethod.of(names[-1], lists, f"the study “{study.name}”")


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
