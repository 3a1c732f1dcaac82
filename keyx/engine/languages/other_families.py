"""The languages that are neither English nor Romance."""

from keyx.engine.languages import nominatives
from keyx.engine.languages.language import Language

_ARABIC_MARKS = ("[\u0640\u064b-\u0652\u0670]", "")  # vowel signs, and the stroke that stretches a word
# Serbian has two alphabets, and spaCy's stop words are in this one.
_LATIN = "lj nj dž a b v g d đ e ž z i j k l m n o p r s t ć u f h c č š".split()
_TO_CYRILLIC = tuple(zip((f"(?i){each}" for each in _LATIN), "љњџабвгдђежзијклмнопрстћуфхцчш", strict=True))

ENTRIES = (
    Language(
        "de", "German", "german", dictionary="de", capital_nouns=True, nominative=nominatives.german,
        inflections=(
            (r"(?<=\w{3}e)n$|(?<=\w{3}e[lr])n$", ""), (r"(?<=\w{4})e[mnrs]?$", ""),
            (r"(?<=\w{3}[^su])s$", ""),
        ),
        more_stop_words="""bzw. etc. ca. dr. prof. herr million millionen milliarde milliarden
        prozent jahres woche wochen monat monate monaten neuer neues neuem laut zudem letzten nächsten
        kommenden mehrere zahlreiche verschiedene verschiedenen""",
        no_stop_words="recht rechte mittel dasein",
        calendar="""Januar Februar März April Mai Juni Juli August September Oktober November Dezember Montag
        Dienstag Mittwoch Donnerstag Freitag Samstag Sonntag""",
        bibliography="literatur(?:verzeichnis)?|quellen(?:verzeichnis)?|bibliogra(?:ph|f)ie",
        links="der des für von", closed_compounds=True,
        articles="der die das den dem des ein eine einen einem einer eines",
    ),
    Language(
        "nl", "Dutch", "dutch", dictionary="nl", closed_compounds=True,
        links="van voor", articles="de het een",
        more_stop_words="jaar volgens miljoen miljard procent",
    ),
    Language("da", "Danish", "danish", dictionary="da", closed_compounds=True, cases="appended"),
    Language(
        "nb", "Norwegian", "norwegian", dictionary="nb", closed_compounds=True, cases="appended",
        also_detected_as="no nn",
    ),
    Language("sv", "Swedish", "swedish", dictionary="sv", closed_compounds=True, cases="appended"),
    Language(
        "ru", "Russian", "russian", respelt=(("[Ёё]", "е"),), nominative=nominatives.russian,
        more_stop_words="""год года году годы лет годов млн млрд миллионов миллиардов тысяч процентов процента
        словам время из-за около вчера сегодня завтра новый новая новое новые новых новой нового новую""",
        calendar="""января февраля марта апреля мая июня июля августа сентября октября ноября декабря
        понедельник вторник среду четверг пятницу субботу воскресенье""",
        bibliography="(?:список )?литератур[аы]|библиография",
    ),
    Language("uk", "Ukrainian", dictionary="uk", cases="fused"),
    Language("pl", "Polish", "polish"),
    Language("cs", "Czech", "czech", dictionary="cs", cases="fused"),
    Language("sl", "Slovene", dictionary="sl", cases="fused"),
    Language("hr", "Croatian", "serbian", dictionary="hbs", cases="fused", also_detected_as="bs sh"),
    Language("sr", "Serbian", "serbian", respelt=_TO_CYRILLIC),
    Language(
        "mk", "Macedonian", tagger=None, edition=2, pipeline="mk_core_news_sm",
        dictionary="mk", links="на за",
    ),
    Language("lt", "Lithuanian", "lithuanian", dictionary="lt", cases="fused"),
    Language("el", "Greek", "greek", dictionary="el", cases="fused", links="του της των"),
    Language("ga", "Irish", "irish", dictionary="ga", head_first=True, prefixes="[dbm]['’]", links="na an"),
    Language("hy", "Armenian", "armenian", cases="appended"),
    Language("eu", "Basque", "basque", cases="appended"),
    Language("et", "Estonian", "estonian", dictionary="et", cases="appended"),
    Language("fi", "Finnish", "finnish", cases="appended"),
    Language("hu", "Hungarian", "hungarian", dictionary="hu", cases="appended"),
    Language(
        "tr", "Turkish", "turkish", cases="appended",
        # The dotless i has the capital I. A name's case ending follows an apostrophe.
        respelt=(("I", "ı"), ("İ", "i"), (r"'[^\W\d_]+", "")), suffixes=r"['’][^\W\d_]+",
        possessive=r"['’][^\W\d_]+",
        more_stop_words="""bir iki üç dört beş bin milyon milyar yüzde yıl yılı yılında yılda gün günü bugün
        dün yeni büyük son aynı arasında üzerinde içinde ilişkin yönelik karşı geçen önemli fazla ardından
        kapsamında ayında sırasında konusunda""",
        no_stop_words="iş kaynak",
        calendar="""Ocak Şubat Mart Nisan Mayıs Haziran Temmuz Ağustos Eylül Ekim Kasım Aralık pazartesi salı
        çarşamba perşembe cuma cumartesi Pazartesi Salı Çarşamba Perşembe Cuma Cumartesi""",
        bibliography="kaynak(?:ça|lar)",
    ),
    Language(
        "ar", "Arabic", "arabic", head_first=True, also_detected_as="arz",
        respelt=(_ARABIC_MARKS, ("[أإآ]", "ا")), prefixes="[وب](?=ال...)|و(?=بال|لل)",
        more_stop_words="""ب خلال وقال وقالت عام العام اليوم أمس مليون مليار المئة بالمئة بسبب حوالي أيضا أجل
        تم يتم عبر وفق بحسب المقبل الماضي المقبلة الماضية جديد جديدة الجديد الجديدة إلي بشكل معظم قرب""",
        bibliography="المراجع|المصادر", definite="^(?:ال|لل)..",
    ),
    Language(
        "fa", "Persian", "persian", head_first=True,
        respelt=(_ARABIC_MARKS, ("ي", "ی"), ("ك", "ک")),
    ),
    Language("hi", "Hindi", "hindi", links="का की के"),
    Language("ne", "Nepali", "nepali", tagger=None, edition=2),
    Language("ta", "Tamil", "tamil", cases="appended"),
    Language("id", "Indonesian", "indonesian", dictionary="id", head_first=True, also_detected_as="ms"),
    Language(
        "zh", "Chinese", tagger=None, pipeline="zh_core_web_sm", spaced=False, also_detected_as="wuu yue",
        calendar="周一 周二 周三 周四 周五 周六 周日 昨天 今天 明天 今年 去年",
    ),
    Language("ja", "Japanese", tagger=None, pipeline="ja_core_news_sm", spaced=False, links="の"),
)  # fmt: skip
