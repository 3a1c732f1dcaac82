"""Subtitles and meeting transcripts in WebVTT and SRT: what is said, with a paragraph for each turn."""

import html
import io
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any

import webvtt

from keyx.errors import KeyxError
from keyx.readers import limits
from keyx.readers.file_content import FileContent, parsing
from keyx.readers.raw_tables import RawTable, one_document
from keyx.readers.stages.transcripts import SOUND_IN_TALK

# The library drops a cue without a word if a blank line follows its times, as in YouTube's captions.
_BLANK_AFTER_TIMES = re.compile(r"(-->.*\n)\s*\n(?!(?:.*\n)?.*-->)")
_SRT_CUE = re.compile(r"^(?:\d+ *\n)?([\d:,.]+ *-->)", re.MULTILINE)
# It also drops a cue whose times are oddly written. keyx needs none, so all get the same.
_TIMES = re.compile(r"^[ \t]*\d[\d,.]*:[\d:,.]* *-->.*", re.MULTILINE)
# Positions such as {\an8}, sounds such as [Music] or (door slams), and a new speaker's mark and NAME.
_NOT_SAID = re.compile(
    r"\{\\[^{}]*\}|\[[^\[\]]{1,40}\]|^\W{0,3}\([^()]{1,40}\)|♪"
    r"|(?:>>|^\s*-(?= ?[A-Z])|^(?=[A-Z][A-Z .]+:))(?: ?[A-Z][A-Z\d .'’]{1,30}:)?"
)
# A name, which in Zoom may go on: "Ann Lee | City Council".
_SPEAKER = re.compile(r"\[?((?:[^\W\d_][\w.'’-]*,? ){0,4}[\w.'’()/-]+)\]?(?: [|(–-][^:\n]{1,40})?: ")


def read(content: FileContent) -> Iterator[RawTable]:
    limits.check_size(content.size, limits.MARKUP_BYTES, "As subtitles, its size")
    source = content.text().lstrip()
    format = "WebVTT" if source.startswith("WEBVTT") else "SRT"
    if "-->" not in source:
        raise KeyxError("It has no subtitles with times. If it is plain text, rename it to .txt.")
    source = _TIMES.sub("00:00:00{0}000 --> 00:00:01{0}000".format("," if format == "SRT" else "."), source)
    if format == "SRT":  # Programs differ in how they number and space the cues.
        source = _SRT_CUE.sub(r"\n1\n\1", re.sub(r"\n\s*\n", "\n", source)).lstrip()
    with parsing(format):
        file = io.StringIO(_BLANK_AFTER_TIMES.sub(r"\1", source))
        cues = webvtt.from_buffer(file, format="srt" if format == "SRT" else "vtt").captions
    turns = groupby(_spoken(cues), key=lambda line: line[0])
    yield one_document(format, "\n\n".join(" ".join(words for _, words in turn) for _, turn in turns))


def _spoken(cues: Sequence[Any]) -> Iterator[tuple[str, str]]:
    """Each line's speaker and words. A line that rolls on from the cue before is given once."""
    texts = [html.unescape(cue.text).replace("\xa0", " ") for cue in cues]
    # Teams gives the name a line of its own.
    heads = {text.partition("\n")[0] if "\n" in text else "" for text in texts}
    if 2 * len(heads) <= len(texts) and all(
        one[:1].isupper() and _SPEAKER.match(f"{one}: ") for one in heads
    ):
        texts = [text.replace("\n", ": ", 1) for text in texts]
    # Zoom starts each cue with a name, and others each turn. What is so written once may be a sentence.
    names = Counter(found[1] for text in texts if (found := _SPEAKER.match(text)))
    all_named = 2 * names.total() > len(texts) > 1
    speaker, before = "", set[str]()
    for cue, text in zip(cues, texts, strict=True):
        if (
            (found := _SPEAKER.match(text))
            and not cue.voice
            and (all_named or names[found[1]] > 1 or found[1].isupper())
        ):
            speaker, text = found[1], text[found.end() :]
        speaker = " ".join((cue.voice or speaker).split())
        lines = [
            " ".join(_NOT_SAID.sub("", line).split()) for line in SOUND_IN_TALK.sub("", text).split("\n")
        ]
        yield from ((speaker, line) for line in lines if line and line not in before)
        before = set(lines)
