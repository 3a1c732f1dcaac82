"""Scoring methods, and other systems' predictions, against gold keyphrases."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

from keyx.api.arguments import (
    GivenTexts,
    PathLike,
    Texts,
    fitting_in_language,
    given_texts,
    method_settings,
    strings,
)
from keyx.engine.documents import Keyphrase
from keyx.engine.settings import DEFAULT_ALPHA, DEFAULT_TOP, FitSettings, require
from keyx.errors import KeyxError, warn
from keyx.support.wording import counted, first_few

if TYPE_CHECKING:
    from pandas import DataFrame

    from keyx.analyses.evaluation.outside_methods import OutsideMethod

Ranked = Iterable[str | Keyphrase | tuple[str, float]]
Predictions = PathLike | Mapping[Any, Ranked] | Iterable[Ranked]
_LEADING = ["method", "top", "documents", "precision", "recall", "f", "f_low", "f_high"]


@dataclass(frozen=True, eq=False, repr=False)
class Evaluation:
    """The two tables of `keyx evaluate --format json`."""

    scores: DataFrame  # one row for each method and k
    comparisons: DataFrame  # one row for each pair of methods and k

    def __repr__(self) -> str:
        return str(self.scores[_LEADING].to_string(index=False))

    def _repr_html_(self) -> str:
        return str(self.scores[_LEADING].to_html(index=False))


def evaluate(
    documents: Texts,
    method: str | Iterable[str] | None = None,
    top: int | Iterable[int] | None = None,
    alpha: float = DEFAULT_ALPHA,
    *,
    predictions: Mapping[str, Predictions] | None = None,
    split: str | None = None,
    terms: bool = False,
    language: str | None = None,
) -> Evaluation:
    """Score methods against the documents' gold, with intervals and significance tests.

    `method` and `top` are one or several; by default `top` is 10, or the k of the study that made the gold.
    `predictions` gives each other system's name a file, lists of phrases by document id, or one list a
    document, such as `extract` returns.
    """
    import pandas as pd

    from keyx.analyses.evaluation.assessment import assess
    from keyx.analyses.evaluation.evaluation import DEFAULT_METHODS
    from keyx.analyses.evaluation.pooled_gold import judged_top

    names = DEFAULT_METHODS if method is None else strings(method)
    chosen = [method_settings(name, alpha) for name in dict.fromkeys(names)]
    given = given_texts(documents)
    if top is None:
        top = judged_top(given.documents) or DEFAULT_TOP
    tops = list(dict.fromkeys(top if isinstance(top, Iterable) else [top]))
    require(bool(tops) and min(tops) >= 1, f"top must be at least 1, not {top}.")
    require(
        predictions is None or isinstance(predictions, Mapping),
        'Give the predictions a name, as in predictions={"YAKE": ...}.',
    )
    require(bool(chosen or predictions), "There is nothing to score. Give a method, or predictions.")
    require(
        any(document.keyphrases for document in given.documents),
        "No document has gold keyphrases. Give those of keyx.read, or Document(id, text, keyphrases=...).",
    )
    outside = [_outside(name, each, given) for name, each in (predictions or {}).items()]
    assessment = assess(
        given.documents,
        fitting_in_language(FitSettings(), given.documents, language),
        chosen,
        outside,
        tops=list(map(int, tops)),
        split=split or "",
        terms=terms,
        by_default=method is None,
        say=warn,
    )
    warn(*assessment.notes)
    return Evaluation(pd.DataFrame(assessment.records()), pd.DataFrame(assessment.comparisons()))


def _outside(name: str, predicted: Predictions, given: GivenTexts) -> OutsideMethod:
    """The predictions as a method. It warns of what is odd about them."""
    from keyx.analyses.evaluation.outside_methods import OutsideMethod
    from keyx.analyses.evaluation.prediction_files import read_predictions

    if isinstance(predicted, str | os.PathLike):
        method, warnings = read_predictions(name, Path(predicted), given.documents)
        warn(*warnings)
        return method
    ids = [document.id for document in given.documents]
    require(len(set(ids)) == len(ids), "Predictions need documents with different ids. Give each its own.")
    if isinstance(predicted, Mapping):
        lists = {str(id_): phrases for id_, phrases in predicted.items()}
        unknown = sorted(lists.keys() - set(ids))
        require(
            len(unknown) < len(lists),
            f"{name} has no id of a document ({first_few(ids)}). Give it the documents' ids.",
        )
        if unknown:
            left_out = f"{counted(len(unknown), 'id')} that no document has ({first_few(unknown)})"
            warn(f"{name}: Left out {left_out}.")
    else:
        in_order = list(predicted)
        require(
            len(in_order) == len(given.labels),
            f"{name} has {counted(len(in_order), 'list')} for {counted(len(given.labels), 'text')}. "
            "Give one a text, or a dict by id.",
        )
        lists = {id_: in_order[position] for id_, position in zip(ids, given.positions, strict=True)}
    method = OutsideMethod.of(name, {id_: _phrases(name, id_, lists[id_]) for id_ in ids if id_ in lists})
    return method.for_every_copy(given.documents)


def _phrases(name: str, id_: str, ranked: Any) -> list[str]:
    """A list's phrases without their scores. YAKE and KeyBERT give pairs."""
    if isinstance(ranked, Iterable) and not isinstance(ranked, str):
        firsts = (each[0] if isinstance(each, tuple | list) and each else each for each in ranked)
        phrases = [each.phrase if isinstance(each, Keyphrase) else each for each in firsts]
        if all(isinstance(phrase, str) for phrase in phrases):
            return phrases
    raise KeyxError(f"What {name} has for document {id_} is no list of phrases, or of (phrase, score) pairs.")
