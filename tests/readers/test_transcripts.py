"""Transcripts and chats: what is said stays, and speakers, times, sounds and attachments go."""

import io

import docx
import pytest

from keyx.readers.stages.transcripts import without_speakers
from tests.readers.files import read, texts

SAID = ["The dock floods.", "Is the drain blocked?", "Yes, since 10:30 or so.", "Then call the plumber."]
NAMES = ["Wren Alder", "Robin de Birch"] * 2
SHAPES = [
    "14/03/2024, 09:0{n} - {name}: {said}\n",
    "14/03/2024, 09:0{n} – {name}: {said}\n",
    "3/14/24, 9:0{n}\u202fAM - +44 7700 90012{n}: {said}\n",
    "[14.03.24, 09:0{n}:11] ~ {name} 🌱: {said}\r\n",
    "{name}, [14.03.2024 09:0{n}]\n{said}\n\n",
    "14:00:1{n} From {name} to Everyone:\n\t{said}\n",
    "00:01:0{n}\t{name}:\t{said}\n",
    "[12:0{n}] <user{odd}> {said}\n",
    "[{name}] 14:00:1{n}\n{said}\n\n",
    "{name}  0:0{n}\n{said}\n\n",
    "{name}  9:0{n} AM\n{said}\n",
    "Speaker {odd} (00:0{n}):\n{said}\n\n",
    "{name} [00:00:0{n}]: {said}\n\n",
    "00:00:0{n} Speaker {odd}\n{said}\n",
    "[00:00:0{n}] {name}: {said} [crosstalk]\n",
    "{name}: {said} (laughs)\n",
    "P{odd}: {said} #00:01:0{n}-3#\n\n",
    "{name}:\n{said}\n\n",
    "{name}\t{said}\n",
    "{name}\n{said}\n\n",
    "{name}\n  9:0{n} AM\n{said}\n\n",
    "0:0:{n}.0 --> 0:0:{n}.560\n{name}\n{said}\n",
    "{n}\n00:00:0{n},000 --> 00:00:0{n},500\n[SPEAKER_0{odd}]: {said} (laughs)\n\n",
    "00:00:0{n}.000,00:00:0{n}.500\n{name}: {said}\n\n",
    "[09:0{n}, 14/03/2024] {name}: {said}\n",
    "[14/03 09:0{n}] {name}\n{said}\n",
    "user_{odd} — Today at 9:0{n} AM\n{said}\n",
    "> {name}:\n{said}\n\n",
    "P{odd}:{said}\n",
    "{n}\n00:00:0{n},000 --> 00:00:0{n},500\nSpeaker&nbsp;{odd}: {said}\n\n",
    "{name} (Leeds) (Lab): {said}\n",
    "Speaker {odd}: {said} ",
]


def transcript(shape):
    return "".join(shape.format(n=n, odd=n % 2, name=NAMES[n], said=said) for n, said in enumerate(SAID))


@pytest.mark.parametrize("shape", SHAPES)
def test_each_turn_is_a_paragraph_without_its_speaker_and_time(shape):
    assert texts("a.txt", transcript(shape)) == ["\n\n".join(SAID)]


def test_a_transcript_from_word_loses_the_programs_notes_too():
    file, saved = docx.Document(), io.BytesIO()
    file.add_paragraph("Wren Alder started transcription")
    for n, said in enumerate(SAID):
        file.add_paragraph(f"\n{NAMES[n]}   0:0{n}\n{said}")
    file.save(saved)
    assert texts("a.docx", saved.getvalue()) == ["\n\n".join(SAID)]


@pytest.mark.parametrize(
    "line",
    [
        "14/03/2024, 09:01 - Messages and calls are end-to-end encrypted.",
        "14/03/2024, 09:01 - Wren Alder: <Medien ausgeschlossen>",
        "14/03/2024, 09:01 - Wren Alder: This message was deleted",
        "14/03/2024, 09:01 - Wren Alder: IMG-20240314-WA0001.jpg (file attached)",
        "14/03/2024, 09:01 - Wren Alder: Rota for March.pdf (file attached)",
        '14/03/2024, 09:01 - Wren Alder: Replying to "The dock..."',
        '14/03/2024, 09:01 - Wren Alder: Reacted to "The dock..." with 👍',
        "\u200e[14/03/2024, 09:01:00] Wren Alder: \u200eBild weggelassen",
    ],
)
def test_what_the_messenger_wrote_goes(line):
    assert texts("a.txt", f"{line}\n{transcript(SHAPES[0])}") == ["\n\n".join(SAID)]


