"""The Settings tab: F against one setting, and a button that adopts the best value."""

from dataclasses import replace

import streamlit as st

from keyx.analyses.evaluation.sweeps import PARAMETERS, Parameter, Tuning, changed, tuning
from keyx.app.ui.evaluate.cached_runs import ADOPTED, adopted_values, sweep_for
from keyx.app.ui.evaluate.documents_tab import METHOD_KEY, documents_behind
from keyx.app.ui.evaluate.scoring_choices import caption, caveats, choose_measure, gold_of, has_gold
from keyx.app.ui.shared import state
from keyx.app.ui.shared.caching import cached
from keyx.app.ui.shared.fit_controls import begin_fit, fit_progress
from keyx.app.ui.shared.view import View
from keyx.app.ui.shared.widgets import chart, method_picker, offer_training, plain, table_downloads
from keyx.engine.settings import Settings
from keyx.figures.evaluation_figures import sweep_figure

_SPELT_OUT = {"top": "Top k", "topics": "Topics (K)"}


def settings_tab(view: View) -> None:
    if not has_gold(view) or fit_progress(view.entry):
        return
    with st.container(horizontal=True, vertical_alignment="bottom"):
        method = method_picker(METHOD_KEY)
        names = [name for name, parameter in PARAMETERS.items() if parameter.applies_to(method)]
        name = st.segmented_control(
            "Setting",
            names,
            default=names[0],
            required=True,
            format_func=lambda name: _SPELT_OUT.get(name, PARAMETERS[name].label),
            key=f"evaluate:setting:{' '.join(names)}",
            persist_state="session",
            help="k is the number of phrases returned, and K the number of topics.",
        )
        measure = choose_measure()
    if not view.can_rank(method):
        offer_training(method)
        return
    if name == "topics" and view.corpus.background.borrowed:
        st.info("This corpus is too small for topics of its own, so there is no K to choose.")
        return
    settings = view.settings_for(method)
    tuned = _tuning(view, settings)
    if not (found := sweep_for(view, method, PARAMETERS[name or names[0]], tuned.numbers, measure.terms)):
        return

    best = None if tuned.obstacle else found.best(measure.micro)[0]
    with st.container(horizontal=True, vertical_alignment="center"):
        if tuned.obstacle:
            st.markdown(f"**No setting can be recommended.** {plain(tuned.obstacle)}", width="stretch")
        else:
            st.markdown(f"**{found.verdict(measure.micro)}**", width="stretch")
        if best is not None and best != found.current:
            st.button(
                f"Adopt {found.parameter.label} = {best:g}",
                type="primary",
                on_click=_adopt,
                args=(view, found.parameter, best),
                help="It then holds for this corpus, on every page and for every method that has it.",
            )
    caption(tuned.description, *caveats(view, len(tuned.numbers), tuned.available))
    curve = found.curve(measure.micro)
    figure = sweep_figure(found.parameter, curve, method, found.current, best)
    points = chart(
        figure, f"f-against-{found.parameter.name}", on_select="rerun", selection_mode="points"
    ).selection.points
    meaning = found.parameter.option.help if found.parameter.option else ""
    caption(meaning, "The band is the 95% interval. Click a point for the documents behind it.")
    table_downloads(
        f"f-against-{found.parameter.name}",
        [found.parameter.name, "f", "f_low", "f_high"],
        lambda: [[value, f.value, f.low, f.high] for value, f in curve.items()],
    )
    for value in [value for value in curve for point in points[:1] if point["x"] == value]:
        st.subheader(f"The documents at {found.parameter.label} = {value:g}", anchor=False)
        refitted = name == "topics" and value != found.current
        tried = None if refitted else changed(settings, found.parameter, value)
        documents_behind(view, found.runs[value], found.top_at(value), tried)


def _adopt(view: View, parameter: Parameter, value: float) -> None:
    view.workspace.corpora.set_preference(
        view.entry.id, ADOPTED, adopted_values(view) | {parameter.name: value}
    )
    if parameter.option:
        state.adopt(**{parameter.option.name: value})
    elif parameter.name == "top":
        state.adopt(top=value)
    else:
        begin_fit(view.entry, replace(view.corpus.background.settings, topics=int(value)))


@cached(32)
def _tuning(view: View, settings: Settings) -> Tuning:
    return tuning(view.corpus, gold_of(view), settings)
