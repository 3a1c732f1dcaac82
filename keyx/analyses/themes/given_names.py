"""The names that a user gave to topics, carried from one fit to the next.

A name that has no topic at present is spare. It keeps its topic's leading words, by which a later fit may
find it a topic again.
"""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from keyx.engine.analysis import Background

# Keys of a corpus's preferences: names by topic number, and a list of [name, {stem: share}].
GIVEN, SPARE = "topic_names", "spare_topic_names"
_LEADING_WORDS = 25
# The least likeness of two topics that bear one name. It is 1 for the same words, and 0 for none in common.
_ALIKE = 0.5

LeadingWords = dict[str, float]


def spare_names(preferences: Mapping[str, Any]) -> list[tuple[str, LeadingWords]]:
    """The spare names, each with its words. Raises TypeError, ValueError or AttributeError if damaged."""
    return [
        (str(name), {stem: abs(float(share)) for stem, share in words.items()})
        for name, words in preferences.get(SPARE, ())
    ]


def with_names_spare(preferences: Mapping[str, Any], background: Background | None) -> dict[str, Any]:
    """The preferences without these topics: every name is spare. `background` is None if its fit is lost."""
    topics = {str(topic): words for topic, words in enumerate(_leading_words(background))}
    given = preferences.get(GIVEN, {})
    spare = [(name, topics.get(topic, {})) for topic, name in given.items()]
    spare += [(name, words) for name, words in spare_names(preferences) if name not in given.values()]
    return _with_names(preferences, {}, spare)


def with_names_placed(preferences: Mapping[str, Any], background: Background) -> dict[str, Any]:
    """The preferences, with each spare name on the topic that matches it. No topic gets two."""
    spare = spare_names(preferences)
    topics = _leading_words(background) if spare else []
    pairs = [
        (_likeness(old, new), row, str(topic))
        for row, (_, old) in enumerate(spare)
        for topic, new in enumerate(topics)
    ]
    given, placed = dict[str, str](), set[int]()
    # The best match goes first, so that a topic that has not changed always keeps its name.
    for likeness, row, topic in sorted(pairs, key=lambda pair: -pair[0]):
        if likeness >= _ALIKE and row not in placed and topic not in given:
            given[topic] = spare[row][0]
            placed.add(row)
    return _with_names(preferences, given, [each for row, each in enumerate(spare) if row not in placed])


def _with_names(
    preferences: Mapping[str, Any], given: dict[str, str], spare: list[tuple[str, LeadingWords]]
) -> dict[str, Any]:
    others = {key: value for key, value in preferences.items() if key not in (GIVEN, SPARE)}
    return others | {key: names for key, names in ((GIVEN, given), (SPARE, spare)) if names}


def _leading_words(background: Background | None) -> list[LeadingWords]:
    """Each topic's likeliest stems, with shares that sum to 1."""
    if background is None or not background.has_topics:
        return []
    stems, topics, found = background.vocabulary.stems, background.topics, []
    for topic, rows in enumerate(topics.top_words(_LEADING_WORDS)):
        shares = topics.word_given_topic[rows, topic].astype(float)
        shares = (shares / shares.sum()).round(4)
        found.append({stems[row]: share for row, share in zip(rows, shares.tolist(), strict=True)})
    return found


def _likeness(first: LeadingWords, second: LeadingWords) -> float:
    """The Bhattacharyya coefficient."""
    return float(sum((first[stem] * second[stem]) ** 0.5 for stem in first if stem in second))
