"""What bibliographic databases and reference managers write."""

import gzip
import json

import pytest

from tests.readers import files
from tests.readers.files import BEES, RECORDS, ROWS, documents, read, records, said, table


def scopus():
    header = ["Authors", "Title", "Source title", "Abstract", "Author Keywords", "Index Keywords", "EID"]
    rows = [["Doe J.", t, "Field Notes", f"{x} © 2021 Elsevier Ltd", k, "Ecology", i] for i, t, x, k in ROWS]
    return table([header, *rows], quoting=1).encode("utf-8-sig")


def zotero(tags_by_hand):
    header = ["Key", "Title", "Publication Title", "Abstract Note", "Manual Tags", "Automatic Tags"]
    rows = [[i, t, "Field Notes", x, *([k, "Animals"] if tags_by_hand else ["", k])] for i, t, x, k in ROWS]
    return table([header, *rows])


def inverted(text):
    words = text.split()
    return {word: [n for n, other in enumerate(words) if other == word] for word in sorted(words)}


WORKS = [
    {
        "id": id_,
        "display_name": title,
        "authorships": [{"author": {"display_name": "Jo Doe"}}],
        "concepts": [{"display_name": "Environmental science of all kinds", "score": 0.5}] * 9,
        "keywords": [{"id": "k", "display_name": phrase, "score": 0.6} for phrase in gold],
        "abstract_inverted_index": inverted(text),
    }
    for id_, title, text, gold in RECORDS
]


def openalex_csv_with_a_column_a_word():
    words = [*inverted(" ".join(text for _, _, text, _ in RECORDS))]
    header = ["id", "display_name", "keywords.display_name", *(f"abstract_inverted_index.{w}" for w in words)]
    rows = [
        [id_, title, "|".join(gold), *("|".join(map(str, inverted(text).get(w, []))) for w in words)]
        for id_, title, text, gold in RECORDS
    ]
    return table([header, *rows])


EXPORTS = {
    "openalex.json": json.dumps({"meta": {"count": 2}, "results": WORKS, "group_by": []}),
    "openalex.jsonl": "\n".join(map(json.dumps, WORKS)),
    "openalex pages.json": json.dumps([{"meta": {}, "results": [work]} for work in WORKS]),
    "openalex snapshot.gz": gzip.compress("\n".join(map(json.dumps, WORKS)).encode()),
    "openalex.parquet": files.parquet(WORKS),
    "openalex by pandas.csv": table([WORKS[0], *(work.values() for work in WORKS)]),
    "openalex by word.csv": openalex_csv_with_a_column_a_word(),
    "openalex.csv": table(
        [
            ["ID", "Display Name", "Abstract", "keywords.display_name", "Publication Year"],
            *([*r, 2021] for r in ROWS),
        ]
    ),
    "scopus.json": json.dumps(
        {
            "search-results": {
                "link": [{"@ref": "self"}],
                "entry": [
                    {"eid": i, "dc:title": t, "dc:description": x, "authkeywords": " | ".join(k)}
                    for i, t, x, k in RECORDS
                ],
            }
        }
    ),
    "ieee.json": json.dumps(
        {
            "articles": [
                {
                    "doi": i,
                    "title": t,
                    "abstract": x,
                    "index_terms": {"ieee_terms": {"terms": ["Ecology"]}, "author_terms": {"terms": k}},
                }
                for i, t, x, k in RECORDS
            ]
        }
    ),
    "refworks.tsv": table([["Reference Id", "Title Primary", "Abstract", "Keywords"], *ROWS], delimiter="\t"),
    "pubmed.xml": files.pubmed_xml(),
    "pubmed.xml.gz": gzip.compress(files.pubmed_xml().encode()),
    "pubmed xml.txt": files.pubmed_xml().encode("utf-16"),
    "central.txt": files.pubmed().replace("PMID- ", "PMC - ").replace("OWN - NLM", "PMID- 5"),
    "other abstract.nbib": files.pubmed().replace("AB  -", "OAB -").replace("OWN - NLM", "PMC - PMC5"),
    "endnote.xml": files.endnote_xml(),
    "jats.xml": f"<pmc-articleset>{''.join(files.jats(*record) for record in RECORDS)}</pmc-articleset>",
    "book.ris": files.ris().replace("TI  -", "BT  -"),
    "chapter.ris": files.ris().replace("TI  -", "BT  - A book\nCT  -"),
    "comments.bib": "%@book{old,\n%  title = {Old},\n@comment{\n@book{older, title = {Older}}\n}\n"
    + files.bibtex().replace(" abstract", " % title = {Draft,\n % of a title},\n abstract"),
    "scopus.csv": scopus(),
    "zotero.csv": zotero(tags_by_hand=True),
    "zotero automatic.csv": zotero(tags_by_hand=False),
    "zotero.json": json.dumps([{"id": i, "title": t, "abstract": x, "keyword": k} for i, t, x, k in ROWS]),
    "savedrecs.txt": files.web_of_science_plain().encode("utf-8-sig"),
    "savedrecs tabs.txt": files.web_of_science_tabs().encode("utf-16"),
    "bibliometrix.xlsx": files.saved(
        files.workbook(Sheet=[["UT", "TI", "AB", "DE", "ID"], *([*row, "ECOLOGY"] for row in ROWS)])
    ),
    "pubmed.txt": files.pubmed().replace("\n", "\r\n"),
    "pubmed.nbib": files.pubmed(),
    "a.ris": files.ris(),
    "publisher.ris": "Provider: A Press\n\n"
    + files.ris().replace("TI  -", "T1  -").replace("AB  -", "N2  -"),
    "one space.ris": files.ris().replace("  - ", " - "),
    "endnote.txt": files.ris().replace("bees\nKW  - ", "bees\n").replace("ER  - ", "ER  -"),
    "a.bib": files.bibtex(),
    "bibtex.txt": "% Saved by hand\n" + files.bibtex(),
    "scopus.bib": "Scopus\nEXPORT DATE: 1 May 2024\n\n"
    + files.bibtex().replace(" keywords", " keywords = {Ecology},\n author_keywords"),
}


