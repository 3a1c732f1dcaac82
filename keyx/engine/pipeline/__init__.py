"""The stages in order: tag, fit, rank. All that lies above comes in through here."""

from keyx.engine.pipeline.corpus import Corpus, analyse, extract, rank
from keyx.engine.pipeline.fitting import fit, refit, with_peers

__all__ = ["Corpus", "analyse", "extract", "fit", "rank", "refit", "with_peers"]
