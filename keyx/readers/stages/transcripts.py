"""Removing from transcripts and chats what was not said: speakers, times, sounds and attachments."""

import re
from collections import Counter
from collections.abc import Iterable
from itertools import pairwise

_DATE = r"\d{1,4}[./-] ?\d{1,2}[./-] ?\d{1,4}\.?"
_CLOCK = r"\d{1,2}:\d\d?(?::\d\d?)?(?:[.,-]\d{1,3})?(?: ?[AaPp]\.? ?[Mm]\b\.?)?+"
_TIME = rf"[\[(#]?(?:(?:{_DATE}|\d\d?/\d\d?),? )?{_CLOCK}(?: ?(?:-->|[-–,]) ?{_CLOCK}|, {_DATE})?[\])#]?"
_PARTICLES = "van|von|de|der|den|del|da|di|le|la|bin|al|of|for|one|two|three|four|five|six"
_NAME = (
    rf"[^\W\d_a-zß-ÿа-я][\w.'’-]{{0,25}}+(?:,? (?:[^\W_a-zß-ÿа-я][\w.'’-]{{0,25}}+|{_PARTICLES}|#\d+)){{0,5}}"
    r"(?: \([^()\n]{1,30}\)){0,2}"
)
_SENTENCE_CASE = re.compile(r"[A-Z]\w* [a-z]+\b")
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
        rf"(?P<name>{_ANY_NAME}) — (?:\w+ at )?{_TIME}$",  # Discord
        rf"\[(?P<name>{_ANY_NAME})\]\s+{_TIME}\s*",  # Zoom's captions
        rf"(?P<name>{_NAME}):?\s+(?=[\[(]){_TIME}:?\s+",
        rf"{_TIME}\s+(?:- )?(?:<(?P<nick>[^\s<>]{{1,30}})>|(?P<name>{_ANY_NAME}) ?:(?!\S))\s*",
        rf"{_TIME}\s+(?:- )?(?P<name>{_NAME}|[\w.#]{{2,32}})$",  # Word, Discord
        rf"(?:{_TIME}\s+|\d{{1,4}}\s+|>>? ?|\*)?(?P<name>{_NAME})(?: ?:(?![^\sA-Z])|\t)\s*",
        rf"(?:{_TIME}\s+)?\[(?P<name>{_NAME}):?\]:?\s*",
        rf"\*\*(?P<name>{_NAME})(?::\*\*|\*\*:)\s*",
        rf"(?P<name>{_NAME}) [-–—] ",
        r"(?P<name>[QA]|(?:M[rs]s?\.|Dr\.|The|Senator|Chair\w*) [A-Z][A-Z'’-]+)\.\s+",  # Courts and hearings
        _LOWER_CASE_TURN,
        rf"(?:{_TIME}\s+)?(?P<name>{_NAME})(?<!\.)$",
    )
]
_TIME_AT_AN_END = re.compile(rf"^{_TIME}$|^(?=[\[(]|\d+:\d+:|0\d?:){_TIME}\s|[\[(#]{_CLOCK}[\])#]")
_BRACKETED = re.compile(r" ?\[[^\[\]\n]{1,40}\](?!\w)")  # but not "[18F]FDG"
# One of these shows that the other names are speakers, even those who speak once.
_ROLE = re.compile(
    r"(?i)(?:interview(?:er|ee|erin|te)|moderator(?:in)?|facilitator|respondent|participant|speaker"
    r"|entrevistadora?|enquêt(?:eur|rice)|[QI])(?: \w+)?"
)
# The labels of a form or an abstract come again as speakers do, but nobody in it asks, answers or says "I".
_SIGN_OF_TALK = re.compile(
    r"[?!？…]|(?<!phase )(?<!type )\bI[ '’]"
    r"|(?i:\b(?:you|we|my|yes|yeah|okay|thanks?|um|\w+n['’]t|ich|ja|je|oui|yo|sí|eu|ik|jag|jeg|я)\b)"
)
_SECTION = re.compile(r"(?i)(?:method|result|conclusion|finding|definition|example|synonym)s?")
_SOUNDS = (
    r"music|applause|laugh(?:s|ter|ing)?|chuckles?|giggles?|sighs?|coughs?|clears throat|(?:long )?pause"
    r"|silence|inaudible|unintelligible|indistinct|cross-?talk|cheering|(?:background )?noise|blank_audio"
    r"|musik|musique|música|lacht|rires?|risas|risos|unverständlich|applaus|aplausos|applaudissements"
)
# These are plain enough to go from any text.
_SOUND = re.compile(
    rf"(?i) ?\[ ?(?:(?:\w+ )?(?:{_SOUNDS})(?: playing| [\d:]+)?) ?\]|<Media omitted>"
    r"|<[@#][!&]?(?-i:[A-Z\d]+)(?:\|[^<>]{1,80})?>(?: has (?:joined|left) the channel)?"  # Slack's mentions
)
SOUND_IN_TALK = re.compile(rf"(?i) ?[(*](?:\w+ )?(?:{_SOUNDS})(?: \w+| [\d:]+)?[)*]")
# What a messenger writes in place of a message. On an iPhone, all of it follows a left-to-right mark.
_NO_MESSAGE = re.compile(
    r"(?:^.+\.(?:pdf|docx?|xlsx?|pptx?) (?:• )?)?\u200e.*"
    r"|^(?:\S+\.\w{3,4}|.{1,80}\.(?i:pdf|docx?|xlsx?|pptx?|od[tsp]|txt|csv|zip|vcf|jpe?g|png|mp[34]|m4a))"
    r" \([\w ]+\)$|<[^<>]{3,60}>$|^null$|@\u2068[^\u2069]*\u2069"
    r"|^(?:(?:This message was|You) deleted(?: this message)?|Missed \w+ call|\w+ omitted)\.?$"
    r"|^(?:(?:Du hast d|D)iese Nachricht (?:wurde )?gelöscht|(?:Se eliminó|Eliminaste) este mensaje"
    r"|Ce message a été supprimé|Vous avez supprimé ce message|(?:Esta m|M)ensagem (?:foi )?apagada"
    r"|Questo messaggio è stato eliminato|Hai eliminato questo messaggio|Dit bericht is verwijderd)\.?$"
    r"|^POLL:$|^OPTION: | \(\d+ votes?\)$|^\w+: https://maps\.\S+$"
    r'|^Replying to ".*"$|^Reacted to ".*" with \S+$'
)
_PROGRAMS_NOTE = re.compile(
    r"^Transcribed by \S+$|-\d{8}_\d{6}\w*-Meeting (?:Recording|Transcript)$|^(?:\d+h )?\d+m \d+s$"
    r"|^(?:SUMMARY KEYWORDS|SPEAKERS|Attendees|Transcript|Audio file|\S+\.(?:m4a|mp[34]|wav))$"
    r"|^This editable transcript was .*|^\w+ ended after \d.*|^\d+ (?:minutes?(?:, \d+ seconds?)?|seconds?)$"
    r"|^\{(?:Reactions|Attachments|Embed|Stickers)\}$"
)
_EVENT = r"(?:started|stopped) (?:transcription|recording)|(?:has )?(?:joined|left)(?: the \w+)?"
# A transcript has at least so many turns, and a turn at most so many characters on average.
FEWEST_TURNS, LONGEST_TURN = 3, 2500
HEAD_CHARACTERS = 400  # A transcript's title, date and attendees may take so many.
# Where a transcript stands in one line, as in a table's cell.
_BEFORE_A_NAME = re.compile(rf"(?<=[.?!…]) (?={_NAME}: )")

