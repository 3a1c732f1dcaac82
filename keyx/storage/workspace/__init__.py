"""What is stored under KEYX_HOME."""

from keyx.storage.workspace.corpus_store import SAMPLE, CorpusEntry
from keyx.storage.workspace.workspace import Workspace

__all__ = ["SAMPLE", "CorpusEntry", "Workspace"]
