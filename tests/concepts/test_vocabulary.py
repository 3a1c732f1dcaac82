import json
import time
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from keyx.analyses.concepts.concept_list import ConceptList, adding, merging, owner_of, splitting
from keyx.analyses.concepts.thesaurus_files import read_vocabulary, vocabulary_csv, vosviewer_thesaurus
from keyx.engine.languages import ENGLISH
from keyx.engine.words.thesaurus import PreferredLabels, Thesaurus, VocabularyEntry
from keyx.errors import KeyxError
from keyx.readers import Upload
from keyx.storage.workspace import SAMPLE
from tests.concepts.examples import indexed, listed
from tests.owner import owners_workspace

ROWS = (
    "The Internet of Things (IoT) warns of heart attacks. | Internet of Things; heart attacks",
    "An IoT sensor sees a heart attack. | IoT; heart attack",
    "Two IoTs see a myocardial infarction, and a stroke. | myocardial infarction",
)
PLAIN = {
    "Internet of Things": (3, {"IoT", "IoTs"}),
    "heart attack": (2, {"heart attacks"}),
    "myocardial infarction": (1, set()),
}
NONE = Thesaurus()


def concepts_under(thesaurus, rows=ROWS):
    return ConceptList(indexed(*rows), thesaurus)


def reloaded(thesaurus, write, rows=ROWS):
    """The vocabulary after saving it, and loading the file into an empty one."""
    saved = write(concepts_under(thesaurus, rows).labels.entries)
    return NONE.edited("Loaded", read_vocabulary(Upload("saved.txt", saved), ENGLISH).entries)


def test_a_merge_takes_the_variants_along_and_a_later_name_holds_for_all():
    merged = NONE.merged(["heart attack"], "myocardial infarction").renamed("myocardial infarction", "MI")
    assert listed(ROWS, merged)["MI"] == (3, {"heart attack", "heart attacks", "myocardial infarction"})
    assert listed(ROWS, merged.undone(merged.edits[0])).keys() == {"Internet of Things", "heart attack", "MI"}


def test_a_split_parts_an_acronym_from_its_long_form():
    found = listed(ROWS, NONE.split("Internet of Things", ["IoT"], []))
    assert (found["Internet of Things"], found["IoT"]) == ((1, set()), (2, {"IoTs"}))


@pytest.mark.parametrize(
    "edited",
    [
        NONE.hidden("IoT"),
        NONE.renamed("heart attack", "=cardiac, “event”"),
        NONE.merged(["heart attack", "IoT"], "myocardial infarction"),
        NONE.split("heart attack", ["heart attacks"], []),
    ],
)
def test_an_edit_changes_the_list_survives_every_format_and_is_undone(edited):
    expected = listed(ROWS, edited)
    assert expected != PLAIN == listed(ROWS, edited.undone(edited.edits[0]))
    assert Thesaurus.from_record(json.loads(json.dumps(edited.to_record()))) == edited
    for write in (vocabulary_csv, vosviewer_thesaurus):
        assert listed(ROWS, reloaded(edited, write)) == expected


def test_renaming_back_and_forth_and_a_circle_in_a_file_end_somewhere():
    assert concepts_under(NONE.renamed("a", "b").renamed("b", "a")).labels.terms == {"a": ""}
    circle = NONE.edited(
        "", [VocabularyEntry("b", "a"), VocabularyEntry("a", "b"), VocabularyEntry("c", "b")]
    )
    assert len(concepts_under(circle).labels.terms) == 1


def test_a_controlled_vocabulary_counts_its_terms_alone_keyphrases_or_not():
    entries = [
        VocabularyEntry("Heart attacks", "Myocardial Infarction", "D9"),
        VocabularyEntry("stroke", "Stroke"),
    ]
    controlled = Thesaurus(controlled=True).edited("", entries)
    assert {label: n for label, (n, _) in listed(ROWS, controlled).items()} == {
        "Myocardial Infarction": 3,
        "Stroke": 1,
    }
    labels = PreferredLabels(controlled, indexed(*ROWS).text.keys)
    assert labels.applied(["IoT", "strokes", "heart attack", "myocardial infarctions"]) == [
        "Stroke",
        "Myocardial Infarction",
    ]


