"""Which of a corpus's words a knowledge base knows, and what to say if it does not cover their language."""

from collections.abc import Sequence

from keyx.engine.analysis import Background
from keyx.engine.knowledge import open_index
from keyx.engine.languages import ENGLISH
from keyx.engine.rankers import method_named
from keyx.engine.settings import KNOWLEDGE_BASE, Settings
from keyx.engine.words.stems import stem_key

# An index that knows less than this share of a corpus's words is of another language.
_LEAST_COVERAGE = 0.3


def knowledge_keys(labels: Sequence[str], settings: Settings) -> list[str]:
    """The keys of words that are not English. An index keys every language's words by Porter's stems.

    WordNet gets none, as French "pain" is not its "pain".
    """
    return [stem_key(label, ENGLISH) if settings.kb else "" for label in labels]


def coverage(background: Background, settings: Settings) -> float:
    """The share of the corpus's different words that the knowledge base knows."""
    vocabulary, language = background.vocabulary, background.language
    keys = vocabulary.stems if language.in_wordnet else knowledge_keys(vocabulary.labels, settings)
    return open_index(settings.kb).coverage(keys)


def knowledge_notice(background: Background, settings: Settings) -> str:
    """A warning if the method uses a knowledge base that does not cover the corpus's language, or else ""."""
    method, language = method_named(settings.method), background.language
    if language.in_wordnet or KNOWLEDGE_BASE not in method.in_force(settings):
        return ""
    remedy = f"`keyx kb build` makes one from the {language.name} Wikipedia."
    if not settings.kb:
        fault = f"WordNet does not cover {language.name}, so {method.label} ranks without a knowledge base."
        return f"{fault} {remedy}"
    if background.vocabulary.is_foreign or (share := coverage(background, settings)) >= _LEAST_COVERAGE:
        return ""
    return (
        f"{method.label}'s knowledge base knows only {share:.0%} of this corpus's words, and seems not to "
        f"cover {language.name}. {remedy}"
    )
