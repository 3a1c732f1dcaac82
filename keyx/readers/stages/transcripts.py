"""Removing from transcripts and chats what was not said: speakers, times, sounds and attachments."""

import re
from collections import Counter
from collections.abc import Iterable
from itertools import pairwise

_DATE = r"\d{1,4}[./-] ?\d{1,2}[./-] ?\d{1,4}\.?"
_CLOCK = r"\d{1,2}:\d\d?(?::\d\d?)?(?:[.,-]\d{1,3})?(?: ?[AaPp]\.? ?[Mm]\b\.?)?"
_TIME = rf"[\[(#]?(?:{_DATE},? )?{_CLOCK}(?: ?(?:-->|[-–]) ?{_CLOCK})?[\])#]?"
_PARTICLES = "van|von|de|der|den|del|da|di|le|la|bin|al"
_NAME = (
    rf"[^\W\d_a-zß-ÿа-я][\w.'’-]{{0,25}}+(?:,? (?:[^\W_a-zß-ÿа-я][\w.'’-]{{0,25}}+|{_PARTICLES}|#\d+)){{0,4}}"
    r"(?: \([^()\n]{1,30}\))?"
)
_ANY_NAME = r"[^\s:\[\]<>][^:\[\]<>]{0,49}?"

# A messenger's line, as WhatsApp, Signal and Telegram write it, and Zoom's chat. One is proof enough.
_MESSAGE = re.compile(
    rf"(?:\[{_DATE},? \d\d?[:.]\d\d[^\]]{{0,10}}\]|{_DATE},? (?:\w+ )?\d\d?[:.]\d\d[^-–]{{0,12}} [-–])"
    rf" (?:(?P<name>{_ANY_NAME}):(?: |$))?"
)
_SURE_TURNS = [
    re.compile(rf"{_TIME}\s+From\s+(?P<name>{_ANY_NAME})(?:\s+[Tt]o\s+{_ANY_NAME})? ?:\s*"),
    re.compile(rf"(?P<name>{_ANY_NAME}), \[{_DATE},? {_CLOCK}\]:?\s*"),
]
_LOWER_CASE_TURN = r"(?P<name>[a-z][\w.]{0,20}):\s+"
# Other ways to open a turn. One counts only where the same names come again.
_TURNS = [
    re.compile(pattern)
    for pattern in (
        rf"\[?(?P<name>{_NAME})\]?:?\s+(?:[-–—•] )?(?:\w+ at )?{_TIME}(?: ?:\s*|$)",  # Otter, Teams, Rev
        rf"\[(?P<name>{_ANY_NAME})\]\s+{_TIME}\s*",  # Zoom's captions
        rf"(?P<name>{_NAME}):?\s+(?=[\[(]){_TIME}:?\s+",
        rf"{_TIME}\s+(?:- )?(?:<(?P<nick>[^\s<>]{{1,30}})>|(?P<name>{_ANY_NAME}) ?:(?!\S))\s*",
        rf"{_TIME}\s+(?:- )?(?P<name>{_NAME}|[\w.#]{{2,32}})$",  # Word, Discord
        rf"(?:{_TIME}\s+|\d{{1,4}}\s+|>> ?)?(?P<name>{_NAME})(?: ?:(?!\S)|\t)\s*",
        rf"(?:{_TIME}\s+)?\[(?P<name>{_NAME}):?\]:?\s*",
        r"(?P<name>[QA])\.\s+",
        _LOWER_CASE_TURN,
        rf"(?:{_TIME}\s+)?(?P<name>{_NAME})(?<!\.)$",
    )
]
_TIME_AT_AN_END = re.compile(rf"^{_TIME}$|^(?=[\[(]|\d+:\d+:|0\d?:){_TIME}\s|[\[(#]{_CLOCK}[\])#]")
_BRACKETED = re.compile(r" ?\[[^\[\]\n]{1,40}\]")
_SOUNDS = (
    r"music|applause|laugh(?:s|ter|ing)?|chuckles?|giggles?|sighs?|coughs?|clears throat|(?:long )?pause"
    r"|silence|inaudible|unintelligible|indistinct|cross-?talk|cheering|(?:background )?noise|blank_audio"
    r"|musik|musique|música|lacht|rires?|risas|risos|unverständlich|applaus|aplausos|applaudissements"
)
# These are plain enough to go from any text.
_SOUND = re.compile(rf"(?i) ?\[ ?(?:(?:\w+ )?(?:{_SOUNDS})(?: playing| [\d:]+)?) ?\]|<Media omitted>")
_SOUND_IN_TALK = re.compile(rf"(?i) ?\((?:\w+ )?(?:{_SOUNDS})(?: \w+| [\d:]+)?\)")
# What a messenger writes in place of a message. On an iPhone, all of it follows a left-to-right mark.
_NO_MESSAGE = re.compile(
    r"\u200e.*|<[^<>]{3,60}>$|^\S+\.\w{3,4} \([\w ]+\)$|^null$|@\u2068[^\u2069]*\u2069"
    r"|^(?:(?:This message was|You) deleted(?: this message)?|Missed \w+ call|\w+ omitted)\.?$"
)
_EVENT = r"(?:started|stopped) (?:transcription|recording)|(?:has )?(?:joined|left)(?: the \w+)?"
# A transcript has at least so many turns, and a turn at most so many characters on average.
FEWEST_TURNS, LONGEST_TURN = 3, 2500

