import numpy as np
import pytest

from keyx.analyses.concepts.columns import grouping, metadata_columns
from keyx.engine.documents import Document


def grouped(column, cells):
    groups = grouping([Document(str(i), "", metadata={column: cell}) for i, cell in enumerate(cells)], column)
    return groups.ordered, list(
        zip(groups.values, groups.counts(np.arange(len(cells))).tolist(), strict=True)
    )


@pytest.mark.parametrize(
    ("column", "cells", "ordered", "counts"),
    [
        ("Year", ["2020", "2019", "", "2020", "in press"], True, [("2019", 1), ("2020", 2), ("in press", 1)]),
        ("Year", ["2020.0", "2019.0"], True, [("2019", 1), ("2020", 1)]),
        ("Cited by", ["10", "9", "2019"], True, [("9", 1), ("10", 1), ("2019", 1)]),
        ("Times Cited", ["10", "2019", "1999"], True, [("10", 1), ("1999", 1), ("2019", 1)]),
        ("DP", ["2019 Mar 4", "2019 Jun", "2018"], True, [("2018", 1), ("2019", 2)]),
        ("Date", ["3/4/2019", "24.12.2018"], True, [("2018-12", 1), ("2019-04", 1)]),
        ("when", ["2019-03-04", "2019-03-09T10:00", "2019-01-01"], True, [("2019-01", 1), ("2019-03", 2)]),
        (
            "when",
            [f"{year}-01-01" for year in range(1960, 2000)],
            True,
            [(str(y), 1) for y in range(1960, 2000)],
        ),
        ("Authors", ["Lee; Smith, J.", "Smith, J.;Smith, J."], False, [("Smith, J.", 2), ("Lee", 1)]),
        ("Source", ["ACL 2017", "ACL 2018"], False, [("ACL 2017", 1), ("ACL 2018", 1)]),
        ("Publication Title", ["ACL 2017", "EMNLP 2017"], False, [("ACL 2017", 1), ("EMNLP 2017", 1)]),
        ("Notes", ["", " "], False, []),
    ],
)
def test_documents_are_counted_by_a_columns_values(column, cells, ordered, counts):
    assert grouped(column, cells) == (ordered, counts)


def test_the_year_is_offered_first_and_a_constant_column_not_at_all():
    rows = [{"doi": str(i), "kind": "ab"[i % 2], "Year": str(2000 + i), "db": "Scopus"} for i in range(4)]
    assert metadata_columns([Document("", "", metadata=row) for row in rows]) == ["Year", "kind", "doi"]


def test_an_exports_journal_is_offered_before_its_volumes_and_pages():
    sizes = {"Issue": 2, "BP": 3, "Page start": 4, "Date Added": 2, "Journal": 9, "Year": 5}
    rows = [{column: str(i % size) for column, size in sizes.items()} for i in range(9)]
    offered = metadata_columns([Document("", "", metadata=row) for row in rows])
    assert offered == ["Year", "Date Added", "Journal", "Issue", "BP", "Page start"]