Turns = dict[int, re.Match[str]]  # by the line's number


def without_speakers(text: str) -> str:
    """What is said, with a paragraph for each turn. Any other text loses only marks such as [Music]."""
    if "[" in text or "<" in text:
        text = _SOUND.sub("", text) if not _MESSAGE.match(text.lstrip("\u200e")) else text
    lines = text.split("\n")
    if len(lines) == 1 and _ROLE.fullmatch(text[:40].partition(": ")[0]):
        lines = _BEFORE_A_NAME.split(text)
    if len(lines) == 1 and not _MESSAGE.match(text):
        return text
    lines = [line.strip().lstrip("\u200e") for line in lines]
    # Most lines of prose begin in the middle of a sentence. Only with a colon can such a one open a turn.
    openers = {n: line for n, line in enumerate(lines) if ":" in line or (line and not "a" <= line[0] <= "z")}
    messages = _opened_by([_MESSAGE, *_SURE_TURNS], openers) if ":" in text else {}
    if len(messages) > len(text) // LONGEST_TURN and _is_chat(messages):
        return _said(lines, messages, is_chat=True)
    turns = _turns(lines, openers, len(text))
    timed = sum(bool(_TIME_AT_AN_END.match(line)) for line in openers.values() if ":" in line)
    is_timed = timed >= max(FEWEST_TURNS, len(text) // LONGEST_TURN)
    return _said(lines, turns, is_chat=False) if turns or is_timed else text


def _opened_by(patterns: Iterable[re.Pattern[str]], lines: dict[int, str]) -> Turns:
    return {n: found for pattern in patterns for n, line in lines.items() if (found := pattern.match(line))}


def _speaker(found: re.Match[str]) -> str:
    return found["name"] or found.groupdict().get("nick") or ""


def _is_chat(messages: Turns) -> bool:
    """Whether most of these lines are by people or about them, as a log's "Pump failure: …" is not."""
    names = Counter(filter(None, map(_speaker, messages.values())))
    people = [name for name, count in names.items() if count > 1 or not _SENTENCE_CASE.match(name)]
    theirs = sum(any(name in found.string for name in people) for found in messages.values())
    return 2 * theirs > len(messages)


def _turns(lines: list[str], openers: dict[int, str], characters: int) -> Turns:
    """The lines that open a turn, in the shape that most have. Empty if the text is no transcript."""
    best: Turns = {}
    for pattern in _TURNS:
        turns = _opened_by([pattern], openers)
        names = Counter(map(_speaker, turns.values()))
        is_bare = all(found[0] == found["name"] for found in turns.values())
        if is_bare or pattern.pattern == _LOWER_CASE_TURN:  # A heading or a wrapped line may look the same.
            turns = {n: found for n, found in turns.items() if names[_speaker(found)] > 1}
            is_sure = len(turns) > max(FEWEST_TURNS, 4 * characters // LONGEST_TURN)
            is_sure = is_sure and 5 * len(turns) >= sum(map(bool, lines))
            if not is_sure or (is_bare and any(n + 1 in turns for n in turns)):
                continue
        if len(turns) >= max(2, characters // LONGEST_TURN, len(best) + 1) and _is_dialogue(turns, lines):
            best = turns
    # The same speakers may be written in a second shape, as with a time now and then.
    speakers = set(map(_speaker, best.values()))
    others = _opened_by(_TURNS[::-1], openers) if best else {}
    return {n: found for n, found in others.items() if _speaker(found) in speakers} | best


def _is_dialogue(turns: Turns, lines: list[str]) -> bool:
    """Whether people take these turns. A glossary, a programme or a set of abstracts has the same shape."""
    names = Counter(map(_speaker, turns.values()))
    recurring = [count for count in names.values() if count > 1]
    has_role = any(map(_ROLE.fullmatch, names))
    come_again = len(turns) >= FEWEST_TURNS and 2 * sum(recurring) >= len(turns)
    said = [
        " ".join(lines[start:end])[turns[start].end() :].strip()
        for start, end in pairwise([*turns, len(lines)])
    ]
    if not (has_role or come_again) or 2 * sum(map(bool, said)) <= len(turns):
        return False
    if any(re.search(_CLOCK, found[0]) for found in turns.values()):
        return come_again
    if not has_role and any(count > 1 and _SECTION.fullmatch(name) for name, count in names.items()):
        return False
    is_talk = 10 * sum(bool(_SIGN_OF_TALK.search(turn)) for turn in said) >= len(turns)
    in_sentences = 2 * sum(turn[:1].isupper() and turn.endswith(".") for turn in said) > len(turns)
    is_talk |= come_again and (has_role or (in_sentences and len(recurring) > 1))
    return len(names) > 1 and is_talk and _fills(turns, lines)


def _fills(turns: Turns, lines: list[str]) -> bool:
    """Whether turns make up most of the text, as a paper's "Proof:" and "Step 1:" do not."""
    sizes = [sum(map(len, lines[start:end])) for start, end in pairwise([*turns, len(lines)])]
    head = min(HEAD_CHARACTERS, sum(map(len, lines[: min(turns)])))
    return sum(size for size in sizes if size < 2 * LONGEST_TURN) > 0.7 * (sum(map(len, lines)) - head)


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
        line = line if found else _PROGRAMS_NOTE.sub("", line)  # After a name, "45 minutes" is an answer.
        if line := naming.sub("", SOUND_IN_TALK.sub("", line)).strip():
            paragraphs[-1].append(line)
    # Captions that have only times break off anywhere.
    return "\n\n".join(("\n" if turns else " ").join(paragraph) for paragraph in paragraphs if paragraph)
