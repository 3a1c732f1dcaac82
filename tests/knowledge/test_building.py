import bz2
import gzip
import lzma
from pathlib import Path
from xml.sax.saxutils import escape

import numpy as np
import pytest
from gensim.test.utils import datapath

from keyx.cli import main
from keyx.engine.knowledge import open_index
from keyx.engine.knowledge.index_building import build_index
from keyx.engine.knowledge.wiki_dumps import article_links
from keyx.engine.words.stems import stem_key
from keyx.errors import KeyxError


def page(title, text="", namespace=0, redirect=None):
    alias = f'<redirect title="{redirect}" />' if redirect else ""
    revision = f"<revision><text>{escape(text)}</text></revision>"
    return f"<page><title>{title}</title><ns>{namespace}</ns>{alias}{revision}</page>"


def dump(*pages):
    return (
        '<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.11/"><siteinfo><sitename>Wikipedia</sitename>'
        '<dbname>tinywiki</dbname><namespaces><namespace key="0" /><namespace key="1">Talk</namespace>'
        f"</namespaces></siteinfo>{''.join(pages)}</mediawiki>"
    ).encode()


DUMP = dump(
    page("Cat", "A [[mammal]] that chases [[Dog|hounds]]. See [[Cat]] and [[Talk:Debate]]."),
    page("Dog", "A [[mammal]] that chases the [[house cat]]."),
    page("Farm", "Has [[cat]]s, more [[Cat|cats]], [[dog]]s and a [[combine_harvester#Use|machine]]."),
    page("Mammal", "Such as the [[Kitty]]."),
    page("Kitty", "#REDIRECT [[House cat]]", redirect="House cat"),
    page("House cat", "#REDIRECT [[Cat]]", redirect="Cat"),
    page("Talk:Debate", "[[Dog]]", namespace=1),
)
LINKS = [("Farm", "Café"), ("Farm", "Paris, Texas"), ("Café", "Crème brûlée"), ("Señor", "Café")]


def built(tmp_path, content, name="links.txt"):
    (tmp_path / name).write_bytes(content)
    return build_index(tmp_path / name)


def sets(index):
    return {key: set(index.links[index.bounds[r] : index.bounds[r + 1]]) for key, r in index.row_of.items()}


def related(index, one, other):
    rows = index.rows([stem_key(one), stem_key(other)])
    assert rows.min() >= 0
    return index.relatedness(rows, rows)[0, 1]


@pytest.mark.parametrize(
    ("name", "pack"),
    [("a.xml", bytes), ("a.xml.bz2", bz2.compress), ("a.xml.gz", gzip.compress), ("a.xz", lzma.compress)],
)
def test_a_dump_worked_by_hand(tmp_path, name, pack):
    index = built(tmp_path, pack(DUMP), name)
    assert (index.name, index.pages) == ("Wikipedia (tinywiki)", 4)
    assert {key: len(members) for key, members in sets(index).items()} == {
        **dict.fromkeys(["cat", "kitti", "hous"], 3),
        **dict.fromkeys(["dog", "hound", "mammal"], 2),
        **dict.fromkeys(["machin", "combin", "harvest"], 1),
    }
    assert related(index, "kitty", "cats") == related(index, "hound", "dog") == 1
    # Dog is linked from Cat and Farm, the harvester from Farm: 1 - (log 2 - log 1) / (log 4 - log 1)
    assert related(index, "dog", "machine") == pytest.approx(0.5)


def test_a_word_stands_for_the_article_it_most_often_names(tmp_path):
    pages = [page(name, "[[Mercury (planet)|Mercury]] [[Venus]]") for name in "AB"]
    pages += [page("C", "[[Mercury (element)|mercury]] [[Zinc]]")]
    index = built(tmp_path, dump(*pages))
    assert (related(index, "mercury", "venus"), related(index, "mercury", "zinc")) == (1, 0)


def test_a_circle_of_redirects_does_no_harm(tmp_path):
    pages = [page("Hen", redirect="Egg"), page("Egg", redirect="Hen"), page("Farm", "[[Hen]] [[Cow]]")]
    assert related(built(tmp_path, dump(*pages)), "hen", "cow") == 1


def test_only_links_to_articles_count():
    markup = (
        "[[File:A.png|thumb|A [[lion]] rests]] [[Category:Cats]] [[:category:Cats]] [[fr:Chat]] [[#History]] "
        "<!-- [[Hidden]] --> <nowiki>[[Shown]]</nowiki> [[Alien: Covenant|film]] [[AT&amp;T]]"
    )
    links = list(article_links(markup, {"file", "category"}))
    assert links == [("Lion", ""), ("Alien: Covenant", "film"), ("AT&T", "")]


