"""The stages that see the corpus, which all models and languages share, and what α does with the corpus."""

import json
from dataclasses import asdict, dataclass
from functools import cache

import numpy as np

from keyx.engine.analysis import Analysis
from keyx.engine.peers import Peers, Profiles
from keyx.engine.rankers import trees
from keyx.engine.rankers.learned.corpus_features import corpus_features
from keyx.engine.rankers.learned.keyword_proposals import Proposals
from keyx.engine.rankers.learned.usage import Usage
from keyx.engine.rankers.parameters import sigmoid
from keyx.engine.settings import DEFAULT_ALPHA
from keyx.engine.words.phrases import Phrases
from keyx.errors import check_version
from keyx.support.arrays import Indices, Vector
from keyx.support.paths import ASSETS

CORPUS_TREES, VERSION = ASSETS / "models" / "learned" / "corpus.json", 1
# With fewer other texts than this, each is ranked as if it were alone.
FEWEST_PEERS = 9
# The corpus stage passes over the candidates whose chance is under 1.5%.
FLOOR = -4.2
# The log-odds from which the trees start for another record's keyword that is no candidate.
LACKING = -5.0
# The exponents on a phrase's spread at α = 0 and at α = 1.
_SHARED, _APART = 0.4, -0.45
# In a larger corpus, a phrase's spread is counted per so many documents.
_SPREAD_PER = 500


@dataclass(frozen=True)
class CorpusTrees:
    """Each adds to the log-odds before it."""

    corpus: str  # by what the other documents take for keyphrases
    keywords: str  # by the other records' keywords

    def log_odds(
        self, peers: Peers, profiles: Profiles, phrases: Phrases, before: Vector, usage: Usage
    ) -> Vector:
        """Shape (phrases,)."""
        has_peers = len(peers) - (peers.rows_of(profiles.texts) >= 0) >= FEWEST_PEERS
        after, rows = before.copy(), np.flatnonzero((before >= FLOOR) & has_peers[phrases.document])
        if len(rows):
            features = corpus_features(peers, profiles, phrases, before, rows, usage)
            after[rows] += trees.predict(self.corpus, features.columns(trees.names(self.corpus)))
        return after

    def chances(self, proposals: Proposals, before: Vector) -> Vector:
        """From the log-odds of the batch's phrases to shape (proposals,)."""
        start = np.full(len(proposals.document), LACKING)
        start[: len(proposals.phrase)] = before[proposals.phrase]
        values = proposals.features.columns(trees.names(self.keywords))
        return sigmoid(start + trees.predict(self.keywords, values))

    def to_json(self) -> str:
        return json.dumps({"version": VERSION} | asdict(self), indent=1) + "\n"


@cache
def corpus_trees() -> CorpusTrees:
    record = json.loads(CORPUS_TREES.read_bytes())
    check_version(record["version"], VERSION, CORPUS_TREES)
    return CorpusTrees(record["corpus"], record["keywords"])


def profiles_of(analysis: Analysis, phrases: Phrases, log_odds: Vector) -> Profiles:
    return Profiles.of(analysis.documents, phrases, sigmoid(log_odds), analysis.phrases)


def in_corpus(analysis: Analysis, phrases: Phrases, alone: Vector, usage: Usage) -> Vector:
    """The log-odds with the analysis's corpus in view, from those of each text alone. Shape (phrases,)."""
    peers = analysis.background.peers
    if peers is None or len(peers) < FEWEST_PEERS:
        return alone
    return corpus_trees().log_odds(peers, profiles_of(analysis, phrases, alone), phrases, alone, usage)


def mentions_of(analysis: Analysis, phrases: Phrases) -> tuple[Indices, Indices]:
    """How many other documents of the corpus have each phrase, and of how many. Shapes (phrases,)."""
    if (peers := analysis.background.peers) is None:
        return np.zeros(len(phrases), int), np.zeros(len(phrases), int)
    return peers.mentions_elsewhere(analysis.documents, phrases)


def alpha_factors(mentions: Indices, others: Indices, alpha: float) -> Vector:
    """What α multiplies each chance by, which is at most 1. At the default α it is 1.

    Below, it grows with the share of the other documents that mention a phrase; above, it falls with that.
    """
    unit = np.maximum(others / _SPREAD_PER, 1)
    spread = 1 + mentions / unit
    if alpha < DEFAULT_ALPHA:
        return (spread / (1 + others / unit)) ** (_SHARED * (1 - alpha / DEFAULT_ALPHA))
    return spread ** (_APART * (alpha - DEFAULT_ALPHA) / (1 - DEFAULT_ALPHA))
