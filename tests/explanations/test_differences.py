import re
from dataclasses import replace

import pytest

from keyx.analyses.explanations.alpha import alpha_sweep, opening_document
from keyx.analyses.explanations.columns import columns_of
from keyx.analyses.explanations.comparison import agreement, compare
from keyx.analyses.explanations.differences import differences
from keyx.engine import pipeline
from keyx.engine.documents import Document
from keyx.engine.pipeline.samples import sample_corpus
from keyx.engine.rankers import MAIN_METHODS, METHODS
from keyx.engine.rankers.salience import corpus_specificity, topic_specificity
from keyx.engine.settings import Settings


@pytest.fixture(scope="module")
def analysis():
    return sample_corpus().analysis([opening_document(sample_corpus())])


def explained(analysis, *chosen, count=6):
    rankings = [pipeline.rank(analysis, settings) for settings in chosen]
    comparison = compare(columns_of(chosen), rankings, 10)
    found = differences(comparison, rankings, analysis.background.topic_names, count)
    return [(comparison.phrases[each.phrase], each) for each in found]


def test_the_sample_opens_on_one_of_its_most_disputed_documents():
    found = agreement(sample_corpus(), range(120), [Settings(method) for method in MAIN_METHODS], 10)
    assert opening_document(sample_corpus()) in found.numbers[:12]


def test_the_sample_opens_on_a_document_of_two_topics_whose_list_alpha_changes(analysis):
    assert analysis.topic_given_document.max() < 0.93
    assert len(alpha_sweep(analysis, Settings(), 10).only_at(0)) >= 3


def test_equal_columns_have_no_differences(analysis):
    assert explained(analysis, Settings(), Settings()) == []


def test_the_ends_of_alpha_differ_by_a_specificity_that_the_word_has(analysis):
    found = explained(analysis, Settings(alpha=0), Settings(alpha=1))
    assert len({phrase.text for phrase, _ in found}) == 6 and {each.high for _, each in found} == {0, 1}
    ends = corpus_specificity(analysis), topic_specificity(analysis)
    for phrase, each in found[:3]:
        assert phrase.ranks[each.high] < phrase.ranks[each.low]
        word, share = re.search(r"gives “(.+?)”.*? ([\d.]+)% of its preference", each.figures).groups()
        own = ends[each.high][analysis.words.labels.index(word)]
        assert float(share) == pytest.approx(100 * own / ends[each.high].sum(), abs=0.051)
        assert f"“{word}” a bigger head start" in each.gist and "%" not in each.gist
        names = "common in the corpus", "special to a topic"
        place = analysis.words.labels.index(word)
        facts = {f"{name}: {end[place]:.2f}" for name, end in zip(names, ends, strict=True)}
        assert (
            set()
            < set(re.findall(r"(?:common in the corpus|special to a topic): [\d.]+", each.figures))
            <= facts
        )


def test_tpr_names_a_topic_and_its_share_of_the_text(analysis):
    reasons = " ".join(each.figures for _, each in explained(analysis, Settings("tpr"), Settings(alpha=0)))
    name, share = re.search(r"topic “([^”]+)”, which is (\d+)%", reasons).groups()
    topic = analysis.background.topic_names.index(name)
    assert int(share) == round(100 * analysis.topic_given_document[0, topic])


def test_a_wider_window_is_explained_by_an_edge(analysis):
    chosen = Settings(), Settings(window=8)
    _, first = explained(analysis, *chosen)[0]
    taker, share, giver = re.search(r"edge to “(.+?)” takes (\d+)% of what “(.+?)”", first.figures).groups()
    graph, place = (
        pipeline.rank(analysis, chosen[first.high]).walk.graph.toarray(),
        analysis.words.labels.index,
    )
    assert f"ties “{taker}” more closely to “{giver}”" in first.gist
    assert int(share) == round(100 * graph[place(taker), place(giver)] / graph[place(giver)].sum())


def test_the_rank_that_a_borrowed_exponent_would_give_is_the_rankers_own(analysis):
    chosen = Settings(), Settings("seafarer", exponent=0.2)
    phrase, each = next(pair for pair in explained(analysis, *chosen) if "'s exponent" in pair[1].figures)
    effects = "favours long phrases more than SR does", "evens out word scores more than SR does"
    assert each.gist.removeprefix("SEAFARER ").startswith(effects)
    borrowed = replace(chosen[each.high], exponent=chosen[each.low].exponent or 1)
    order = [found.phrase for found in pipeline.extract(analysis, borrowed, 100)[0]]
    assert each.figures.endswith(f"would rank it {order.index(phrase.text) + 1}.")


