"""The workspace: the stores of all that one catalogue lists."""

from functools import cache
from pathlib import Path

from keyx.analyses.themes.given_names import GIVEN, SPARE
from keyx.storage.workspace.annotation_stores import CorrectionStore, PredictionStore
from keyx.storage.workspace.catalogue import Catalogue
from keyx.storage.workspace.corpus_store import CorpusStore
from keyx.storage.workspace.database import copies_in, make_private
from keyx.storage.workspace.model_stores import IndexStore, ModelStore
from keyx.support.wording import counted


class Workspace:
    """The stored corpora, models and indexes. Cheap to make, and safe in several threads and processes."""

    def __init__(self, home: Path) -> None:
        self.home = home
        self.catalogue = Catalogue(self.home)
        self.limits = self.catalogue.limits
        self.corpora = CorpusStore(self.catalogue)
        self.predictions = PredictionStore(self.catalogue, self.corpora)
        self.corrections = CorrectionStore(self.catalogue, self.corpora)
        self.models = ModelStore(self.catalogue)
        self.indexes = IndexStore(self.catalogue)
        _prepare_once(self.home)

    @property
    def is_guest(self) -> bool:
        return self.limits.is_guest

    def copies(self) -> list[Path]:
        """The copies that were kept of databases before they were converted."""
        return copies_in(self.home)

    def handwork(self, corpus_id: str) -> list[str]:
        """What the user has made or added by hand for a corpus, each kind with its count."""
        preferences, stop_list = self.corpora.preferences(corpus_id), self.corpora.stop_list(corpus_id)
        counts = {
            "correction": len(self.corrections.log(corpus_id)),
            "topic name": len(preferences.get(GIVEN, {})) + len(preferences.get(SPARE, ())),
            "vocabulary edit": len(self.corpora.thesaurus(corpus_id).edits),
            "stop word": len(stop_list.words),
            "stop phrase": len(stop_list.phrases),
            "outside method": len(self.predictions.methods(corpus_id)),
        }
        return [counted(count, kind) for kind, count in counts.items() if count]


@cache
def _prepare_once(home: Path) -> None:
    """Close the folder to other accounts, and remove what a crash left, once in a process."""
    make_private(home)
    Catalogue(home).tidy()
