"""The concepts that tell two groups of documents apart."""

from typing import Any

import numpy as np
import streamlit as st

from keyx.analyses.concepts.columns import Grouping
from keyx.analyses.concepts.contrasts import GroupContrasts, find_contrasts
from keyx.analyses.concepts.discoveries import FALSE_DISCOVERY_RATE, FEWEST_MENTIONING
from keyx.app.ui.concepts.concept_view import COUNTS_HINT, ConceptView
from keyx.app.ui.shared import state
from keyx.app.ui.shared.column_counts import (
    FOR_GROUPS,
    column_grouping,
    column_names,
    lacks_column,
    made_up_years,
)
from keyx.app.ui.shared.document_filters import is_range, value_picker
from keyx.app.ui.shared.keyphrase_downloads import methods_text
from keyx.app.ui.shared.picks import clickable_chart
from keyx.app.ui.shared.widgets import plain, table_downloads
from keyx.exports.concepts_paragraph import contrasts_sentence
from keyx.figures.count_figures import contrast_figure
from keyx.support.wording import counted

_DRAWN_A_SIDE = 10
_MOST_VALUES_IN_A_LINK = 50


def two_groups(shown: ConceptView) -> None:
    view, chosen = shown.view, shown.counts.chosen
    if not (columns := column_names(view)):
        lacks_column(view, FOR_GROUPS)
        return
    by, left, right = st.columns([2, 3, 3], gap="medium")
    column = by.selectbox("Column", columns, key=f"grouped:{view.entry.id}", persist_state="session")
    groups, key = column_grouping(view, column), f"{view.entry.id}:{column}"
    is_pair = len(groups.values) == 2
    opening = _halves(groups) if is_range(groups) else (slice(1), slice(1, 2) if is_pair else None)
    with left:
        first, first_name = value_picker("One group", groups, f"first:{key}", opening[0])
    with right:
        label = "The other" if is_range(groups) or is_pair else "The other, or empty for all the rest"
        second, second_name = value_picker(label, groups, f"second:{key}", opening[1])
    if not first:
        st.info("Choose the values of the first group.")
        return
    ones = groups.having(set(first))
    others = groups.having(set(second)) if second else groups.having(set(groups.values)) & ~ones
    contrasts = find_contrasts(shown.concepts, ones & chosen, others & chosen)
    if not all(contrasts.sizes):
        st.info("One of the groups has no documents of its own. Change the groups, or widen the filter.")
        return
    values = first, second or [value for value in groups.values if value not in first]
    _result(shown, contrasts, column, (first_name, second_name or "anything else"), values)
    if groups.ordered and (warning := made_up_years(view)):
        st.caption(warning)


def _halves(groups: Grouping) -> tuple[slice, slice]:
    """The earlier and the later values, with about as many documents each."""
    upto = np.cumsum(groups.members.sum(axis=1))
    cut = int(np.abs(upto[:-1] - upto[-1] / 2).argmin()) + 1
    return slice(cut), slice(cut, None)


def _result(
    shown: ConceptView,
    contrasts: GroupContrasts,
    column: str,
    names: tuple[str, str],
    values: tuple[list[str], list[str]],
) -> None:
    found, label, tested = contrasts.found, shown.concepts.label, len(contrasts.tested)
    groups = [f"{column} is {name}" for name in names]
    sides = [each for each in found if each.difference > 0], [each for each in found if each.difference < 0]
    drawn = [*sides[0][:_DRAWN_A_SIDE], *reversed(sides[1][:_DRAWN_A_SIDE])]
    if drawn:
        labels = [label(each.item) for each in drawn]
        figure = contrast_figure(drawn, labels, groups)

        def open_documents(point: dict[str, Any]) -> None:
            """List the concept's documents in the group that mentions it more."""
            own = values[int(drawn[point["y"]].difference < 0)]
            group = (column, *own) if len(own) <= _MOST_VALUES_IN_A_LINK else None
            state.open_documents(concept=labels[point["y"]], group=group)

        clickable_chart(figure, "two-groups", open_documents)
    else:
        st.info(f"No concept differs by more than chance and the texts' length explain. {COUNTS_HINT}")
    sizes = [
        f"{name} ({counted(size, 'document')})" for name, size in zip(names, contrasts.sizes, strict=True)
    ]
    said = [plain(f"{column}: {' against '.join(sizes)}.")]
    if found:
        said.append(
            "Figures are the shares of documents that mention a concept, and whiskers are 95% intervals. "
            "Longer texts mention more, so both are adjusted to texts of the same lengths; point at a bar "
            "for its plain counts, or click it for its documents."
        )
    said.append(
        f"keyx tested the {counted(tested, 'leading concept')} that {FEWEST_MENTIONING} or more documents "
        f"mention, and keeps the expected share of false findings under {FALSE_DISCOVERY_RATE:.0%}."
    )
    if len(drawn) < len(found):
        said.append(f"The downloads have all {len(found):,} that differ.")
    if contrasts.in_both:
        said.append(f"Left out for being in both groups: {counted(contrasts.in_both, 'document')}.")
    st.caption(" ".join(said))
    if found:
        header = [f"{what} where {group}" for what in ("documents", "adjusted share") for group in groups]
        table_downloads(
            "two-groups",
            ["concept", *header, "difference", "95% from", "95% to", "odds ratio", "q"],
            lambda: (
                [label(c.item), *c.mentioning, *c.shares, c.difference, *c.interval, c.odds_ratio, c.q]
                for c in found
            ),
        )
    with st.expander("For your methods section"):
        methods_text(contrasts_sentence(tested, column, sizes, shown.filters), "two-groups")
