"""The languages that are neither English nor Romance."""

from keyx.engine.languages.language import Language

_ARABIC_MARKS = ("[\u0640\u064b-\u0652\u0670]", "")  # vowel signs, and the stroke that stretches a word
# Serbian has two alphabets, and spaCy's stop words are in this one.
_LATIN = "lj nj dž a b v g d đ e ž z i j k l m n o p r s t ć u f h c č š".split()
_TO_CYRILLIC = tuple(zip((f"(?i){each}" for each in _LATIN), "љњџабвгдђежзијклмнопрстћуфхцчш", strict=True))

ENTRIES = (
    Language(
        "de", "German", "german", pipeline="de_core_news_sm", dictionary="de", capital_nouns=True,
        inflections=(
            (r"(?<=\w{3}e)n$|(?<=\w{3}e[lr])n$", ""), (r"(?<=\w{4})e[mnrs]?$", ""),
            (r"(?<=\w{3}[^su])s$", ""),
        ),
        more_stop_words="""bzw. etc. ca. dr. prof. z.b. u.a. d.h. herr million millionen milliarde milliarden
        prozent jahres woche wochen monat monate monaten neuer neues neuem laut zudem letzten nächsten
        kommenden mehrere zahlreiche verschiedene verschiedenen""",
        no_stop_words="recht rechte mittel dasein",
        calendar="""Januar Februar März April Mai Juni Juli August September Oktober November Dezember Montag
        Dienstag Mittwoch Donnerstag Freitag Samstag Sonntag""",
        bibliography="literatur(?:verzeichnis)?|quellen(?:verzeichnis)?|bibliogra(?:ph|f)ie",
        links="der des für von",
        articles="der die das den dem des ein eine einen einem einer eines",
        before_nouns="im am zum zur vom beim in mit für von durch bei ohne gegen diese dieser seine ihre",
        conjugations=(("n$", "nd"),), adjectives="e[mnrs]?$",
    ),
    Language(
        "nl", "Dutch", "dutch", dictionary="nl", pipeline="nl_core_news_sm", links="van voor",
        articles="de het een", before_verbs="ik hij zij we wij te",
        more_stop_words="jaar volgens miljoen miljard procent",
    ),
    Language(
        "da", "Danish", "danish", dictionary="da", pipeline="da_core_news_sm",
        before_verbs="jeg han hun vi man",
    ),
    Language(
        "nb", "Norwegian", "norwegian", dictionary="nb", pipeline="nb_core_news_sm", also_detected_as="no nn",
        before_verbs="å jeg han hun vi",
    ),
    Language(
        "sv", "Swedish", "swedish", dictionary="sv", pipeline="sv_core_news_sm",
        before_verbs="jag han hon vi man",
    ),
    Language(
        "ru", "Russian", "russian", pipeline="ru_core_news_sm", respelt=(("[Ёё]", "е"),),
        more_stop_words="""год года году годы лет годов млн млрд миллионов миллиардов тысяч процентов процента
        словам время из-за около вчера сегодня завтра новый новая новое новые новых новой нового новую
        т.е.""",
        calendar="""января февраля марта апреля мая июня июля августа сентября октября ноября декабря
        понедельник вторник среду четверг пятницу субботу воскресенье""",
        bibliography="(?:список )?литератур[аы]|библиография",
        conjugations=(("ть$", "л"), ("ться$", "лся"), ("и$", "ут")), verbs="(?:ть|т|л)ся$|[лт][аиео]сь$",
        participles="(?:нн|[аеяю]м|щ|вш|т)(?:[ыиоае][йемх]|ая|ую|[ое]го|[ое]му|[ыи]ми)$",
        adjectives="(?:ый|[кшщ]ий|ая|яя|ое|ые|ых|ыми?|ую|ого|ому|(?:ск|н|[ое]в)ой|(?:ск|щ|ш)и(?:е|х|ми?))$",
        adverbs="(?:льно|енно|чески|ично|ивно|[рнл]ее|дороже|дешевле)$",
    ),
    Language(
        "uk", "Ukrainian", dictionary="uk", pipeline="uk_core_news_sm",
        conjugations=(("ти$", "ла"), ("тися$", "лася")),
        adjectives="(?:ий|ого|ому|их|ими|ої)$",
    ),
    Language("pl", "Polish", "polish", pipeline="pl_core_news_sm", verbs="(?:[aeiyuą]ć|[aiy]ł|uje|ują)$"),
    Language("cs", "Czech", "czech", dictionary="cs", verbs="(?:ovat|oval[aioy]?|uje|ují)$"),
    Language("sl", "Slovene", dictionary="sl", pipeline="sl_core_news_sm"),
    Language(
        "hr", "Croatian", "serbian", dictionary="hbs", pipeline="hr_core_news_sm", also_detected_as="bs",
    ),
    Language("sr", "Serbian", "serbian", respelt=_TO_CYRILLIC),
    Language("mk", "Macedonian", dictionary="mk", pipeline="mk_core_news_sm", links="на за"),
    Language("lt", "Lithuanian", "lithuanian", dictionary="lt", pipeline="lt_core_news_sm"),
    Language("el", "Greek", "greek", dictionary="el", pipeline="el_core_news_sm", links="του της των"),
    Language("ga", "Irish", "irish", dictionary="ga", head_first=True, prefixes="[dbm]['’]", links="na an"),
    Language("hy", "Armenian", "armenian"),
    Language("eu", "Basque", "basque"),
    Language("et", "Estonian", "estonian", dictionary="et"),
    Language("fi", "Finnish", "finnish", pipeline="fi_core_news_sm"),
    Language("hu", "Hungarian", "hungarian", dictionary="hu"),
    Language(
        "tr", "Turkish", "turkish",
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
        verbs=r"\w\w(?:[ıiuü]yor\w*|m[ıiuü]ş(?:t[ıiuü]r?)?|[ae]c[ae][kğ]\w*|m[ae]k(?:t[ae]\w*)?|[ae]r[ae]k"
        r"|[dt][ıiuü](?:ğ[ıiuü]|kl[ae]r)\w*|(?:[ıiuü]l|l[ae]n|[ae]bil)(?:[ae]n|[ıiuü]r)|[aeıiuü]y[ae]n|rken"
        r"|(?:l[ae]|[lnry])d[ıiuü]|[tşkp]t[ıiuü]|m[ae]l[ıi]|d[ıiuü]r)$",
    ),
    Language(
        "ar", "Arabic", "arabic", head_first=True,
        respelt=(_ARABIC_MARKS, ("[أإآ]", "ا")), prefixes="[وب](?=ال...)|و(?=بال|لل)",
        more_stop_words="""ب خلال وقال وقالت عام العام اليوم أمس مليون مليار المئة بالمئة بسبب حوالي أيضا أجل
        تم يتم عبر وفق بحسب المقبل الماضي المقبلة الماضية جديد جديدة الجديد الجديدة إلي بشكل معظم قرب""",
        bibliography="المراجع|المصادر", definite="^(?:ال|لل)..", nouns_or_verbs="^ت...+(?<!ة)$",
        # The commonest verbs of reports, and those forms of the present that look like no noun.
        verbs="^[وف]?(?:(?:اعلن|اكد|اضاف|اوضح|اشار|ذكر|حذر|دعا|دع|كشف|اظهر|افاد|بدا|"
        "ارتفع|انخفض|شهد|اطلق|افتتح)ت?$"
        "|س?ي(?!وم|ناير|ونيو|وليو|هود|مين|سار)..+(?<![ةي])$|ت?ست...+(?<!ة)$)",
    ),
    Language(
        "fa", "Persian", "persian", head_first=True,
        respelt=(_ARABIC_MARKS, ("ي", "ی"), ("ك", "ک")), verbs="^ن?می\u200c",
    ),
    Language("hi", "Hindi", "hindi", links="का की के"),
    Language("ne", "Nepali", "nepali"),
    Language("ta", "Tamil", "tamil"),
    Language(
        "id", "Indonesian", "indonesian", dictionary="id", head_first=True, also_detected_as="ms",
        verbs="^me[mn]....",
    ),
    Language(
        "zh", "Chinese", pipeline="zh_core_web_sm", spaced=False, also_detected_as="zh-Hant",
        calendar="周一 周二 周三 周四 周五 周六 周日 昨天 今天 明天 今年 去年",
    ),
    Language("ja", "Japanese", pipeline="ja_core_news_sm", spaced=False, links="の"),
)  # fmt: skip