Turns = dict[int, re.Match[str]]  # by the line's number


def without_speakers(text: str) -> str:
    """What is said, with a paragraph for each turn. Any other text loses only marks such as [Music]."""
    if "[" in text or "<" in text:
        text = _SOUND.sub("", text) if not _MESSAGE.match(text.lstrip("\u200e")) else text
    if text.count("\n") < 2 and not _MESSAGE.match(text):
        return text
    lines = [line.strip().lstrip("\u200e") for line in text.split("\n")]
    messages = _opened_by([_MESSAGE, *_SURE_TURNS], lines) if ":" in text else {}
    if (
        2 * sum(bool(found["name"]) for found in messages.values())
        > len(messages)
        > len(text) // LONGEST_TURN
    ):
        return _said(lines, messages, is_chat=True)
    turns = _turns(lines, len(text))
    timed = sum(bool(_TIME_AT_AN_END.match(line)) for line in lines)
    is_timed = timed >= max(FEWEST_TURNS, len(text) // LONGEST_TURN)
    return _said(lines, turns, is_chat=False) if turns or is_timed else text


def _opened_by(patterns: Iterable[re.Pattern[str]], lines: list[str]) -> Turns:
    return {
        n: found for pattern in patterns for n, line in enumerate(lines) if (found := pattern.match(line))
    }


def _speaker(found: re.Match[str]) -> str:
    return found["name"] or found.groupdict().get("nick") or ""


def _turns(lines: list[str], characters: int) -> Turns:
    """The lines that open a turn, in the shape that most have. Empty if the text is no transcript."""
    best: Turns = {}
    for pattern in _TURNS:
        turns = _opened_by([pattern], lines)
        names = Counter(map(_speaker, turns.values()))
        is_bare = all(found[0] == found["name"] for found in turns.values())
        if is_bare or pattern.pattern == _LOWER_CASE_TURN:  # A heading or a wrapped line may look the same.
            turns = {n: found for n, found in turns.items() if names[_speaker(found)] > 1}
            is_sure = len(turns) > max(FEWEST_TURNS, 4 * characters // LONGEST_TURN)
            is_sure = is_sure and 5 * len(turns) >= sum(map(bool, lines))
            if not is_sure or (is_bare and any(n + 1 in turns for n in turns)):
                continue
        recurring = sum(count for count in names.values() if count > 1)
        is_timed = any(re.search(_CLOCK, found[0]) for found in turns.values())
        is_dialogue = 2 * recurring >= len(turns) and (is_timed or (len(names) > 1 and _fills(turns, lines)))
        if is_dialogue and len(turns) >= max(FEWEST_TURNS, characters // LONGEST_TURN, len(best) + 1):
            best = turns
    # The same speakers may be written in a second shape, as with a time now and then.
    speakers = set(map(_speaker, best.values()))
    others = _opened_by(_TURNS[::-1], lines) if best else {}
    return {n: found for n, found in others.items() if _speaker(found) in speakers} | best


def _fills(turns: Turns, lines: list[str]) -> bool:
    """Whether turns make up most of the text, as a paper's "Proof:" and "Step 1:" do not."""
    sizes = [sum(map(len, lines[start:end])) for start, end in pairwise([*turns, len(lines)])]
    return sum(size for size in sizes if size < 2 * LONGEST_TURN) > 0.7 * sum(map(len, lines))


def _said(lines: list[str], turns: Turns, *, is_chat: bool) -> str:
    names = sorted({re.escape(name) for name in map(_speaker, turns.values()) if name}, key=len, reverse=True)
    anyone = f"(?:{'|'.join(names) or '(?!)'})"
    # A list of those who were there, the program's note on one of them, or a mention.
    naming = re.compile(rf"^(?:\w+: )?{anyone}(?:(?:[,;]| and) {anyone})*(?: (?:{_EVENT}))?\.?$|@{anyone}\b")
    paragraphs: list[list[str]] = [[]]
    for number, line in enumerate(lines):
        found = turns.get(number)
        if found or not line:
            paragraphs.append([])
        if found:  # In a chat, a line without a name is the messenger's own.
            line = line[found.end() :] if _speaker(found) else ""
        line = (_NO_MESSAGE if is_chat else _BRACKETED).sub("", _TIME_AT_AN_END.sub("", line))
        if line := naming.sub("", _SOUND_IN_TALK.sub("", line)).strip():
            paragraphs[-1].append(line)
    # Captions that have only times break off anywhere.
    return "\n\n".join(("\n" if turns else " ").join(paragraph) for paragraph in paragraphs if paragraph)
