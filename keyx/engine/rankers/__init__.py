"""The methods. Each is a module here and an entry of `METHODS`; `method.py` says what both provide."""

from functools import partial

from keyx.engine.rankers import citations
from keyx.engine.rankers.method import Method
from keyx.engine.settings import (
    ALPHA,
    AS_PUBLISHED,
    DAMPING,
    DISTINCT,
    KNOWLEDGE_BASE,
    LITERAL_ALPHA,
    MODEL,
    OVER_CANDIDATES,
    WINDOW,
    WITHOUT,
    Option,
)
from keyx.errors import KeyxError
from keyx.support.wording import listed

# The options of any method that sums word scores, and of one that walks the co-occurrence graph for them.
SUMS = (AS_PUBLISHED, DISTINCT)
WALKS = (WINDOW, OVER_CANDIDATES, DAMPING, *SUMS)

_UNLIKE_ZHANG = (
    "Zhang et al. take any run of nouns and adjectives as a candidate, and remove stop words before tagging "
    "and windowing; keyx builds on Salience Rank's pattern, and tags whole sentences."
)
_FEWER_EDGES = "keyx joins a word to its 48 most related others, not to all."
_SCALED = "keyx takes word features as logarithms, standardised within each text."
_AS_TRAINED = (
    "It takes co-occurrences as logarithms too, gives each sigmoid a bias, and trains by L-BFGS on a "
    "sharpened and sampled AUC, with the L2 penalty on the distance from a plain walk."
)
_EVERY_CANDIDATE = (
    "keyx ranks every candidate, where the paper joins neighbours among the best third of words."
)
_LONG_TEXTS = (
    "In a very long text, keyx keeps the 2,000 most frequent phrases, and relates them within stretches of "
    "4,000 occurrences."
)
_baseline = partial(Method, uses="text", citation=citations.SEAFARER, departures=(_UNLIKE_ZHANG,))
_word_scorer = partial(
    _baseline, options=(MODEL, *SUMS), uses="word counts", departures=(_UNLIKE_ZHANG, _SCALED)
)

_REGISTRY = (
    Method(
        "tpr", "TPR", "Topical PageRank", "#E69F00", "tpr", WALKS,
        citation=citations.TPR,
        departures=("keyx normalises each topic's preference, p(t | w), over the words of the text.",),
    ),
    Method("stpr", "STPR", "Single Topical PageRank", "#009E73", "stpr", WALKS, citation=citations.STPR),
    Method(
        "sr", "SR", "Salience Rank", "#2B83C9", "salience", (ALPHA, LITERAL_ALPHA, *WALKS),
        citation=citations.SALIENCE_RANK,
    ),
    Method(
        "seafarer", "SEAFARER", "Supervised random walk", "#CC79A7", "seafarer",
        (MODEL, *WALKS, WITHOUT, KNOWLEDGE_BASE),
        presets=("inspec",),
        citation=citations.SEAFARER,
        departures=(_UNLIKE_ZHANG, _FEWER_EDGES, _SCALED, _AS_TRAINED),
    ),
    Method(
        "learned", "Learned", "Learned phrase ranker", "#D55E00", "learned", (ALPHA, MODEL, DISTINCT),
        uses="peers",
        sums_words=False,
        presets=("general", "abstracts", "news", "multilingual"),
        any_language="multilingual",
        citation=citations.LIGHTGBM,
        described="keyx's learned ranker, which uses gradient-boosted trees (LightGBM; Ke et al., 2017)",
    ),
    Method("tfidf", "TF-IDF", "Sum of TF-IDF", "#8C8C8C", "tfidf", SUMS, uses="word counts"),
    Method(
        "textrank", "TextRank", "Walk on an unweighted word graph", "#CC6677", "textrank", WALKS,
        uses="text",
        citation=citations.TEXTRANK,
        described=f"TextRank ({citations.TEXTRANK.short})",
        departures=(_EVERY_CANDIDATE,),
    ),
    Method(
        "positionrank", "PositionRank", "Walk biased to early words", "#5B9E4D", "positionrank", WALKS,
        uses="text",
        citation=citations.POSITIONRANK,
        described=f"PositionRank ({citations.POSITIONRANK.short})",
        departures=("keyx does not limit phrases to three words, as the paper does.",),
    ),
    Method(
        "multipartiterank", "MultipartiteRank", "Walk on a graph of phrases", "#6F8FA8", "multipartiterank",
        (DAMPING, *SUMS),
        uses="text",
        sums_words=False,
        citation=citations.MULTIPARTITERANK,
        described=f"MultipartiteRank ({citations.MULTIPARTITERANK.short})",
        departures=(_LONG_TEXTS,),
    ),
    _baseline("brw", "BRW", "Basic random walk", "#999933", "brw", WALKS),
    _baseline(
        "wrw", "WRW", "Knowledge-base walk", "#44AA99", "wrw", (DAMPING, *SUMS, KNOWLEDGE_BASE),
        departures=(_UNLIKE_ZHANG, _FEWER_EDGES),
    ),
    _word_scorer("lr", "LR", "Logistic regression", "#56B4E9", "lr"),
    _word_scorer("ranksvm", "RankSVM", "Pairwise support vector machine", "#7A68C7", "ranksvm"),
    _word_scorer("listnet", "ListNet", "Listwise linear ranker", "#AA4499", "listnet"),
    _word_scorer("gbm", "GBM", "Gradient-boosted trees", "#A6761D", "gbm"),
)  # fmt: skip
METHODS = {method.name: method for method in _REGISTRY}
DEFAULT_METHOD = "learned"
MAIN_METHODS = ("tpr", "stpr", "sr", "seafarer")
# Every option that some method takes, with those methods.
OPTIONS: dict[Option, list[Method]] = {
    option: [method for method in _REGISTRY if option in method.options]
    for option in (*SUMS, *METHODS["sr"].options, *(each for one in _REGISTRY for each in one.options))
}


def taken_by(option: Option) -> str:
    """The methods that take an option, as "SEAFARER and WRW" or "every method but Learned"."""
    others = [method.label for method in _REGISTRY if option not in method.options]
    if len(others) > 1:
        return listed([method.label for method in OPTIONS[option]])
    return " but ".join(["every method", *others])


def method_named(name: str) -> Method:
    if name not in METHODS:
        raise KeyxError(f"There is no method {name!r}. Choose from: {', '.join(METHODS)}.")
    return METHODS[name]
