import tomllib
from concurrent.futures import ThreadPoolExecutor

import pytest

from keyx.engine import pipeline
from keyx.engine.documents import Document
from keyx.engine.settings import FitSettings
from keyx.errors import KeyxError
from keyx.readers import NO_COLUMN, Upload, limits
from keyx.storage.workspace.drafts import Draft
from keyx.storage.workspace.export_file import read_export
from keyx.storage.workspace.transfer import export_corpus
from keyx.support.paths import APP_ROOT
from tests.owner import owners_workspace
from tests.readers.files import saved, workbook


@pytest.fixture
def draft():
    return Draft(
        owners_workspace(),
        [Upload("wolves.csv", b"id,title,abstract,notes\nw1,Wolves,Wolves hunt elk.,Seen in May.\n")],
    )


def test_a_column_has_one_role(draft):
    draft.choose_column("title", "notes")
    draft.choose_column("text", "notes")
    [document] = draft.reading().first
    assert (document.title, document.text) == ("Wolves", "Seen in May.")


def test_the_columns_are_still_known_when_a_choice_leaves_no_text(draft):
    draft.reading()
    draft.choose_column("title", NO_COLUMN)
    draft.choose_column("text", NO_COLUMN)
    assert draft.reading().first == []
    assert draft.columns == ["id", "title", "abstract", "notes"]


def test_an_option_that_cannot_be_met_is_taken_back(draft):
    before = draft.reading()
    draft.choose_column("text", "body")
    with pytest.raises(KeyxError, match='no column "body"'):
        draft.reading()
    assert draft.reading() is before


def test_a_double_click_stores_one_corpus(draft, workspace):
    with ThreadPoolExecutor(2) as clicks:
        ids = set(clicks.map(lambda _: draft.store(draft.name), range(2)))
    assert [(entry.id, entry.name) for entry in workspace.corpora.entries()[1:]] == [(*ids, "wolves")]


def test_files_read_again_keep_the_preferences_and_the_topic_names_as_spare(draft, workspace):
    first = draft.store("Wolves")
    workspace.corpora.set_preference(first, "top", 3)
    workspace.corpora.set_preference(first, "topic_names", {"0": "Elk"})
    again = Draft.of_corpus(workspace, first)
    again.choose_column("text", "notes")
    second = again.store(again.name)
    assert [workspace.corpora.documents(id_)[0].text for id_ in (first, second)] == [
        "Wolves hunt elk.",
        "Seen in May.",
    ]
    assert workspace.corpora.preferences(second) == {"top": 3, "spare_topic_names": [["Elk", {}]]}


def test_files_read_again_are_fitted_as_before(draft, workspace):
    first, settings = draft.store("Wolves"), FitSettings(7, "gensim", 42)
    workspace.corpora.save_fit(first, pipeline.fit(workspace.corpora.documents(first), settings))
    assert Draft.of_corpus(workspace, first).fit == settings


def test_the_app_takes_uploads_as_large_as_the_readers_do():
    config = tomllib.loads((APP_ROOT / ".streamlit" / "config.toml").read_text(encoding="utf-8"))
    assert config["server"]["maxUploadSize"] * limits.MB == limits.FILE_BYTES


def test_adding_a_file_keeps_the_columns_and_a_typed_name(draft):
    draft.choose_column("text", "notes")
    draft.reading()
    draft.add([Upload("elk.csv", b"id,abstract,notes\ne1,Elk graze.,Seen in June.\n"), draft.uploads[0]])
    assert [document.text for document in draft.reading().first] == ["Seen in May.", "Seen in June."]
    assert draft.name == "wolves and 1 more"
    draft.rename("Field notes")
    draft.remove(0)
    assert (draft.name, [document.text for document in draft.reading().first]) == (
        "Field notes",
        ["Seen in June."],
    )


def test_a_mended_file_replaces_the_one_that_was_refused(draft):
    for data in (b"", b"Elk graze."):
        draft.add([Upload("elk.txt", data)])
        report = draft.reading().documents.report
    assert (report.documents, report.refusals) == (2, [])


def test_a_choice_goes_with_the_only_file_that_had_its_column(draft):
    draft.add([Upload("elk.csv", b"text\nElk graze.\n")])
    draft.choose_column("text", "notes")
    draft.reading()
    draft.remove(0)
    with pytest.raises(KeyxError, match='no column "notes"'):
        draft.reading()
    assert [document.text for document in draft.reading().first] == ["Elk graze."]


def test_correcting_a_column_keeps_the_other_sheet_and_can_be_taken_back():
    book = workbook(
        May=[["text", "notes"], ["Wolves hunt.", "Seen in May."]], June=[["text"], ["Elk graze."]]
    )
    draft = Draft(owners_workspace(), [Upload("a.xlsx", saved(book))])

    def texts():
        return [document.text for document in draft.reading().first]

    draft.choose_column("text", "notes")
    assert texts() == ["Seen in May.", "Elk graze."]
    draft.change(keep_sheets=False)
    assert texts() == ["Seen in May."]
    draft.choose_column("text", None)
    assert texts() == ["Wolves hunt.", "Elk graze."]


def test_a_stored_corpus_shows_the_names_that_people_know_and_exports_its_own(workspace):
    tags = {"PY": "2020", "SO": "Field Notes", "AU": "Doe, J"}
    corpus_id = workspace.corpora.add("Wolves", [Document("w1", "Wolves hunt elk.", metadata=tags)])
    [shown] = workspace.corpora.documents(corpus_id)
    assert shown.metadata == {"Year": "2020", "Journal": "Field Notes", "Authors": "Doe, J"}
    assert read_export("a.keyx", export_corpus(workspace, corpus_id)).documents[0].metadata == tags
