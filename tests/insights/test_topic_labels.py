"""What the map of topics writes in its circles."""

import numpy as np
import pytest

from keyx.figures.topic_figures import map_figure
from keyx.insights.topic_map import TopicMap


@pytest.mark.parametrize(
    ("radius", "lines"),
    [
        (80, ["semi-structured", "interviews", "risk factors", "Ethiopia"]),
        (30, ["Ethiopia"]),
        (22, ["semi…"]),
        (9, []),
    ],
)
def test_a_circle_holds_whole_concepts_or_says_that_one_is_cut(radius, lines):
    layout = TopicMap(np.zeros((1, 2)), np.array([radius]))
    name = "semi-structured interviews, risk factors, Ethiopia"
    (text,) = (
        map_figure(layout, [name.replace("risk", "cardiovascular risk") if radius < 80 else name], [1], 0)
        .data[0]
        .text
    )
    assert text.split("<br>") == ["<b>1</b>", *lines]
