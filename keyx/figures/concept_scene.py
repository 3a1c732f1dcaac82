"""The map of concepts and the charts of their trends, as the plain data that assets/web/concepts draws."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

import numpy as np

from keyx.analyses.concepts.concept_network import ConceptNetwork
from keyx.analyses.concepts.map_layout import map_layout
from keyx.analyses.concepts.overview import Overview
from keyx.analyses.concepts.topic_concepts import home_topics
from keyx.analyses.concepts.trends import Trends
from keyx.engine.analysis import Background
from keyx.figures.theme import NEUTRAL, numbered_topic, topic_colour
from keyx.support.arrays import Indices, Vector
from keyx.support.wording import counted

# Not the topics' colours, since a cluster is no topic. Most are Paul Tol's.
_CLUSTER_COLOURS = (
    "#4477AA", "#EE7733", "#228833", "#EE6677", "#8866DD",
    "#009988", "#CCBB44", "#33BBEE", "#AA3377", "#997755",
)  # fmt: skip
# From viridis, without its ends, which vanish on black and on white.
_YEAR_COLOURS = ("#46479B", "#2F74A0", "#21A087", "#72C85A", "#EBD020")
_TREND_SECTIONS = (
    ("rising", "Rising", "#009E73"),
    ("falling", "Falling", "#D55E00"),
    ("burst", "Bursts that have ended", "#7A68C7"),
)
_LINKS_A_NODE, _NEIGHBOURS_LISTED = 2, 8
_FEWEST_IN_A_PERIOD = 10
MOST_TRENDS_DRAWN = 15
_TRENDS_READING = (
    "A bar is the share of one period's documents that mention the concept, and is faint if they are few. "
    "Longer texts mention more, so all shares are adjusted to texts of the same lengths; point at a bar for "
    "its plain count. The largest change between the two lines comes first."
)


def map_scene(overview: Overview, background: Background, topic_names: Sequence[str]) -> dict[str, Any]:
    network, counts, layout = overview.network, overview.counts, map_layout(overview.network)
    nodes = [
        {
            "label": network.labels[node],
            "lines": layout.lines[node],
            "variants": counts.concepts.variants(concept),
            "x": round(layout.centres[node, 0], 1),
            "y": round(layout.centres[node, 1], 1),
            "radius": round(layout.radii[node], 1),
            "font": layout.fonts[node],
            "cluster": int(network.cluster[node]),
            "documents": int(counts.mentioning[concept]),
            "keyphraseIn": int(counts.nominating[concept]),
        }
        for node, concept in enumerate(network.concepts.tolist())
    ]
    clusters = {
        number: (f"{number + 1} · {name}", _CLUSTER_COLOURS[number % len(_CLUSTER_COLOURS)])
        for number, name in enumerate(network.cluster_names)
    }
    colourings = [_by_group("Cluster", network.cluster, clusters)]
    for entry, members in zip(colourings[0]["key"], network.members, strict=True):
        entry["nodes"] = members  # The first is set in bold.
    if not background.borrowed:
        homes = home_topics(counts.concepts, network.concepts, background)
        topics = {
            t: (numbered_topic(t, topic_names[t]), topic_colour(t)) for t in sorted({*homes.tolist()} - {-1})
        }
        colourings.append(_by_group("Topic", homes, topics))
    if not np.isnan(years := overview.mean_years(network.concepts)).all():
        colourings.append(_by_year(years))
    closest = np.argsort(-network.strength, axis=1, kind="stable")
    return {
        "width": layout.width,
        "height": layout.height,
        "caption": (
            f"The {counted(len(nodes), 'leading concept')} of {counted(counts.documents, 'document')}. "
            "A circle grows with the documents that mention its concept, a label with those where it is a "
            "keyphrase. Lines join each concept to the two that it is most associated with."
        ),
        "nodes": nodes,
        "links": _links(network, closest[:, :_LINKS_A_NODE]),
        "neighbours": [
            [[other, int(network.together[node, other])] for other in row if network.together[node, other]]
            for node, row in enumerate(closest[:, :_NEIGHBOURS_LISTED].tolist())
        ],
        "colourings": colourings,
    }


def _links(network: ConceptNetwork, closest: Indices) -> list[tuple[int, int, float]]:
    pairs = {(min(a, b), max(a, b)) for a, row in enumerate(closest.tolist()) for b in row}
    strongest = network.strength.max(initial=0)
    return [
        (a, b, round(network.strength[a, b] / strongest, 2))
        for a, b in sorted(pairs)
        if network.together[a, b]
    ]


def _by_group(kind: str, group: Indices, looks: dict[int, tuple[str, str]]) -> dict[str, Any]:
    """A colouring by each node's group, whose name and colour `looks` has."""
    return {
        "name": kind,
        "colours": [looks[each][1] if each in looks else NEUTRAL for each in group.tolist()],
        "notes": [f"{kind} {looks[each][0]}." if each in looks else "" for each in group.tolist()],
        "key": [
            {"name": name, "colour": colour, "nodes": np.flatnonzero(group == each).tolist()}
            for each, (name, colour) in looks.items()
        ],
        "isScale": False,
    }


def _by_year(years: Vector) -> dict[str, Any]:
    """A colouring by mean year. The scale runs from the 5th to the 95th percentile."""
    low, high = np.nanpercentile(years, [5, 95])
    stops = np.linspace(low, max(high, low + 0.4), len(_YEAR_COLOURS))
    channels = np.array([list(bytes.fromhex(colour[1:])) for colour in _YEAR_COLOURS]).T

    def colour(year: float) -> str:
        return "#" + bytes(round(np.interp(year, stops, channel)) for channel in channels).hex()

    return {
        "name": "Mean year",
        "colours": [NEUTRAL if np.isnan(year) else colour(year) for year in years],
        "notes": ["" if np.isnan(year) else f"Mean year {year:.1f}." for year in years],
        "key": [{"name": f"{stop:.1f}", "colour": colour(stop), "nodes": []} for stop in stops],
        "isScale": True,
    }


def trend_charts(overview: Overview, trends: Trends) -> dict[str, Any]:
    """Charts of the concepts that rose, fell or burst the most."""
    sections = []
    for kind, title, colour in _TREND_SECTIONS:
        found = [each for each in trends.found if each.kind == kind]
        cards = [
            {
                "label": overview.counts.concepts.label(each.item),
                "said": [f"{percent(p.share)} in {trends.span(p)}" for p in (each.earlier, each.later)],
                "shares": each.shares.round(4).tolist(),
                "mentioning": each.mentioning.tolist(),
                "levels": [asdict(each.earlier), asdict(each.later)],
            }
            for each in found[:MOST_TRENDS_DRAWN]
        ]
        extent = f": the first {len(cards)} of {len(found)}" if len(cards) < len(found) else ""
        if cards:
            sections.append({"title": title + extent, "colour": colour, "cards": cards})
    steps = (trends.times - trends.times[0]) / np.diff(trends.times).min(initial=1)
    return {
        "periods": trends.periods,
        "places": steps.round().tolist(),
        "sizes": trends.sizes.tolist(),
        "fewest": min(_FEWEST_IN_A_PERIOD, float(np.median(trends.sizes)) / 2),
        "sections": sections,
        "reading": _TRENDS_READING,
    }


def percent(share: float) -> str:
    return f"{share:.1%}" if 0 < share < 0.0995 else f"{share:.0%}"
