"""What the map of topics writes in its circles, and how long a word's bar is."""

import numpy as np
import pytest

from keyx.analyses.themes.topic_map import TopicMap, TopicWord
from keyx.figures.topic_figures import map_drawing, words_drawing


@pytest.mark.parametrize(
    ("radius", "lines"),
    [
        (80, ["semi-structured", "interviews,", "risk factors,", "Ethiopia"]),
        (30, ["Ethiopia"]),
        (22, ["semi…"]),
        (9, []),
    ],
)
def test_a_circle_holds_whole_concepts_or_says_that_one_is_cut(radius, lines):
    layout = TopicMap(np.zeros((1, 2)), np.array([radius]))
    name = "semi-structured interviews, risk factors, Ethiopia"
    name = name.replace("risk", "cardiovascular risk") if radius < 80 else name
    ((mark,),) = map_drawing(layout, [name], [1], 0).rows
    assert [shape.text for shape in mark.shapes if shape.text] == ["1", *lines]
    assert mark.hint == [f"1 · {name}", "100.0% of all words"]


def test_a_words_bar_is_its_uses_in_the_topic_and_then_in_others():
    words = [TopicWord("reef", 30, 40, [(0, 0.75)]), TopicWord("water", 100, 1200, [(1, 0.9)])]
    (reef,), (water,) = words_drawing(words, 0, ["corals", "oceans"]).rows
    bars = [shape.attributes["width"] for mark in (reef, water) for shape in mark.shapes[2:4]]
    assert [30 * bar / bars[0] for bar in bars] == pytest.approx([30, 10, 100, 1100])
    assert (water.pick, water.hint) == ("water", ["water, used 1,200 times", "90% in 2 · oceans"])