def test_a_phrase_that_one_column_has_no_candidate_for_says_why():
    text = "Sensors join the Internet of Things. The Internet of Things needs cheap sensors."
    analysis = pipeline.analyse([Document("d", text)], sample_corpus().background)
    reasons = {
        p.text: each.gist for p, each in explained(analysis, Settings("tpr"), Settings(as_published=True))
    }
    assert reasons["Internet of Things"] == "SR does not rank it. “of” is a stop word."


@pytest.mark.parametrize("method", [m for m in METHODS if not METHODS[m].supervised or METHODS[m].presets])
def test_every_method_can_be_set_against_another(analysis, method):
    found = explained(analysis, Settings(method), Settings(alpha=1, damping=0.3, as_published=True))
    assert found and all(each.gist.endswith(".") and "nan" not in each.figures.split() for _, each in found)


def check_card(analysis, chosen, phrase, card):
    """Check a card's cause against the two rankings. Returns the kind of cause."""
    high, low = (pipeline.rank(analysis, chosen[column]) for column in (card.high, card.low))
    rank_high, rank_low = phrase.ranks[card.high], phrase.ranks[card.low]
    names = [METHODS[chosen[column].method].label for column in (card.high, card.low)]
    if "does not rank it" in card.gist:
        assert rank_low is None
        return "no candidate"
    assert rank_high < rank_low
    if trial := re.search(r"would rank it (\d+)", card.figures):
        assert 3 * (int(trial[1]) - rank_high) >= rank_low - rank_high
    above = [found.phrase for found in high.keyphrases(rank_high)[0]]
    rivals = [row for row in low.best(rank_low)[0] if analysis.written(low.phrases, [row])[0] not in above]
    own, said_of_high = low.best(rank_low)[0][-1], card.gist.startswith(names[0])
    quoted = [
        analysis.words.labels.index(word)
        for word in re.findall("“(.+?)”", card.gist)
        if word in analysis.words.labels
    ]
    if "favours long phrases" in card.gist:
        lengths = low.phrases.members.sum(axis=1)
        gaps = lengths[own] - lengths[rivals]
        assert (gaps > 0 if said_of_high else gaps < 0).mean() > 0.5
        assert ("only" in card.gist) != said_of_high
        return "length"
    if "evens out" in card.gist:
        exponents = [ranking.settings.exponent or 1 for ranking in (high, low)]
        assert (exponents[0] < exponents[1]) == said_of_high == ("rivals" in card.gist)
        return "exponent"
    if "bigger head start" in card.gist:
        shares = [ranking.walk.preference / ranking.walk.preference.sum() for ranking in (high, low)]
        assert said_of_high and shares[0][quoted[0]] > shares[1][quoted[0]]
        return "preference"
    if "more closely" in card.gist:
        columns = [ranking.walk.graph.toarray()[:, quoted[1]] for ranking in (high, low)]
        assert columns[0][quoted[0]] / columns[0].sum() > columns[1][quoted[0]] / (columns[1].sum() or 1)
        return "edges"
    if "comes more from" in card.gist:
        assert ("neighbours" in card.gist) == (high.walk.damping > low.walk.damping)
        return "damping"
    if "recur and come early" in card.gist:
        assert ("ahead of" in card.gist) == (high.prominence is not None)
        return "prominence"
    if numbers := re.search(r"is word no. (\d+) .* and no. (\d+)", card.gist):
        assert int(numbers[1]) < int(numbers[2])
        return "word scores"
    if "likes" in card.gist:
        assert ("likes most" in card.gist) == (chosen[card.high].method == "learned")
        return "feature"
    return "none"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("chosen", "documents", "kinds"),
    [
        (list(map(Settings, MAIN_METHODS)), 120, {"length", "exponent", "preference", "edges"}),
        ([Settings(), Settings("tfidf"), Settings("learned")], 20, {"word scores", "feature"}),
        (
            [Settings(), Settings("tpr", damping=0.2), Settings("stpr", as_published=True)],
            20,
            {"damping", "prominence"},
        ),
    ],
)
def test_every_cause_agrees_with_the_ranks(chosen, documents, kinds):
    found = []
    for number in range(documents):
        analysis = sample_corpus().analysis([number])
        found += [check_card(analysis, chosen, *card) for card in explained(analysis, *chosen, count=3)]
    assert kinds <= set(found) and found.count("none") < len(found) / 10
