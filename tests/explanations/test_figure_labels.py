import pytest

from keyx.analyses.explanations.alpha import alpha_sweep
from keyx.analyses.explanations.columns import columns_of
from keyx.analyses.explanations.comparison import compare
from keyx.engine import pipeline
from keyx.engine.documents import Document
from keyx.engine.pipeline.samples import sample_corpus
from keyx.engine.settings import Settings
from keyx.figures.alpha_figures import ranks_across_alpha
from keyx.figures.comparison_figures import rank_moves
from keyx.figures.drawing import ticks
from keyx.figures.theme import label

LONG = "symmetrical coaxial electromagnetic transmission line coupling structure"


def test_a_long_label_is_wrapped_and_stays_text():
    assert label("<b>symmetrical coaxial $5", 14) == "&lt;b&gt;symmetrical<br>coaxial &#36;5"


def test_saved_figures_have_whole_phrases_in_rows_that_are_tall_enough():
    analysis = pipeline.analyse(
        [Document("d", f"We built a {LONG}, and a pump.")], sample_corpus().background
    )
    names = ranks_across_alpha(alpha_sweep(analysis, Settings(), 10)).layout.yaxis.ticktext
    assert names[0].replace("<br>", " ") == LONG
    chosen = [Settings(alpha=step / 5) for step in range(6)]
    figure = rank_moves(compare(columns_of(chosen), [pipeline.rank(analysis, each) for each in chosen], 10))
    box, *lines = figure.rows[0][0].shapes
    assert " ".join(line.text for line in lines) == LONG and box.attributes["height"] > 16 * len(lines) > 16


@pytest.mark.parametrize(
    ("low", "high", "expected"),
    [
        (0.379, 0.421, [0.37, 0.38, 0.39, 0.4, 0.41, 0.42, 0.43]),
        (0, 1, [0, 0.2, 0.4, 0.6, 0.8, 1]),
        (0, 0, [0, 0.002]),
    ],
)
def test_an_axis_has_round_numbers_around_its_values(low, high, expected):
    assert ticks(low, high) == expected
