"""The Train tab: training a method on the corpus, and what a model has learned."""

from collections import Counter
from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

import streamlit as st

from keyx.analyses.evaluation.corpus_training import TrainingSplit
from keyx.analyses.evaluation.splits import ALL, TEST, TRAIN
from keyx.analyses.explanations.model_summary import curve, edge_weights, figures_of, node_weights, provenance
from keyx.app.ui.evaluate.scoring_choices import gold_of
from keyx.app.ui.shared import state
from keyx.app.ui.shared.job_progress import follow
from keyx.app.ui.shared.view import View
from keyx.app.ui.shared.widgets import chart, download, file_box, file_name, method_label, mirrored, plain
from keyx.app.visitor import visitors_jobs, visitors_workspace
from keyx.engine.knowledge import open_index
from keyx.engine.models import TrainedModel
from keyx.engine.rankers import METHODS
from keyx.engine.rankers.method import Method
from keyx.errors import KeyxError
from keyx.figures.model_figures import auc_figure, choice_figure, weights_figure
from keyx.storage.jobs.training_jobs import TrainingJob, start_training, training_key
from keyx.storage.workspace.export_file import checked_model

if TYPE_CHECKING:
    from plotly.graph_objects import Figure

_SUPERVISED = [method.name for method in METHODS.values() if method.supervised]
_MOST_SPLITS = 10
_MEGABYTES = 50
_METRICS = {
    "auc": (
        "AUC",
        ".3f",
        "How often a word of a gold keyphrase outscores another word of its text. 0.5 is chance.",
    ),
    "damping": ("Damping", "g", "How much of a word's score comes from its neighbours in the graph."),
    "exponent": (
        "Exponent",
        "g",
        "Word scores are raised to this power, then summed. Below 1 it favours longer phrases.",
    ),
}


def training_panel(view: View) -> None:
    asked = st.query_params.get("train")
    method = METHODS[asked if asked in _SUPERVISED else _SUPERVISED[0]]
    _trainer(view, method)
    if models := _models(method):
        _model_card(view, method, models)
    else:
        st.info(f"{method.label} has no model yet. Train one above, or upload one below.")
    _uploader()


def _trainer(view: View, method: Method) -> None:
    gold, key = gold_of(view), training_key(view.entry.id, method.name)
    earlier = visitors_jobs().status(key)
    running = earlier is not None and earlier.state == "running"
    left, middle, right = st.columns([5, 4, 2], vertical_alignment="bottom")
    left.selectbox("Method", _SUPERVISED, format_func=method_label, **mirrored("train", method.name, _open))
    if not gold:
        st.info(
            "Training needs gold keyphrases, and this corpus has none. Import it again with a column "
            "“keyphrases”, its phrases separated by semicolons, or choose the sample in the sidebar."
        )
        return
    splits = _splits(gold)
    split = middle.selectbox("Learn from", list(splits), format_func=splits.__getitem__, key=f"{key}:split")
    right.button(
        "Train",
        type="primary",
        icon=":material/model_training:",
        width="stretch",
        disabled=running,
        on_click=state.errors_as_notices()(partial(start_training, view.workspace)),
        args=(view.entry.id, view.settings_for(method.name), split),
    )
    st.caption(f"{method.summary} {_plan(view, method, TrainingSplit.of(gold, split), gold)}")
    status = follow(key)
    if running and not (status and status.state == "running"):
        st.rerun()  # It ended while this page was being drawn.
    if status and status.state == "done":
        _show(method.name, TrainingJob.result_of(status))
        visitors_jobs().forget(key)
        st.toast("The model is trained.", icon=":material/check:")


def _splits(gold: dict[int, str]) -> dict[str, str]:
    """The label of each split to learn from, the default first."""
    sizes = Counter(split for split in gold.values() if split not in ("", ALL))
    labels = {split: f"The split “{split}” ({size:,})" for split, size in sizes.most_common(_MOST_SPLITS)}
    first = {TRAIN: f"The split “{TRAIN}” ({sizes[TRAIN]:,})"} if TRAIN in sizes else {}
    return first | {ALL: f"All documents with gold ({len(gold):,})"} | labels


def _plan(view: View, method: Method, division: TrainingSplit, gold: dict[int, str]) -> str:
    sentences = []
    if method.name == "seafarer" and view.settings.damping is not None:
        sentences.append(f"The damping stays at {view.settings.damping:g}, as Method settings has it.")
    if division.split in (ALL, TEST) and TEST in gold.values():
        sentences.append("It will see the test split, so its scores there will flatter it.")
    return " ".join(sentences)


