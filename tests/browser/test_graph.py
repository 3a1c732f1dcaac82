import csv
import re
from xml.etree import ElementTree

import networkx as nx
import pytest
from playwright.sync_api import expect

from keyx.engine import pipeline
from keyx.engine.documents import Document
from keyx.engine.pipeline.samples import sample_corpus
from keyx.engine.settings import FitSettings, Settings
from tests.browser.harness import settle
from tests.browser.steps import more_methods
from tests.owner import owners_workspace

NODES = "element => element.network.body.data.nodes.get()"
PLACES = "element => element.network.getPositions()"
READ_ALL_STEPS = """lesson => [1, 2, 3, 4, 5, 6, 0].flatMap((step) => [0, 1, 2, 3].map((method) => {
  lesson.querySelectorAll("nav button")[step].click();
  lesson.querySelectorAll(".choices .chip")[method].click();
  return lesson.textContent + (lesson.querySelector("img") ? "<IMG>" : "");
})).join()"""


@pytest.fixture(scope="module")
def ranking():
    return pipeline.rank(sample_corpus().analysis([0]), Settings())


@pytest.fixture
def graph(page, app_url):
    page.set_viewport_size({"width": 1280, "height": 1700})
    page.goto(f"{app_url}/graph?corpus=sample&document={sample_corpus().documents[0].id}&alpha=0.4")
    page.locator(".heat.phrases .hm").wait_for()
    page.locator(".badge").first.wait_for()
    settle(page)
    return page


def dots(page):
    return {node["label"]: node for node in page.locator(".network").evaluate(NODES)}


def lit_dots(page):
    return {label for label, node in dots(page).items() if node["lit"]}


def click_between(page, *words):
    network = page.locator(".network")
    places = [
        network.evaluate("(e, id) => e.network.canvasToDOM(e.network.getPosition(id))", id) for id in words
    ]
    network.click(position={axis: sum(place[axis] for place in places) / len(places) for axis in "xy"})


def click_cell(page, what, row, column):
    plot = page.locator(f".heat.{what} .plot")
    place = """(plot, [row, column]) => {
      const { xaxis, yaxis } = plot._fullLayout;
      return { x: xaxis._offset + xaxis.l2p(column), y: yaxis._offset + yaxis.l2p(row) };
    }"""
    plot.click(position=plot.evaluate(place, [row, column]), delay=100)


def choose_method(page, label):
    page.get_by_role("combobox", name="Method").click()
    more_methods(page)
    page.get_by_role("combobox", name="Method").fill(label)
    page.get_by_role("option", name=label).first.click()
    settle(page)


def saved(page, button):
    with page.expect_download() as download:
        button.click()
    return download.value.path()


def fonts(page):
    return {label: node["font"]["size"] for label, node in dots(page).items()}


def test_a_selection_shows_in_the_graph_the_text_and_the_heat_maps(graph, ranking):
    terms = [term.phrase for term in ranking.terms(None)[0]]
    # The weakest word is beyond the rows that a heat map shows at first.
    click_between(graph, dots(graph)[terms[-1]]["id"])
    expect(graph.locator("mark.lit").first).to_have_text(re.compile(terms[-1][:3], re.IGNORECASE))
    expect(graph.locator(".heat.words .ytick tspan")).to_have_text(terms[-1])
    expect(graph.locator(".details")).to_contain_text(f"rank {len(terms)} of {len(terms)}")

    graph.keyboard.press("Escape")
    expect(graph.locator("mark.lit")).to_have_count(0)
    (by_tpr,) = pipeline.rank(ranking.analysis, Settings("tpr")).terms(2)
    expect(graph.locator(".heat.words .textpoint").first).to_have_text(f"{by_tpr[0].score:.4f}"[1:])
    graph.get_by_role("button", name="own walk").click()
    expect(graph.locator(".heat.words .textpoint")).to_have_count(0)
    before = fonts(graph)
    click_cell(graph, "words", 1, 6)
    expect(graph.locator(".details b")).to_have_text(by_tpr[1].phrase)
    assert lit_dots(graph) == {by_tpr[1].phrase} and fonts(graph) != before
    expect(graph.locator(".topics button").nth(6)).to_have_attribute("aria-pressed", "true")

    graph.locator(".piece").get_by_text("the", exact=True).first.click()
    expect(graph.locator(".details")).to_contain_text("It is a stop word.")
    graph.keyboard.press("Escape")
    expect(graph.locator(".network.gliding")).to_have_count(0)
    best = ranking.keyphrases(1)[0][0].phrase
    graph.locator('.badge[data-rank="0"]').click()
    expect(graph.locator(".details b")).to_have_text(best)
    assert len(lit_dots(graph)) == len(best.split())
    graph.get_by_role("button", name="Why this phrase?", exact=True).click()
    expect(graph.get_by_role("dialog")).to_contain_text("Rank 1 of")