@pytest.mark.parametrize("name", EXPORTS)
def test_an_export_gives_titles_abstracts_and_the_authors_keywords(name):
    expected = [(*record[:3], ()) for record in RECORDS] if name.startswith("openalex") else RECORDS
    assert records(name, EXPORTS[name]) == expected


def test_openalexs_keywords_are_a_column_that_can_be_chosen_as_gold():
    assert documents("a.jsonl", EXPORTS["openalex.jsonl"])[0].metadata["keywords"] == ROWS[0][3]
    assert records("a.jsonl", EXPORTS["openalex.jsonl"], gold_column="keywords") == RECORDS
    corrected = [
        ["display_name", "publication_year", "keywords", "keyphrases"],
        ["Bees", 2021, "Life", "bees"],
    ]
    assert documents("a.csv", table(corrected))[0].keyphrases == ("bees",)


@pytest.mark.parametrize("id_", ["https://openalex.org/W1", "WOS:1"])
def test_keywords_beside_no_more_than_a_databases_id_are_the_users_own(id_):
    assert documents("a.csv", table([["id", "title", "keywords"], [id_, "Bees", "DNA"]]))[0].keyphrases == (
        "DNA",
    )
    assert documents("a.ris", f"TY  - JOUR\nID  - {id_}\nTI  - Bees\nKW  - DNA\nER  - ")[0].keyphrases == (
        "DNA",
    )


def article(meta="", body="", attributes=""):
    front = f"<front><article-meta>{meta}<abstract><p>{BEES}</p></abstract></article-meta></front>"
    return f"<article {attributes}>{front}<body><p>{body}</p></body></article>"


def group(attributes, keyword):
    return f"<kwd-group {attributes}><kwd>{keyword}</kwd></kwd-group>"


@pytest.mark.parametrize(
    ("name", "data", "other"),
    [
        ("a.nbib", "PMID- 1\nTI  - Bees\nOTO - KIE\nOT  - Ethics\nOTO - NOTNLM\nOT  - bees\n", "Ethics"),
        (
            "a.xml",
            "<PubmedArticle><MedlineCitation><ArticleTitle>Bees</ArticleTitle>"
            "<KeywordList Owner='NASA'><Keyword>Space</Keyword></KeywordList>"
            "<KeywordList Owner='NOTNLM'><Keyword>bees</Keyword></KeywordList>"
            "</MedlineCitation></PubmedArticle>",
            "Space",
        ),
        (
            "a.xml",
            article(group("xml:lang='fr'", "abeilles") + group("xml:lang='en-GB'", "bees")),
            "abeilles",
        ),
        ("a.xml", article(group("xml:lang='fr'", "ruche") + group("", "bees"), "", "xml:lang='EN'"), "ruche"),
        ("a.xml", article(group("kwd-group-type='MESH'", "Animals") + group("", "bees")), "Animals"),
        ("a.ris", "TY  - JOUR\nTI  - Bees\nKW  - bees\nKW  - ECOLOGY\nAN  - WOS:1\nER  - \n", "ECOLOGY"),
    ],
    ids=range(6),
)
def test_keywords_that_are_not_the_authors_are_an_ordinary_column(name, data, other):
    (document,) = documents(name, data)
    assert (document.keyphrases, document.metadata["other keywords"]) == (("bees",), other)


