"""What goes in and what comes out: documents, keyphrases and concepts."""

import hashlib
import re
from collections.abc import Mapping
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Document:
    """One text. `keyphrases` is its gold, and `metadata` holds the other columns of its row."""

    id: str
    text: str
    title: str = ""
    keyphrases: tuple[str, ...] = ()
    metadata: Mapping[str, str] = field(default_factory=dict, hash=False)

    @property
    def content(self) -> str:
        """The title and the text as one string. Every character offset in keyx points into it."""
        return "\n\n".join(part for part in (self.title, self.text) if part)

    @property
    def fingerprint(self) -> str:
        """A hash of the letters of its content, to shuffle by. `same_text` says what is the same text."""
        letters = re.sub(r"[\W_]+", "", self.content.casefold())
        return hashlib.blake2b(letters.encode(), digest_size=6).hexdigest()

    def to_record(self) -> dict[str, object]:
        """The document as `keyx convert` prints it."""
        own = {"id": self.id, "title": self.title, "text": self.text, "keyphrases": list(self.keyphrases)}
        return own | {name: value for name, value in self.metadata.items() if name not in own}


@dataclass(frozen=True, slots=True)
class Keyphrase:
    """A phrase as it is written in its text. Scores compare within one document and one method."""

    phrase: str
    score: float
    # The start and the end of each occurrence, in characters of its document's `content`.
    spans: tuple[tuple[int, int], ...] = field(default=(), compare=False, repr=False)
    # For a keyword that is not in the text: the ids of the similar documents that it came from.
    sources: tuple[str, ...] = field(default=(), compare=False, repr=False)
    # Its form to publish, where that is another: "ключевая ставка" for "ключевую ставку".
    base_form: str = field(default="", compare=False, repr=False)

    @property
    def keyword(self) -> str:
        """The phrase as an exported table has it."""
        return self.base_form or self.phrase

    @property
    def marked(self) -> str:
        """The phrase, and where it came from if it is not in the text."""
        return (
            f"{self.phrase} (not in the text; from {', '.join(self.sources)})"
            if self.sources
            else self.phrase
        )


@dataclass(frozen=True, slots=True)
class Concept:
    """A term of a whole corpus, in all its spellings."""

    concept: str
    documents: int  # that mention it
    variants: tuple[str, ...]  # its other spellings, the commonest first
    cluster: int | None  # the number of its topic; None if the corpus is too small for topics
    trend: str | None  # "rising" or "falling"
    burst: str | None  # the years of a burst that has ended, such as "2015–2017"
    keyphrase_in: int  # documents that have it among their keyphrases
    id: str | None  # in the user's vocabulary


@dataclass(frozen=True, slots=True)
class DocumentSummary:
    """What keyx finds of one document in its corpus."""

    id: str
    title: str
    topic: int | None  # its main topic, from 1; None if it has no word of any, or the corpus is too small
    topic_name: str | None
    keyphrases: tuple[str, ...]  # the best first
    similar: tuple[str, ...]  # the ids of the most similar documents, the nearest first
