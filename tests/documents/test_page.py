import io
import json
from dataclasses import replace

import openpyxl
import pytest
from streamlit.testing.v1 import AppTest

import keyx
from keyx.analyses.themes.topics import document_topics
from keyx.app.ui.documents import document_table, reading_view
from keyx.app.ui.shared.choice import Choice
from keyx.engine import pipeline
from keyx.engine.documents import Document
from keyx.engine.pipeline.samples import sample_corpus
from keyx.engine.settings import FitSettings, Settings
from keyx.storage.workspace import SAMPLE
from keyx.storage.workspace.guest_limits import Limits
from keyx.support.paths import APP_ROOT
from tests.owner import owners_workspace

PAPERS = [
    (
        "Kelp forests",
        "Sea otters eat urchins. Kelp forests return, unlike coral reefs.",
        "Estes, J.",
        2019,
        "9",
    ),
    (
        "Coral reefs in warm water",
        "Coral reefs bleach. A coral reef recovers.",
        "Ng, A.; Roy, B.",
        2021,
        "120",
    ),
    ("Violin strings", "Gut strings and steel strings differ in tone.", "Müller, C.", 2020, ""),
    ("Fish of coral reefs", "Parrotfish graze on algae in warm water.", "Li, D.; Wu, E.; Ma, F.", 2019, "30"),
]


@pytest.fixture
def papers():
    documents = [
        Document(
            f"p{number}",
            text,
            title,
            metadata={"Authors": authors, "Year": str(year), "Cited by": cited, "DOI": f"10.1000/p{number}"},
        )
        for number, (title, text, authors, year, cited) in enumerate(PAPERS)
    ]
    return stored(documents)


def stored(documents):
    return owners_workspace().corpora.add("Papers", documents, fitted=pipeline.fit(documents, FitSettings()))


@pytest.fixture
def page(monkeypatch):
    """Runs the page for a choice. What it gives its component and its downloads is in `drawn` and `files`."""

    monkeypatch.setattr("streamlit.page_link", lambda *_, **__: None)  # AppTest knows one page only.

    def run(choice, **session):
        app = AppTest.from_file(APP_ROOT / "pages" / "documents.py", default_timeout=90)
        app.drawn, app.files = {}, {}
        for module in (document_table, reading_view):
            monkeypatch.setattr(module, "component", lambda *_: lambda data, **_: app.drawn.update(data))
        monkeypatch.setattr(
            document_table, "download", lambda label, make, _: app.files.update({label: make})
        )
        for key, value in {"choice": choice, **session}.items():
            app.session_state[key] = value
        assert not app.run().exception
        json.dumps(app.drawn)
        return app

    return run


def ids(app):
    return [row["id"] for row in app.drawn.get("rows", [])]


def test_the_table_has_the_columns_that_the_corpus_has(page, papers):
    drawn = page(Choice(papers)).drawn
    assert [each["label"] for each in drawn["columns"]] == [
        "Title and keyphrases",
        "Authors",
        "Year",
        "Cited",
    ]
    assert [row["authors"] for row in drawn["rows"]] == ["Estes", "Ng and Roy", "Müller", "Li et al."]
    answers = stored([Document("1", "The parking is too dear."), Document("2", "More parking, please.")])
    assert [each["label"] for each in page(Choice(answers)).drawn["columns"]] == ["Text and keyphrases"]


@pytest.mark.parametrize("asked", [{"search": "coral reef"}, {"concept": "coral reefs"}])
def test_a_passing_mention_comes_last(page, papers, asked):
    app = page(Choice(papers, **asked))
    assert ids(app) == ["p1", "p3", "p0"]
    assert app.markdown[0].value.startswith("**3 of 4 documents**")


def test_a_difference_lists_the_concepts_documents_in_its_group(page, papers):
    app = page(Choice(papers, concept="coral reefs", group=("Year", "2019", "2020")))
    assert ids(app) == ["p3", "p0"] and "where Year is 2019 or 2020" in app.markdown[0].value


@pytest.mark.parametrize(("descending", "order"), [(True, "1302"), (False, "0312")])
def test_citations_sort_as_numbers_and_the_unknown_come_last(page, papers, descending, order):
    choice = Choice(papers)
    app = page(choice, **{"documents-order": (choice.document_list, ("citations", descending))})
    assert ids(app) == [f"p{number}" for number in order]