def test_the_first_stored_format_opens_and_a_newer_or_damaged_one_says_so():
    stored = {"version": 1, "controlled": False, "edits": [{"said": "Hid", "entries": [["IoT", "", ""]]}]}
    assert listed(ROWS, Thesaurus.from_record(stored)).keys() == PLAIN.keys() - {"Internet of Things"}
    for record, cause in ((stored | {"version": 2}, "newer keyx"), (stored | {"edits": [[1]]}, "damaged")):
        with pytest.raises(KeyxError, match=cause):
            Thesaurus.from_record(record)


def test_a_hidden_term_stays_hidden_in_a_file_and_comes_back_with_its_synonyms_and_its_id():
    hidden = NONE.edited("Loaded", [VocabularyEntry("heart attack", "myocardial infarction", "D9")]).hidden(
        "myocardial infarction"
    )
    for write in (vocabulary_csv, vosviewer_thesaurus):
        assert listed(ROWS, reloaded(hidden, write)).keys() == {"Internet of Things"}
    for thesaurus in (hidden, reloaded(hidden, vocabulary_csv)):
        shown = adding(concepts_under(thesaurus), "heart attacks")(thesaurus)
        assert listed(ROWS, shown)["myocardial infarction"][0] == 3
        assert concepts_under(shown).labels.terms == {"myocardial infarction": "D9"}


def test_a_later_edit_overrules_an_earlier_one_in_every_spelling():
    assert listed(ROWS, NONE.hidden("heart attacks").added("heart attack"))["heart attack"][0] == 2


def test_undoing_a_renaming_keeps_a_later_merge():
    edited = NONE.renamed("heart attack", "MI").merged(["myocardial infarction"], "MI")
    undone = edited.undone(edited.edits[0])
    assert listed(ROWS, undone)["heart attack"][0] == 3
    assert [edit.said for edit in undone.edits] == ["Merged “myocardial infarction” into “heart attack”"]


def test_a_name_that_another_concept_has_is_noticed_in_any_spelling():
    concepts = concepts_under(NONE.hidden("myocardial infarction"))
    owners = [
        owner_of(concepts, name, "heart attack")
        for name in ("IoTs", "strokes", "Myocardial infarctions", "Heart Attacks", "MI")
    ]
    assert owners == ["Internet of Things", "stroke", "myocardial infarction", None, None]


def test_an_acronym_is_not_the_word_that_it_spells():
    keys = indexed("We ran VESPA on a cap, for DNA. INFLATION UP. The inflation rose. | cap").text.keys
    terms = [VocabularyEntry(each, each) for each in ("Vespa", "CAP", "dna", "Inflation")]
    labels = PreferredLabels(Thesaurus(controlled=True).edited("Loaded", terms), keys)
    assert labels.applied(["VESPA", "cap", "caps", "DNA", "INFLATION"]) == ["dna", "Inflation"]


def test_simultaneous_edits_are_all_kept():
    corpora, together = owners_workspace().corpora, Barrier(8)

    def hide(label):
        together.wait()
        corpora.edit_thesaurus(SAMPLE, lambda stored: time.sleep(0.01) or stored.hidden(label))

    with ThreadPoolExecutor(8) as pool:
        list(pool.map(hide, "abcdefgh"))
    assert sorted(edit.entries[0].label for edit in corpora.thesaurus(SAMPLE).edits) == list("abcdefgh")


THINGS = ("wetland", "marsh", "otter", "beaver", "pond")
SPELLINGS = [thing + ending for thing in THINGS for ending in ("", "es" if thing == "marsh" else "s")]
FIELD = tuple(f"We saw the {spelling} there. | {spelling}" for spelling in SPELLINGS)
STEPS = st.tuples(
    st.sampled_from(["merge", "rename", "hide", "show", "split", "undo", "file"]),
    st.sampled_from(SPELLINGS),
    st.sampled_from(SPELLINGS),
)