@pytest.mark.parametrize(
    ("opening", "said"),
    [
        (SHAPES[0], "I bought it on example.com (very cheap)"),
        (SHAPES[0], "The rent is now 1.200 (per month)"),
        (SHAPES[0], 'Replying to "urgent" mail takes all day'),
        ("{name}: {said}\n", "45 minutes"),
    ],
)
def test_words_that_resemble_a_programs_note_stay(opening, said):
    text = transcript(opening) + opening.format(n=5, name=NAMES[0], said=said)
    assert texts("a.txt", text) == ["\n\n".join([*SAID, said])]


def test_a_mention_goes_and_a_templates_tag_stays():
    assert without_speakers("<@U024BE7LH>Try <#if> or <@row>.") == "Try <#if> or <@row>."


def test_subtitles_lose_sounds_and_names_within_a_cue():
    cues = "1\n0:0:1,0 --> 0:0:2,0\n(door slams)\n- WREN: Who is it?\nROBIN: Me. >> DR. BIRCH: Come in."
    assert texts("a.srt", cues) == ["Who is it? Me. Come in."]


def test_captions_with_only_times_run_on():
    captions = "0:00\n[Music]\n0:03\nthe night\n0:05\nshift rota\n1:07\nis unfair"
    assert texts("a.txt", captions) == ["the night shift rota is unfair"]


@pytest.mark.parametrize(
    "text",
    [
        "Background: Bees decline.\nMethods: We counted them.\nResults: Few were left.\nConclusion: Plant.",
        "09:00 Welcome\n10:00 Coffee Break\n10:30 Wild Bees\n12:00 Lunch",
        "14/03/2024, 09:01 - Went to town.\n15/03/2024, 10:00 - Dug the bed.\n16/03/2024, 08:00 - Rain.",
        "Bees decline in town. " * 40 + "\nClaim: They do.\nProof: We counted.\nClaim: Fast.\nProof: Twice.",
        "Apples\nPears\nApples\nPlums\nPears\nApples",
        "Oak: a tree.\nFern: a plant.\nMoss: a smaller plant [see Fern].",
        "Oak: a tree.\nExample: the cork oak.\nFern: a plant.\nExample: bracken.",
        "Methods: We gave [18F]FDG.\nResults: It fell.\n\nMethods: Does it rise?\nResults: No [95% CI 1-2].",
        "Aspirin\nDose: low\nRisk: bleeding [rare]\n\nHeparin\nDose: by weight\nRisk: bruises",
        "09:00 Wild Bees\n10:00 Coffee Break\n10:30 Moths\n11:00 Coffee Break\n12:00 Lunch\n18:00 Lunch",
        "14/03/2024 09:15 - Pump failure: a seal leaked\n15/03/2024 10:15 - Power cut: all stopped",
    ],
)
def test_what_only_looks_like_a_transcript_stays_whole(text):
    assert texts("a.txt", text) == [text]


@pytest.mark.parametrize(
    "text",
    [
        "Interviewer: Who mends it?\nRespondent: The landlord.",
        "Moderator: Who mends it?\nWren: The landlord.\nRobin: [nods]\nAlder: Nobody.",
        "**Wren:** Who mends it?\n**Robin:** The landlord.\n**Wren:** When?\n**Robin:** Soon.",
        "Wren – Who mends it?\nRobin – The landlord.\nWren – When?\nRobin – Soon.",
        "3/12/24, 9:15 - Wren created a group\n3/12/24, 9:15 - Wren added Robin\n"
        "3/12/24, 9:16 - Wren: Who mends it?\n3/12/24, 9:17 - Robin: The landlord.",
        "12.03.24, 09:16 - Wren: Who mends it?\n12.03.24, 09:17 - Robin: Diese Nachricht wurde gelöscht\n"
        "12.03.24, 09:18 - Robin: The landlord.",
    ],
)
def test_short_talks_and_rarer_layouts_lose_their_speakers(text):
    assert texts("a.txt", text)[0].split("\n\n")[:2] == ["Who mends it?", "The landlord."]


def test_a_short_talk_under_a_long_head_loses_its_speakers():
    head = (
        f"Attendees\n{', '.join(NAMES[:2])}\nThis editable transcript was made by a computer, and may err.\n"
    )
    assert texts("a.txt", head + transcript("{name}: {said}\n")) == ["\n\n".join(SAID)]


def test_a_talk_needs_no_question():
    text = "Wren: The dock floods.\nRobin: The drain is blocked.\nWren: It smells.\nRobin: A plumber is due."
    assert not {"Wren:", "Robin:"} & set(texts("a.txt", text)[0].split())


def test_the_report_says_so_and_without_clean_up_all_stays():
    text = transcript("{name}: {said}\n")
    assert "speakers, times and sounds" in read("a.txt", text).report.cleanups
    assert texts("a.txt", text, clean=False) == [text.strip()]