def test_scopuss_answer_for_one_abstract_is_one_document():
    record = {
        "affiliation": [{"affilname": "A University"}],
        "coredata": {"dc:title": "Bees", "dc:description": BEES},
        "authkeywords": {"author-keyword": [{"$": "bees"}]},
    }
    assert records("a.json", json.dumps({"abstracts-retrieval-response": record})) == [
        ("1", "Bees", BEES, ("bees",))
    ]


def test_a_field_named_like_scopuss_answer_is_a_column():
    lines = "\n".join(json.dumps({"survey-response": f"{BEES} {n}"}) for n in range(2))
    assert records("a.jsonl", lines) == [("1", "", f"{BEES} 0", ()), ("2", "", f"{BEES} 1", ())]


def test_an_article_has_the_year_of_its_publication_and_the_words_of_its_links():
    dates = "".join(
        f"<pub-date pub-type='{kind}'><year>{year}</year></pub-date>"
        for kind, year in (("pmc-release", 2021), ("ppub", 2019))
    )
    body = "The <xref rid='g1'>nest survey</xref> agrees [<xref>4</xref>]."
    (document,) = documents("a.xml", article(dates, body))
    assert document.metadata["year"] == "2019" and document.text.endswith("The nest survey agrees.")


POWERS = "10<sup>5</sup> cells, 10<sup>−3</sup> m<sup>2</sup> on the 1<sup>st</sup> day"


@pytest.mark.parametrize(
    ("name", "data"),
    [
        (
            "a.xml",
            f"<PubmedArticle><a><Abstract><AbstractText>{POWERS}</AbstractText></Abstract></a></PubmedArticle>",
        ),
        ("a.xml", article(body=POWERS)),
        ("a.ris", f"TY  - JOUR\nAB  - {POWERS}\nER  - \n"),
        ("a.html", f"<html><p>{POWERS}</p></html>"),
        ("a.bib", "@book{a, abstract = {10$^5$ cells, $10^{-3}$ m$^2$ on the 1st day}}"),
        ("a.txt", "10$^5$ cells, $10^{-3}$ m$^2$ on the 1st day"),
    ],
    ids=range(6),
)
def test_an_exponent_does_not_run_into_its_number(name, data):
    assert documents(name, data)[0].text.endswith("10⁵ cells, 10⁻³ m2 on the 1st day")


@pytest.mark.parametrize(
    ("written", "gold"),
    [
        (
            "Asthma [*drug therapy, etiology]; *Diet; Aged, 80 and over",
            ("Asthma", "Diet", "Aged, 80 and over"),
        ),
        ("Asthma/etiology/*therapy; Asthma/diagnosis; Diet/methods", ("Asthma", "Diet")),
        ("*asthma/dt [Drug Therapy]; diet /side effect /therapy", ("asthma", "diet")),
        ("Input/output; A* search; *-algebra", ("Input/output", "A* search", "*-algebra")),
        ("[18F]FDG; sepsis [SIRS]; CuSO4·5H2O", ("[18F]FDG", "sepsis [SIRS]", "CuSO4·5H2O")),
    ],
)
def test_subject_headings_lose_their_stars_and_qualifiers(written, gold):
    assert documents("a.csv", table([["title", "keywords"], ["Diet", written]]))[0].keyphrases == gold


def test_a_record_without_an_abstract_keeps_its_title_and_is_reported():
    rows = [["Title", "Abstract"], ["Bees", BEES], ["Editorial", "[No abstract available]"]]
    found = read("scopus.csv", table(rows))
    assert [document.content for document in found.documents] == [f"Bees\n\n{BEES}", "Editorial"]
    assert "a title but no abstract or text: scopus.csv line 3" in said(found)


def test_an_export_without_abstracts_says_so_and_does_not_read_the_authors_instead():
    authors = "Doe J, Roe K, Poe L, Moe M, Zoe N, Joe B, Foe C, Noe D, Coe E, Loe F"
    found = read("pubmed.csv", table([["PMID", "Title", "Authors"], ["12", "Wild bees", authors]]))
    assert [(document.id, document.content) for document in found.documents] == [("12", "Wild bees")]
    assert "no abstracts" in said(found)


def test_the_ids_of_authors_are_not_those_of_documents():
    rows = [["Authors", "Author(s) ID", "Title", "Abstract"], ["Doe J.", "5700;", "Bees", BEES]]
    assert documents("scopus.csv", table(rows))[0].id == "1"


def test_latex_becomes_text_and_bare_signs_stay():
    abstract = r"M\"{u}ller cut {CO$_2$} by 50% \textit{in situ}, for $5 and $10 \& $\alpha$."
    (document,) = documents("a.bib", f"@book{{a, title = {{{{DNA}} tests}}, abstract = {{{abstract}}}}}")
    assert document.content == "DNA tests\n\nMüller cut CO2 by 50% in situ, for $5 and $10 & α."