def groups_of(thesaurus):
    """Each spelling's concept, as the set of its spellings; empty if it is hidden."""
    labels = concepts_under(thesaurus, FIELD).labels
    names = {
        each: labels.of(each) and (labels.entry_for(each, key := THINGS[place // 2]) or key)
        for place, each in enumerate(SPELLINGS)
    }
    return {
        each: {other for other in SPELLINGS if name and names[other] == name} for each, name in names.items()
    }


@pytest.mark.slow
@settings(max_examples=60, deadline=None, derandomize=True)
@given(st.lists(STEPS, max_size=8))
def test_any_edits_do_what_they_say_and_survive_undo_saving_and_loading(steps):
    thesaurus, was_split = NONE.edited("Loaded", [VocabularyEntry("marsh", "marsh", "M1")]), False
    for number, (step, one, other) in enumerate(steps):
        earlier, concepts, before = thesaurus, concepts_under(thesaurus, FIELD), groups_of(thesaurus)
        label = concepts.label(concepts.named(one)) if before[one] else None
        expected = None
        if step == "merge" and label and before[other] and other not in before[one]:
            thesaurus, joined = merging(concepts, [other], label)(thesaurus), before[one] | before[other]
            expected = before | dict.fromkeys(joined, joined)
        elif step == "rename" and label:
            thesaurus, expected = thesaurus.renamed(label, f"name {number}"), before
        elif step == "hide" and label:
            thesaurus, expected = thesaurus.hidden(label), before | {each: set() for each in before[one]}
        elif step == "show" and not label:
            thesaurus = adding(concepts, one)(thesaurus)
            assert one in groups_of(thesaurus)[one]
        elif step == "split" and other in before[one] and other != label:
            thesaurus, was_split = splitting(concepts, label, [other])(thesaurus), True
            expected = before | dict.fromkeys(before[one], before[one] - {other}) | {other: {other}}
        elif step == "undo" and thesaurus.edits:
            edit = thesaurus.edits[SPELLINGS.index(one) % len(thesaurus.edits)]
            thesaurus, expected = thesaurus.undone(edit), before if edit.verb == "Renamed" else None
        elif step == "file" and thesaurus.edits:
            assert groups_of(reloaded(thesaurus, vosviewer_thesaurus, FIELD)) == before
            thesaurus, expected = reloaded(thesaurus, vocabulary_csv, FIELD), before
            assert concepts_under(thesaurus, FIELD).labels.terms == concepts.labels.terms

        after = groups_of(thesaurus)
        assert expected in (None, after)
        assert was_split or all(
            after[a] == after[b] for a, b in zip(SPELLINGS[::2], SPELLINGS[1::2], strict=True)
        )
        counts = sorted(count for count, _ in listed(FIELD, thesaurus).values())
        assert counts == sorted(map(len, {frozenset(group) for group in after.values() if group}))
        assert Thesaurus.from_record(json.loads(json.dumps(thesaurus.to_record()))) == thesaurus
        if len(thesaurus.edits) > len(earlier.edits):
            assert thesaurus.undone(thesaurus.edits[-1]) == earlier


def test_a_large_controlled_thesaurus_lists_no_term_that_only_a_passing_word_mentions():
    rows = ["The white box has a decision tree and high wages.|wages"]
    labels = {"white": "White people", "wages": "Wages", "decision tree": "Decision tree"}
    labels |= {f"term{number}x": f"Term{number}x" for number in range(400)}
    thesaurus = Thesaurus(controlled=True).edited(
        "Loaded", (VocabularyEntry(*each) for each in labels.items())
    )
    assert set(listed(rows, thesaurus)) == {"Wages", "Decision tree"}
    assert set(listed(rows, thesaurus.added("box"))) == {"Wages", "Decision tree", "box"}
