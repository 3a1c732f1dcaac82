import math
from itertools import pairwise

import numpy as np
import pytest
from gensim.test.utils import datapath
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import spearmanr

from keyx.engine.knowledge import LinkIndex, open_index
from keyx.engine.words.stems import stem_key
from keyx.errors import KeyxError


def index_of(sets, pages, name="Tiny"):
    bounds = np.cumsum([0, *map(len, sets.values())])
    links = np.array([page for members in sets.values() for page in sorted(members)], dtype=np.int32)
    return LinkIndex(name, pages, {key: row for row, key in enumerate(sets)}, bounds, links)


def equation_6(one, other, pages):
    if not one & other:
        return 0
    if one == other:
        return 1
    small, large = sorted([len(one), len(other)])
    return max(0, 1 - math.log(large / len(one & other)) / math.log(pages / small))


@pytest.fixture
def tiny():
    return index_of({"cat": {0, 1, 2, 3}, "dog": {2, 3}, "café": {9}, "real time": {3, 8}, "time": {8}}, 16)


def test_relatedness_worked_by_hand(tiny):
    rows = tiny.rows(["cat", "dog", "café", "unknown"])
    # cat and dog: 1 - (log 4 - log 2) / (log 16 - log 2) = 2/3
    expected = [[1, 2 / 3, 0, 0], [2 / 3, 1, 0, 0], [0, 0, 1, 0], [0, 0, 0, 0]]
    np.testing.assert_allclose(tiny.relatedness(rows, rows), expected)


@given(st.data(), st.lists(st.sets(st.integers(0, 7), min_size=1), min_size=1, max_size=6))
def test_relatedness_is_equation_6_for_any_sets(data, sets):
    index = index_of({str(row): members for row, members in enumerate(sets)}, 8)
    choices = st.lists(st.integers(-1, len(sets) - 1), max_size=8).map(lambda rows: np.array(rows, dtype=int))
    rows, with_unknown = data.draw(choices), [*sets, set()]
    for columns in (rows, data.draw(choices)):
        expected = [[equation_6(with_unknown[i], with_unknown[j], 8) for j in columns] for i in rows]
        expected = np.reshape(expected, (len(rows), len(columns)))
        np.testing.assert_allclose(index.relatedness(rows, columns), expected, atol=1e-12)


@pytest.mark.parametrize("words", [40, 128, 129])
def test_blocks_give_the_same_values_as_the_whole(words):
    index = open_index()
    rows = np.argsort(-np.diff(index.bounds))[:words]
    blocks = [index.relatedness(rows[start:stop], rows) for start, stop in pairwise([0, 7, words])]
    np.testing.assert_array_equal(np.vstack(blocks), index.relatedness(rows, rows))


def test_an_unknown_compound_takes_its_last_part(tiny):
    assert tiny.rows(["real time", "run time", "time step", ""]).tolist() == [3, 4, -1, -1]


def test_coverage_is_the_share_of_known_keys(tiny):
    assert tiny.coverage(["cat", "dog", "café", "unknown"]) == 0.75
    assert tiny.coverage([]) == 0


def test_a_saved_index_opens_under_any_name_and_is_read_again_once_changed(tiny, tmp_path):
    path = tmp_path / "links.kb"
    tiny.save(path)
    opened, rows = open_index(path), np.arange(5)
    assert (opened.name, opened.row_of) == ("Tiny", tiny.row_of)
    np.testing.assert_array_equal(opened.relatedness(rows, rows), tiny.relatedness(rows, rows))
    assert open_index(path) is opened
    index_of({"cat": {0}}, 2, name="Other").save(path)
    assert open_index(path).name == "Other"


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(KeyxError, match=r"absent\.npz.*Check the path"):
        open_index(tmp_path / "absent.npz")


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"keyx_link_index": 2}, "newer keyx"),
        ({"pages": 3}, "damaged"),
        ({"rows": np.array([0, 1])}, "damaged"),
        ({"bounds": np.array([0, 6, 4, 7, 9, 10])}, "damaged"),
        ({"links": np.array([{}], dtype=object)}, "damaged"),
    ],
)
def test_a_newer_or_inconsistent_file_is_refused(tiny, tmp_path, change, message):
    tiny.save(tmp_path / "good.npz")
    with np.load(tmp_path / "good.npz") as good:
        np.savez(tmp_path / "bad.npz", **{**good, **change})
    with pytest.raises(KeyxError, match=message):
        open_index(tmp_path / "bad.npz")


def test_a_file_cut_short_is_refused(tiny, tmp_path):
    tiny.save(tmp_path / "good.npz")
    whole = (tmp_path / "good.npz").read_bytes()
    for length in range(0, len(whole), 97):
        (tmp_path / "cut.npz").write_bytes(whole[:length])
        with pytest.raises(KeyxError, match="damaged"):
            open_index(tmp_path / "cut.npz")


def test_wordnet_agrees_with_people_on_wordsim_353():
    index = open_index()
    table = np.genfromtxt(datapath("wordsim353.tsv"), dtype=str, delimiter="\t")
    one, other = (index.rows([stem_key(word) for word in table[:, side]]) for side in (0, 1))
    assert index.name == "WordNet"
    assert spearmanr(index.relatedness(one, other).diagonal(), table[:, 2].astype(float))[0] > 0.68


def test_wordnet_knows_irregular_plurals():
    plural, singular = open_index().rows([stem_key("criteria"), stem_key("criterion")])
    assert plural == singular >= 0
