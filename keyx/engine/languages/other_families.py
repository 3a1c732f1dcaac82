"""The languages that are neither English nor Romance."""

from keyx.engine.languages import nominatives
from keyx.engine.languages.language import Language, Negations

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
        negations=Negations(
            "nicht nie niemals", "kein keine keinen keinem keiner keines keinerlei ohne", "mit_und mit_oder"
        ),
    ),
    Language(
        "nl", "Dutch", "dutch", dictionary="nl", closed_compounds=True,
        links="van voor", articles="de het een",
        more_stop_words="jaar volgens miljoen miljard procent",
        negations=Negations("niet nooit", "geen zonder", "met_en met_of"),
    ),
    Language(
        "da", "Danish", "danish", dictionary="da", closed_compounds=True, cases="appended",
        negations=Negations("ikke aldrig", "ingen intet uden", "med_og med_eller"),
    ),
    Language(
        "nb", "Norwegian", "norwegian", dictionary="nb", closed_compounds=True, cases="appended",
        also_detected_as="no nn",
        negations=Negations("ikke aldri", "ingen intet uten", "med_og med_eller"),
    ),
    Language(
        "sv", "Swedish", "swedish", caution=2, dictionary="sv", closed_compounds=True, cases="appended",
        negations=Negations("inte aldrig ej", "ingen inget inga utan", "med_och med_eller"),
    ),
    Language(
        "ru", "Russian", "russian", respelt=(("[Ёё]", "е"),), nominative=nominatives.russian,
        more_stop_words="""год года году годы лет годов млн млрд миллионов миллиардов тысяч процентов процента
        словам время из-за около вчера сегодня завтра новый новая новое новые новых новой нового новую""",
        calendar="""января февраля марта апреля мая июня июля августа сентября октября ноября декабря
        понедельник вторник среду четверг пятницу субботу воскресенье""",
        bibliography="(?:список )?литератур[аы]|библиография",
        negations=Negations("не никогда", "без нет", "с_и с_или"),
    ),
    Language(
        "uk", "Ukrainian", dictionary="uk", cases="fused",
        negations=Negations("не ніколи", "без немає", "з_і з_або"),
    ),
    Language(
        "pl", "Polish", "polish",
        negations=Negations("nie nigdy", "bez nie_ma", "z_i z_lub"),
    ),
    Language(
        "cs", "Czech", "czech", caution=2.5, dictionary="cs", cases="fused",
        negations=Negations(
            "není nejsou nebyl nebyla nebylo nebyly", "bez žádný žádná žádné žádnou", "s_i s_a s_nebo"
        ),
    ),
    Language(
        "sl", "Slovene", dictionary="sl", cases="fused",
        negations=Negations("ni niso", "brez noben nobena nobene nobenega nobenih", "z_in z_ali"),
    ),
    Language(
        "hr", "Croatian", "serbian", dictionary="hbs", cases="fused", also_detected_as="bs sh",
        negations=Negations("nije nisu", "bez nema", "sa_i sa_ili s_i s_ili"),
    ),
    Language(
        "sr", "Serbian", "serbian", respelt=_TO_CYRILLIC,
        negations=Negations("није нису", "без нема", "са_и са_или"),
    ),
    Language(
        "mk", "Macedonian", tagger=None, edition=2, pipeline="mk_core_news_sm",
        dictionary="mk", links="на за",
        negations=Negations("не", "без нема", "со_и со_или"),
    ),
    Language(
        "lt", "Lithuanian", "lithuanian", dictionary="lt", cases="fused",
        negations=Negations("nėra nebuvo", "be jokio jokios jokių", "su_ir su_ar"),
    ),
    Language(
        "el", "Greek", "greek", dictionary="el", cases="fused", links="του της των",
        negations=Negations("δεν", "χωρίς κανένα κανένας καμία δεν_υπάρχει δεν_υπήρχε", "με_και με_ή"),
    ),
    Language(
        "ga", "Irish", "irish", caution=2, dictionary="ga", head_first=True, prefixes="[dbm]['’]",
        links="na an", negations=Negations(absence="gan"),
    ),
    Language(
        "hy", "Armenian", "armenian", caution=2, cases="appended",
        negations=Negations(absence="առանց", absence_after="չկա չկար"),
    ),
    Language(
        "eu", "Basque", "basque", caution=2, cases="appended",
        negations=Negations(absence_after="gabe gabeko"),
    ),
    Language(
        "et", "Estonian", "estonian", dictionary="et", cases="appended",
        negations=Negations("ei pole polnud mitte", "ilma"),
    ),
    Language(
        "fi", "Finnish", "finnish", caution=2, cases="appended",
        negations=Negations("ei eivät"),
    ),
    Language(
        "hu", "Hungarian", "hungarian", dictionary="hu", cases="appended",
        negations=Negations("nem sem", absence_after="nélkül nélküli"),
    ),
    Language(
        "tr", "Turkish", "turkish", caution=1, cases="appended",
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
        negations=Negations(absence_after="yok_. yok_, yok_! yoktu yoktur olmadan olmaksızın"),
    ),
    Language(
        "ar", "Arabic", "arabic", caution=2, head_first=True, also_detected_as="arz",
        respelt=(_ARABIC_MARKS, ("[أإآ]", "ا")), prefixes="[وب](?=ال...)|و(?=بال|لل)",
        more_stop_words="""ب خلال وقال وقالت عام العام اليوم أمس مليون مليار المئة بالمئة بسبب حوالي أيضا أجل
        تم يتم عبر وفق بحسب المقبل الماضي المقبلة الماضية جديد جديدة الجديد الجديدة إلي بشكل معظم قرب""",
        bibliography="المراجع|المصادر", definite="^(?:ال|لل)..",
        negations=Negations("ليس ليست", "بدون دون بلا لا_يوجد لا_توجد", "مع_او"),
    ),
    Language(
        "fa", "Persian", "persian", caution=2, head_first=True,
        respelt=(_ARABIC_MARKS, ("ي", "ی"), ("ك", "ک")),
        negations=Negations(absence="بدون هیچ فاقد"),
    ),
    Language(
        "hi", "Hindi", "hindi", links="का की के",
        negations=Negations(absence_after="के_बिना"),
    ),
    Language("ne", "Nepali", "nepali", tagger=None, edition=2),
    Language(
        "ta", "Tamil", "tamil", cases="appended",
        negations=Negations(absence_after="இல்லை இல்லாமல் இல்லாத"),
    ),
    Language(
        "id", "Indonesian", "indonesian", dictionary="id", head_first=True, also_detected_as="ms",
        negations=Negations("tidak", "tanpa tidak_ada", "dengan_dan dengan_atau"),
    ),
    Language(
        "zh", "Chinese", tagger=None, pipeline="zh_core_web_sm", spaced=False, also_detected_as="wuu yue",
        calendar="周一 周二 周三 周四 周五 周六 周日 昨天 今天 明天 今年 去年",
    ),
    Language("ja", "Japanese", tagger=None, pipeline="ja_core_news_sm", spaced=False, links="の"),
)  # fmt: skip
