import json
import re

from keyx.engine import pipeline
from keyx.engine.documents import Document
from keyx.engine.pipeline.samples import sample_corpus
from keyx.engine.settings import Settings
from keyx.exports import html_report


def notes(count):
    documents = [Document(f"n{n}", f"The reef{'abcdefg'[n % 7]} survey is late.") for n in range(count)]
    analysis = pipeline.analyse(documents, sample_corpus().background)
    return pipeline.Corpus(documents, analysis.tokens, analysis.background)


def test_a_report_holds_all_of_230_documents():
    assert html_report.reported_extent(notes(230), 200) == "230 documents"


def test_a_report_of_part_of_a_corpus_says_which_part(monkeypatch):
    monkeypatch.setattr(html_report, "MOST_DOCUMENTS", 3)
    page = html_report.html_report("Notes", notes(7), 2, Settings(), 5, [Settings("tfidf")])
    data = json.loads(re.search(r'id="data">(.*?)</script>', page, re.S)[1])
    assert "The keyphrases of documents 3 to 5 of 7." in page
    assert [each["lists"][0][0] for each in data["documents"]] == [f"reef{x} survey" for x in "cde"]