@pytest.mark.parametrize(
    ("written", "printed"),
    [
        (r"{See \href{http://example.org/a%20b}{our \emph{survey}}.}", "See our survey."),
        (
            r"{\textbeta-cells, {\textOmega} and \textup{words} in \unknown{braces}}",
            "β-cells, Ω and words in braces",
        ),
        ('"On " # CR # {, in C#} # " \\# 1"', "On coral reefs, in C# # 1"),
        ("{Half of 50\n% of reefs}", "Half of 50 % of reefs"),
    ],
)
def test_a_bibtex_value_is_read_as_it_prints(written, printed):
    (document,) = documents("a.bib", f'@string{{cr = "coral reefs"}}\n@book{{a, title = {written}}}')
    assert document.title == printed


@pytest.mark.parametrize(
    "record",
    [
        WORKS[0],
        WORKS[0] | {"abstract_inverted_index": None},
        {"title": RECORDS[0][1], "abstract": None, "references": [{"title": "Ice"}, {"title": "Snow"}]},
        {"title": RECORDS[0][1], "authors": [{"name": "Jo Doe"}], "tags": [{"name": "a b c d e f g h i j"}]},
        {
            "status": "ok",
            "message": {"title": [RECORDS[0][1]], "abstract": BEES, "author": [{"family": "Doe"}]},
        },
    ],
)
def test_a_file_of_one_record_is_one_document_whose_lists_are_not_its_text(record):
    (document,) = documents("a.json", json.dumps(record, indent=1))
    assert (document.title, document.text or BEES) == RECORDS[0][1:3]


def test_json_within_a_cell_is_never_text_or_gold():
    nested = json.dumps([{"id": "the number of one or more things", "score": 1}] * 9)
    rows = [["title", "concepts", "keywords"], ["Bees", nested, nested], ["Ice", nested, '[["ice", 0.5]]']]
    assert [record[1:] for record in records("a.csv", table(rows))] == [
        ("Bees", "", ()),
        ("Ice", "", ("ice",)),
    ]


def test_json_that_is_nested_deeply_within_a_cell_is_no_text_and_no_error():
    deep = "[" + '{"text": [' * 400 + '"a"' + "]}" * 400 + "]"
    rows = [["title", "text", "keywords"], ["Bees", deep, deep]]
    assert records("a.csv", table(rows)) == [("1", "Bees", "", ())]


@pytest.mark.parametrize("title", ["title", "display_name"])
def test_openalex_without_abstracts_does_not_have_its_topics_read_instead(title):
    topics = "Plant and animal studies|Insect and pesticide research|Ecology of the farms of the world"
    found = read("a.csv", table([["id", title, "topics.display_name"], ["openalex.org/W1", "Bees", topics]]))
    assert found.documents[0].content == "Bees"
    assert "no abstracts" in said(found)


def test_the_star_on_a_major_topic_is_no_part_of_a_ris_keyword():
    (document,) = documents("a.ris", "TY  - JOUR\nTI  - Diet\nKW  - *Body image\nKW  - Diet\nER  - \n")
    assert document.keyphrases == ("Body image", "Diet")


def test_of_several_other_abstracts_the_first_that_is_no_placeholder_is_read():
    record = f"PMID- 1\nTI  - Ice\nOAB - Publisher: Abstract available from the publisher.\nOAB - {BEES}\n"
    assert documents("a.nbib", record)[0].text == BEES


def test_a_repeated_citation_key_loses_no_entry():
    found = documents("a.bib", files.bibtex().replace("1.10", "007"))
    assert [(d.id, d.title) for d in found] == [("007", RECORDS[0][1]), ("007-2", RECORDS[1][1])]


def test_a_lone_ris_keyword_keeps_its_comma_where_others_have_a_line_each():
    extra = "TY  - JOUR\nTI  - Diet\nKW  - Diabetes, Type 2\nER  - \n"
    assert documents("a.ris", files.ris() + extra)[-1].keyphrases == ("Diabetes, Type 2",)


@pytest.mark.parametrize("origin", ["DB  - Scopus", "DB  - Embase", "DP  - EBSCOhost"])
def test_keywords_that_a_database_mixes_with_its_own_terms_are_no_gold(origin):
    found = read("a.ris", f"TY  - JOUR\nAB  - {BEES}\nKW  - wild bees\nKW  - nonhuman\n{origin}\nER  - \n")
    (document,) = found.documents
    assert (document.keyphrases, document.metadata["other keywords"]) == ((), "wild bees; nonhuman")
    assert "no gold" in said(found) and "gold" not in found.report.files[0].chosen
