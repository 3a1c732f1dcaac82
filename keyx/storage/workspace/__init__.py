"""What is stored under KEYX_HOME."""

from keyx.storage.workspace.entries import SAMPLE, CorpusEntry, IndexEntry, ModelEntry
from keyx.storage.workspace.workspace import Workspace

__all__ = ["SAMPLE", "CorpusEntry", "IndexEntry", "ModelEntry", "Workspace"]