def test_alpha_resizes_the_words_in_mid_drag_and_the_window_knits_the_graph(own_server, page, ranking):
    page.goto(f"{own_server.url}/graph?document={sample_corpus().documents[0].id}")
    page.locator(".heat.words .hm").wait_for()
    page.locator(".badge").first.wait_for()
    for part in (".network", ".heat.words"):
        expect(page.locator(part)).to_be_in_viewport(ratio=1)
    word = ranking.terms(1)[0][0].phrase
    page.get_by_label("Select a word").select_option(label=word)
    places, before = page.locator(".network").evaluate(PLACES), fonts(page)
    slider = page.get_by_role("slider", name="α")
    slider.hover()
    page.mouse.down()
    page.mouse.move(1270, 180)
    at_one = pipeline.rank(ranking.analysis, Settings(alpha=1))
    scores = {term.phrase: term.score for term in at_one.terms(None)[0]}
    expect(page.locator(".details")).to_contain_text(f"score {scores[word]:.4f}")
    assert "alpha=0.40" in page.url and fonts(page) != before
    listed = page.locator(".phrases .chip").evaluate_all("chips => chips.map((chip) => chip.lastChild.data)")
    assert listed == [found.phrase for found in at_one.keyphrases(10)[0]]
    page.mouse.up()
    page.wait_for_url(re.compile("alpha=1"))
    settle(page)
    assert page.locator(".network").evaluate(PLACES) == places

    page.get_by_label("Count only").uncheck()
    expect(page.get_by_text("Words with no neighbour")).to_be_visible()
    page.get_by_role("slider", name="Window").fill("10")
    expect(page.get_by_text("Words with no neighbour")).to_have_count(0)
    assert lit_dots(page) == {word}


def test_a_selection_outlasts_the_method_and_seafarer_shows_its_relations(graph):
    graph.get_by_label("Select a word").press("ArrowDown")
    word = min(dots(graph), key=str.casefold)
    choose_method(graph, "SEAFARER")
    expect(graph.locator(".details")).to_contain_text("SEAFARER score")
    assert lit_dots(graph) == {word}
    graph.keyboard.press("Escape")
    graph.locator(".details .link").first.click()
    heads = ["Edge", "Co-occurrence", "Similar topics", "Knowledge base", "Learned weight"]
    expect(graph.locator(".details thead th")).to_have_text(heads)
    heaviest = pipeline.rank(sample_corpus().analysis([0]), Settings("seafarer")).walk.graph.max()
    expect(graph.locator(".details td").last).to_have_text(f"{heaviest:.3f}")

    choose_method(graph, "TF-IDF")
    graph.keyboard.press("Escape")
    expect(graph.locator(".details")).to_contain_text("TF-IDF takes no walk")


def test_the_graph_keeps_its_room_while_its_library_is_on_the_way(page, app_url):
    held = []
    page.route("**/vis-network.min.js", lambda route: held.append(route))
    page.goto(f"{app_url}/graph")
    page.locator(".heat.phrases .hm").wait_for()
    before = page.locator(".network").bounding_box()["height"]
    held[0].continue_()
    page.locator(".badge").first.wait_for()
    assert page.locator(".network").bounding_box()["height"] == pytest.approx(before, rel=0.1)


def test_figures_and_tables_are_saved(graph, ranking):
    words = set(ranking.analysis.words.labels)
    for what in ("the graph", "the heat map of words"):
        drawing = ElementTree.parse(saved(graph, graph.get_by_label(f"Save {what} as SVG")))
        assert ranking.terms(1)[0][0].phrase in drawing.getroot().itertext()
        assert saved(graph, graph.get_by_label(f"Save {what} as PNG")).read_bytes().startswith(b"\x89PNG")
    network = nx.read_graphml(saved(graph, graph.get_by_role("button", name="GraphML")))
    assert {label for _, label in network.nodes(data="label")} == words
    table = saved(graph, graph.get_by_role("button", name="CSV").first).read_text(encoding="utf-8-sig")
    header, *rows = csv.reader(table.splitlines())
    assert {row[0] for row in rows} == words
    assert len(header) == 1 + ranking.analysis.background.topics.size


def test_odd_documents_get_a_result_or_a_message_on_both_pages(own_server, page):
    texts = [document.text for document in sample_corpus().documents[:30]]
    markup = "The <img src=x> tag costs $5 and $10 in *stars* markets, says the [a](b) report."
    odd = {
        "long": " ".join(texts),
        "markup": markup,
        "bare": "It is red.",
        "one": "A cat.",
        "none": "It is so.",
    }
    documents = [
        Document(name, text) for name, text in [*odd.items(), *((text[:40], text) for text in texts)]
    ]
    workspace = owners_workspace()
    corpus = workspace.corpora.add("Odd", documents)
    workspace.corpora.save_fit(corpus, pipeline.fit(documents, FitSettings(topics=12)))
    workspace.corpora.set_preference(
        corpus, "topic_names", {str(topic): "<img src=x> $5" for topic in range(12)}
    )
    page.goto(f"{own_server.url}/graph?corpus={corpus}&document=long")

    def next_document(shows):
        settle(page)
        page.get_by_role("button", name=re.compile(r"^Next(?! step)")).click()
        expect(page.get_by_test_id("stMain").get_by_text(shows).filter(visible=True).first).to_be_visible()

    expect(page.get_by_text("drawn is its strongest part")).to_be_visible()
    expect(page.locator(".topics button").first).to_contain_text("<img src=x> $5")
    finder = page.get_by_label("Select a word")
    for place in range(1, 200, 23):
        finder.select_option(index=place)
        assert page.locator("mark.lit").count() > 0
    for shows in (markup, "no nouns that could make a keyphrase", "A cat.", "has no word graph"):
        next_document(shows)

    page.goto(page.url.replace("/graph", "/learn").replace("document=none", "document=long"))
    for shows in ("markets", re.compile("^red$"), re.compile("^cat$"), "has no word graph"):
        text = page.locator(".lesson").evaluate(READ_ALL_STEPS)
        assert "Phrase scores" in text and not re.search("NaN|undefined|Infinity|<IMG>", text)
        next_document(shows)