def test_a_topics_documents_are_those_of_which_it_is_the_largest_part(page):
    corpus = sample_corpus()
    shares = corpus.analysis(range(len(corpus.documents))).topic_given_document
    own = document_topics(corpus).documents_of(1).tolist()
    assert set(own) == {number for number, row in enumerate(shares) if row.argmax() == 1}
    assert ids(page(Choice(topic=2, phrases="sr"))) == [corpus.documents[number].id for number in own[:20]]


def test_a_list_leaves_in_its_order_as_excel_and_ris(page, papers, tmp_path):
    files = page(Choice(papers, search="coral")).files
    header, *rows = openpyxl.load_workbook(io.BytesIO(files["Excel"]())).active.values
    assert [row[header.index("DOI")] for row in rows] == ["10.1000/p1", "10.1000/p3", "10.1000/p0"]
    assert "coral reef" in rows[0][header.index("extracted phrases")].lower()
    (tmp_path / "list.ris").write_text(files["RIS"](), encoding="utf-8")
    assert [each.title for each in keyx.read(tmp_path / "list.ris")] == [PAPERS[n][0] for n in (1, 3, 0)]


def test_a_guest_saves_only_a_list_that_is_within_their_limit(page, papers, monkeypatch):
    monkeypatch.setattr(Limits, "may_download_whole", lambda _, documents: len(documents) < 4)
    assert list(page(Choice(papers)).files) == []
    assert list(page(Choice(papers, search="coral")).files) == ["Excel", "RIS"]


def test_the_reading_view_has_the_record_and_what_similar_documents_share(page, papers):
    drawn = page(Choice(papers, "p1", reading=True)).drawn
    assert (drawn["authors"], drawn["facts"]) == ("Ng, A.; Roy, B.", ["2021", "120 citations"])
    assert drawn["link"]["address"] == "https://doi.org/10.1000/p1"
    assert [each["id"] for each in drawn["similar"]] == ["p3", "p0"]
    assert "warm water" in drawn["similar"][0]["shared"]
    assert "warm water" not in drawn["similar"][1]["shared"]


def test_a_copy_is_neither_listed_nor_similar(page):
    first, second = sample_corpus().documents[:2]
    corpus = stored([first, replace(first, id="again"), second])
    assert ids(page(Choice(corpus))) == [first.id, second.id]
    assert [each["id"] for each in page(Choice(corpus, "again", reading=True)).drawn["similar"]] == [
        second.id
    ]


def test_a_link_from_before_a_refit_or_with_no_match_gives_no_traceback(page, papers):
    assert len(ids(page(Choice(papers, topic=900, like="gone", group=("Gone", "a"))))) == 4
    assert page(Choice(papers, search="???")).markdown[0].value.startswith("**0 of 4 documents**")


def test_the_keyphrases_follow_alpha_in_the_table_and_in_the_reading_view(page):
    corpus = sample_corpus()
    (apart,) = corpus.keyphrases(Settings("learned", alpha=1), 10, numbers=[0])
    drawn = page(Choice(SAMPLE, corpus.documents[0].id, reading=True)).drawn
    assert [drawn["keyphrases"][place] for place in drawn["lists"][100]] == [each.phrase for each in apart]
    assert drawn["lists"][0] != drawn["lists"][100]
    first = page(Choice(SAMPLE, alpha=1)).drawn["rows"][0]
    assert first["keyphrases"] == [each.phrase for each in apart[:5]]


def test_missing_keywords_are_suggested_as_by_extract_and_never_stored(page):
    documents = list(sample_corpus().documents[:16])
    documents[3] = replace(documents[3], keyphrases=())
    corpus, expected = stored(documents), keyx.extract(documents, top=5, from_gold=True)[3]
    app = page(Choice(corpus))
    assert not any(row["suggested"] for row in app.drawn["rows"])
    next(button for button in app.button if button.label == "Suggest missing keywords").click().run()
    (row,) = app.drawn["rows"]
    assert row["id"] == documents[3].id
    assert row["suggested"] == [[each.phrase, not each.spans] for each in expected]
    assert not owners_workspace().corpora.documents(corpus)[3].keyphrases
