"""The phrases are model-written, and their base forms model-labelled."""

import pytest

import keyx
from keyx.analyses.review.correction_sheet import correction_sheet
from keyx.engine.languages import LANGUAGES
from keyx.engine.pipeline import extract
from keyx.engine.settings import Settings
from keyx.engine.words.base_forms import citation_form
from keyx.engine.words.term_keys import TermKeys
from keyx.engine.words.thesaurus import PreferredLabels, Thesaurus
from keyx.exports.keyphrase_table import keyphrase_rows
from tests.languages.test_terms import analysed

CHANGED = {
    "de": """türkischen Armee>türkische Armee|erneuerbaren Energien>erneuerbare Energien|Kindern>Kinder
    |Europäischen Union>Europäische Union|Stromverbrauchs>Stromverbrauch|deutschen Landes>deutsches Land
    |staatlicher Förderung der Windkraft>staatliche Förderung der Windkraft""",
    "ru": """ключевую ставку>ключевая ставка|инфляцию>инфляция|Центрального банка>Центральный банк
    |государственной поддержки>государственная поддержка|курсом рубля>курс рубля
    |сельского хозяйства>сельское хозяйство""",
}
# In the base form already, or in doubt.
KEPT = {
    "de": "Daten|Peters|Berliner Mauer|junger Kunde|französischen Präsidenten|deutsche Unternehmen"
    "|gutem Rate",
    "ru": "выборов|права человека|президента Путина|Соколовой|потребительские цены|ипотечных кредитов"
    "|политика|математика|вода|игра|атом|море|парке|миром|новые модели|Второй мировой войны|граждане",
}


@pytest.mark.parametrize("code", ["de", "ru"])
def test_a_phrase_is_put_into_the_nominative_only_where_that_is_sure(code):
    wanted = dict(pair.strip().split(">") for pair in CHANGED[code].split("|"))
    wanted |= {phrase: phrase for phrase in KEPT[code].split("|")}
    assert {phrase: citation_form([phrase], LANGUAGES[code]) for phrase in wanted} == wanted


@pytest.mark.parametrize(
    ("code", "spellings"),
    [
        ("ru", ["ипотечных кредитов", "ипотечные кредиты"]),
        ("cs", ["základní školy", "základní škola"]),
        ("fi", ["ilmastonmuutoksen", "ilmastonmuutos"]),
        ("tr", ["kira yardımının", "kira yardımı"]),
    ],
)
def test_the_base_form_that_the_texts_have_is_preferred(code, spellings):
    assert citation_form(spellings, LANGUAGES[code]) == spellings[1]


def test_correct_suggests_the_base_form_and_marks_it_in_the_text():
    analysis = analysed("de", "Kritik an der türkischen Armee wächst.")
    labels = PreferredLabels(Thesaurus(), TermKeys(analysis.tokens))
    (row,) = correction_sheet(
        analysis.documents[0], ["türkischen Armee"], 5, [], labels, analysis.language
    ).rows
    assert (row.label, row.note, row.spans) == ("türkische Armee", "", [(3, 4)])


def test_tables_and_concepts_have_the_base_form_and_the_phrase_stays_as_written():
    texts = ["Der Einsatz der türkischen Armee beginnt.", "Kritik an der türkischen Armee wächst."]
    (found,) = extract(analysed("de", texts[1]), Settings(), 1)
    assert found[0].phrase == "türkischen Armee"
    assert next(keyphrase_rows([("a", found)]))[2] == "türkische Armee"
    assert "türkische Armee" in [each.concept for each in keyx.concepts(texts, language="de")]
