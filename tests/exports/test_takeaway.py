from streamlit.testing.v1 import AppTest

from keyx.analyses.review.corrections import Correction
from keyx.engine.words.thesaurus import PREFERENCE, Thesaurus
from keyx.storage.workspace import SAMPLE
from tests.owner import owners_workspace


def dialog(text):
    from keyx import Document
    from keyx.app.ui.shared.fit_controls import current_view
    from keyx.app.ui.shared.takeaway import take_away
    from keyx.engine import pipeline

    view = current_view()
    take_away(view, pipeline.analyse([Document("own", text)], view.corpus.background) if text else None)


def opened(text=""):
    return AppTest.from_function(dialog, args=[text], default_timeout=90).run()


def test_the_learned_rankers_keyphrases_come_first():
    paragraph, command = (block.value for block in opened().code)
    assert "each of 120 documents" in paragraph and "learned ranker" in paragraph
    assert "--method learned" in command


def test_a_pasted_text_is_taken_away_in_place_of_the_corpus():
    app = opened("Solar panels need light.")
    app.selectbox[0].set_value("sr").run()
    assert "from 1 document" in app.code[0].value and "another corpus, of 120 texts" in app.code[0].value
    assert "the text that you pasted" in app.markdown[0].value


def test_the_report_has_the_map_and_a_controlled_vocabulary_adds_its_terms():
    def said():
        return " ".join(each.value for each in opened().markdown)

    assert "and the map of concepts" in said() and "Terms of your vocabulary" not in said()
    controlled = Thesaurus(controlled=True).renamed("stars", "Stars")
    owners_workspace().corpora.set_preference(SAMPLE, PREFERENCE, controlled.to_record())
    assert "Terms of your vocabulary" in said()


def test_corrections_are_offered_once_there_are_some_but_not_beside_a_pasted_text():
    def offered(text=""):
        return any("The 1 document that you corrected" in each.value for each in opened(text).markdown)

    assert not offered()
    owners_workspace().corrections.record(SAMPLE, [Correction("a", "ecology-01", "kelp", "accepted", "sr")])
    assert offered() and not offered("Solar panels need light.")
