"""Link indexes, and how related two words are by the links they share."""

from keyx.engine.knowledge.link_index import LinkIndex, open_index

__all__ = ["LinkIndex", "open_index"]