def _model_card(view: View, method: Method, models: dict[str, str]) -> None:
    in_use = method.model_in(view.settings_for(method.name)) if view.can_rank(method.name) else None
    shown = st.session_state.get(f"shown-model:{method.name}")
    if shown not in models:
        shown = next((key for key in models if _model(method, key) == in_use), next(iter(models)))
    model = _model(method, shown)
    with st.container(border=True):
        with st.container(horizontal=True, vertical_alignment="bottom"):
            chosen = mirrored("shown-model", shown, lambda key: _show(method.name, key))
            st.selectbox("Model", list(models), format_func=models.__getitem__, **chosen)
            st.button(
                "In use on every page" if model == in_use else "Use on every page",
                type="secondary" if model == in_use else "primary",
                icon=":material/check:",
                disabled=model == in_use,
                on_click=state.adopt,
                kwargs={"model": model},
            )
            name = file_name(f"{method.name} {model.name}".lower(), ".json")
            download("Download", model.to_json, name, "download-model")
        st.caption(provenance(model) + " The Scores tab compares the model in use with the other methods.")
        _mismatch(view, model)
        if figures := figures_of(model):
            for column, (name, value) in zip(st.columns(len(_METRICS)), figures.items(), strict=False):
                label, form, meaning = _METRICS[name]
                column.metric(label, format(value, form), help=meaning)
        _charts(model, method.colour)


def _mismatch(view: View, model: TrainedModel) -> None:
    window, base = model.history.get("window"), model.history.get("knowledge_base")
    differences = [f"a window of {window}"] if window not in (None, view.settings.window) else []
    if base is not None and base != open_index(view.settings.kb).name:
        differences.append(f"the knowledge base {base}")
    if differences:
        st.warning(plain(f"It was trained with {' and '.join(differences)}, unlike Method settings now."))


def _charts(model: TrainedModel, colour: str) -> None:
    for place, (title, note, figure) in enumerate(_figures(model, colour)):
        if place % 2 == 0:
            row = st.columns(2, gap="medium")
        with row[place % 2]:
            st.subheader(title, anchor=False)
            st.caption(note)
            chart(figure, f"{model.method}-{title.lower().replace(' ', '-')}")


def _figures(model: TrainedModel, colour: str) -> Iterator[tuple[str, str, "Figure"]]:
    """The title, a note and the figure, for all that the model can show."""
    chosen = figures_of(model)
    if weights := edge_weights(model):
        note = "A relation with more weight ties two words more strongly."
        yield "Edge weights", note, weights_figure(weights, colour)
    if weights := node_weights(model):
        note = "A negative weight favours low values, such as an early position."
        yield "Word weights", note, weights_figure(weights, colour)
    if (aucs := curve(model, "auc", ("training", "validation"))) is not None:
        yield (
            "Learning",
            "Lines that stay together mean that it carries to new texts.",
            auc_figure(aucs, colour),
        )
    if "damping" in chosen and (trials := curve(model, "dampings", ("damping", "auc"))) is not None:
        note = "0 uses the words' features alone, and 1 the edges alone."
        yield "Choosing the damping", note, choice_figure(trials, chosen["damping"], "Damping", "AUC", colour)
    elif "exponent" in chosen and (trials := curve(model, "exponents", ("exponent", "f"))) is not None:
        note = "The mean of the phrases' micro F at 5, 10 and 15."
        yield (
            "Choosing the exponent",
            note,
            choice_figure(trials, chosen["exponent"], "Exponent", "F", colour),
        )


def _uploader() -> None:
    # A new key empties the widget once its file is stored.
    key = f"model-upload:{st.session_state.get('models-uploaded', 0)}"
    file = file_box(
        "Import a model",
        _MEGABYTES,
        type="json",
        key=key,
        help="A file from Download, or from `keyx train`, for any method.",
    )
    if file is None:
        return
    try:
        visitors_workspace().limits.require_owner("import models")
        model = checked_model(file.getvalue(), file.name)
        _show(model.method, visitors_workspace().models.add(model))
    except KeyxError as error:
        st.error(plain(str(error)))
        return
    st.session_state["models-uploaded"] = st.session_state.get("models-uploaded", 0) + 1
    _open(model.method)
    st.rerun()


def _models(method: Method) -> dict[str, str]:
    """The label of each preset, by its name, and of each stored model, by its id."""
    presets = {preset: f"{preset} (comes with keyx)" for preset in method.presets}
    return presets | {entry.id: entry.name for entry in visitors_workspace().models.entries(method.name)}


def _model(method: Method, key: str) -> TrainedModel:
    return method.load_model(key) if key in method.presets else visitors_workspace().models.load(key)


def _open(method: str) -> None:
    st.query_params["train"] = method


def _show(method: str, key: str) -> None:
    st.session_state[f"shown-model:{method}"] = key
