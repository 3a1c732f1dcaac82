"""The map of concepts and the charts of their trends, as the plain data that assets/web/concepts draws."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

import numpy as np

from keyx.analyses.concepts.concept_network import ConceptNetwork
from keyx.analyses.concepts.map_layout import map_layout
from keyx.analyses.concepts.overview import Overview
from keyx.analyses.concepts.trends import Trend, Trends
from keyx.analyses.themes.topics import Topic, topics_named
from keyx.figures.theme import NEUTRAL
from keyx.support.arrays import Indices, Vector
from keyx.support.wording import counted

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


def map_scene(overview: Overview) -> dict[str, Any]:
    network, counts, layout = overview.network, overview.counts, map_layout(overview.network)
    region = {topic: place for place, topic in enumerate(network.regions)}
    nodes = [
        {
            "label": network.labels[node],
            "lines": layout.lines[node],
            "variants": counts.concepts.variants(concept),
            "x": round(layout.centres[node, 0], 1),
            "y": round(layout.centres[node, 1], 1),
            "radius": round(layout.radii[node], 1),
            "font": layout.fonts[node],
            "region": region.get(int(network.topic[node]), -1),
            "documents": int(counts.mentioning[concept]),
            "keyphraseIn": int(counts.nominating[concept]),
        }
        for node, concept in enumerate(network.concepts.tolist())
    ]
    colourings = [_by_topic(network, topics_named(overview.topic_names))]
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
            + _regions_note(len(region), len(overview.topic_names))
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


def _regions_note(regions: int, topics: int) -> str:
    if regions == topics:
        return f" The regions are the corpus's {topics} topics."
    return f" The regions are {regions} of the corpus's {topics} topics." if regions else ""


def _by_topic(network: ConceptNetwork, topics: Sequence[Topic]) -> dict[str, Any]:
    """The colouring by topic. Its key has an entry for each region, whose first node is set in bold."""
    homes = [topics[place] if place >= 0 else None for place in network.topic.tolist()]
    return {
        "name": "Topic",
        "colours": [topic.colour if topic else NEUTRAL for topic in homes],
        "notes": [f"Topic {topic.label}." if topic else "" for topic in homes],
        "key": [
            {"name": topics[t].label, "number": topics[t].number, "colour": topics[t].colour, "nodes": nodes}
            for t, nodes in network.regions.items()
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
        label = overview.counts.concepts.label
        cards = [_card(trends, each, label(each.item), colour) for each in found[:MOST_TRENDS_DRAWN]]
        extent = f": the first {len(cards)} of {len(found)}" if len(cards) < len(found) else ""
        if cards:
            sections.append({"title": title + extent, "cards": cards})
    return _charts(trends, sections, _TRENDS_READING)


def topic_trend_charts(topics: Sequence[Topic], trends: Trends) -> dict[str, Any]:
    """A chart for each topic, under what its test found."""
    titles = {kind: title for kind, title, _ in _TREND_SECTIONS} | {"steady": "No significant change"}
    sections = []
    for kind, title in titles.items():
        found = [(each, topics[each.item]) for each in trends.tested if each.kind == kind]
        if cards := [_card(trends, each, topic.label, topic.colour) for each, topic in found]:
            sections.append({"title": title, "cards": cards})
    reading = "A bar is the topic's share of one period's documents, and is faint if they are few."
    return _charts(trends, sections, reading)


def _card(trends: Trends, trend: Trend, label: str, colour: str) -> dict[str, Any]:
    return {
        "label": label,
        "colour": colour,
        "said": [f"{percent(part.share)} in {trends.span(part)}" for part in (trend.earlier, trend.later)],
        "shares": trend.shares.round(4).tolist(),
        "mentioning": trend.mentioning.tolist(),
        "levels": [asdict(trend.earlier), asdict(trend.later)],
    }


def _charts(trends: Trends, sections: list[dict[str, Any]], reading: str) -> dict[str, Any]:
    steps = (trends.times - trends.times[0]) / np.diff(trends.times).min(initial=1)
    return {
        "periods": trends.periods,
        "places": steps.round().tolist(),
        "sizes": trends.sizes.tolist(),
        "fewest": fewest_for_a_share(trends),
        "sections": sections,
        "reading": reading,
    }


def fewest_for_a_share(trends: Trends) -> float:
    """The share of a period with fewer documents than this says little."""
    return min(_FEWEST_IN_A_PERIOD, float(np.median(trends.sizes)) / 2)


def percent(share: float) -> str:
    return f"{share:.1%}" if 0 < share < 0.0995 else f"{share:.0%}"