def test_a_list_worked_by_hand(tmp_path):
    index = built(tmp_path, b"A\tCat\nA\tDog\nB\tCat\nB\tCat\nC\tD\nE\tF\nCat\tCat\n", "pets.tsv")
    assert (index.name, index.pages) == ("pets", 8)
    assert related(index, "cats", "dogs") == pytest.approx(1 - np.log(2) / np.log(8))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize(
    ("head", "line"),
    [
        ("# A comment, with a comma\n\n", "{0}\t{1}\n"),
        ("Source,Target\r\n", '{0},"{1}"\r\n'),
        ("My links;;\n;;\nweight;to;from\n", "1;{1};{0}\n"),
        ("", " {0} \t{1}\t\r"),
        ("", "https://en.wikipedia.org/wiki/{0}\thttps://en.wikipedia.org/wiki/{1}\n"),
    ],
)
def test_a_list_reads_the_same_however_it_was_saved(tmp_path, head, line, encoding):
    index = built(tmp_path, (head + "".join(line.format(*link) for link in LINKS)).encode(encoding))
    assert index.pages == 5
    assert sets(index) == {"café": {0, 4}, "pari": {0}, "texa": {0}, "crème": {1}, "brûlée": {1}}


def test_a_title_is_not_taken_for_a_header(tmp_path):
    assert built(tmp_path, b"Film\tWar\nFrom Here to Eternity\tWar\n").pages == 3


def test_spellings_of_one_title_are_one_page(tmp_path):
    lines = ["Le Café", "le_Caf%C3%A9", "Le Cafe\u0301", "Le Café#Menu"]
    assert built(tmp_path, "".join(f"Farm\t{line}\n" for line in lines).encode()).pages == 2


def test_accents_far_down_a_list_are_read(tmp_path):
    assert "café" in built(tmp_path, ("Farm\tCat\n" * 30_000 + "Farm\tCafé\n").encode()).row_of


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.tsv", b"", "no links"),
        ("a.tsv", b"1\t2\n2\t3\n", "not page numbers"),
        ("a.tsv", b"A\tB\n\nB\tC\nD\n", "line 4 is not a link"),
        ("a.csv", b"A,B,3\n", "head two of the columns"),
        ("a.csv", "Farm,Café\nFarm,Crème\n".encode("cp1252"), "Save it as UTF-8"),
        ("a.png", bytes(range(256)), "not text"),
        ("a.xml", dump(page("Cat", "No links.")), "no links"),
        ("a.xml", DUMP[:-50], "cut short"),
        ("a.xml.bz2", bz2.compress(DUMP)[:-50], "cut short"),
        ("a.xml.gz", DUMP, "damaged"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_source_is_refused_with_its_name_and_the_cause(tmp_path, name, content, message):
    with pytest.raises(KeyxError, match=f"{name}.*{message}"):
        built(tmp_path, content, name)


def test_the_command_writes_an_index(tmp_path, capsys):
    (tmp_path / "wiki.xml").write_bytes(DUMP)
    assert main(["kb", "build", str(tmp_path / "wiki.xml"), "-o", str(tmp_path / "wiki.npz")]) == 0
    assert "9 words, 4 pages" in capsys.readouterr().err
    assert open_index(tmp_path / "wiki.npz").name == "Wikipedia (tinywiki)"


@pytest.mark.parametrize(
    ("source", "output", "message"),
    [
        ("absent.xml", "a.npz", "Could not read"),
        ("wiki.xml", "absent/a.npz", "Cannot write"),
        ("wiki.xml", ".", "Cannot write"),
        ("wiki.xml", "wiki.xml", "would be overwritten"),
    ],
)
def test_the_command_refuses_bad_paths_and_loses_nothing(tmp_path, capsys, source, output, message):
    (tmp_path / "wiki.xml").write_bytes(DUMP)
    assert main(["kb", "build", str(tmp_path / source), "-o", str(tmp_path / output)]) == 1
    assert message in capsys.readouterr().err
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [DUMP]


def test_an_excerpt_of_english_wikipedia():
    index = build_index(
        Path(datapath("enwiki-latest-pages-articles1.xml-p000000010p000030302-shortened.bz2"))
    )
    assert (index.name, index.pages) == ("Wikipedia (enwiki)", 106)
    assert related(index, "Plato", "Aristotle") > related(index, "Plato", "NASA")


def test_wikispeedia(reference):
    path = reference / "data" / "wikispeedia-links.tsv"
    links = [line.split("\t") for line in path.read_text(encoding="utf-8").splitlines() if "\t" in line]
    physics, chemistry = (
        {source for source, target in links if target == t} for t in ("Physics", "Chemistry")
    )
    small, large = sorted([len(physics), len(chemistry)])
    pages = len({title for link in links for title in link})
    expected = 1 - np.log(large / len(physics & chemistry)) / np.log(pages / small)
    assert related(build_index(path), "physics", "chemistry") == pytest.approx(expected)
