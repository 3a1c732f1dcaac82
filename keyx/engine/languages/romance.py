"""The Romance languages, in which adjectives follow their noun and prepositions stand inside terms."""

from functools import partial

from keyx.engine.languages.language import Language, Negations

_romance = partial(Language, head_first=True)

ENTRIES = (
    _romance(
        "fr", "French", "french", caution=1,
        dictionary="fr", inflects_by_head=False, infinitive="(?<![ih])er$|ir$",
        inflections=((r"(?<=\w{3})s$", ""), ("(?<=[^e])aux$", "al"), ("(?<=[ae]u)x$", "")),
        respelt=(("[Œœ]", "oe"), (r"\b[Éé]", "e")),  # Capitals often go without their accent.
        prefixes=r"(?:[cdjlmnst]|\w*qu)['’]",
        suffixes=r"-(?:t-)?(?:ils?|elles?|on|je|tu|ci|là|ce)|(?<=ez)(?<!rendez)-vous|(?<=ons)-nous",
        more_stop_words="""afin ailleurs aucun aucune aujourd'hui auparavant aurait autant autour avaient
        beaucoup bien bientôt contre demain dernier derniers dernière dernières devaient devait devraient
        devrait faire faite faites faits faut fois fut furent grâce hier ici jamais jour jours lequel lieu
        matin mieux milliard milliards milliers million millions mme mois nombreuse non nouveaux nouvel
        nouvelle nouvelles pourraient pourra pourtant presque prochain prochaine puisse quasi rien semaine
        semaines soient soir sommes toutefois travers trop tard tôt veut an ans année années heure heures
        ensuite abord cas partir partie suite raison sein cours ceux-là aient eut été m. mm. cents centaine
        centaines dizaine dizaines""",
        no_stop_words="bas effet retour ouvert ouverte ouverts relative",
        calendar="""janvier février mars avril mai juin juillet août septembre octobre novembre décembre lundi
        mardi mercredi jeudi vendredi samedi dimanche""",
        bibliography="références(?: bibliographiques)?|bibliographie",
        of="de d' du des", links="à au aux en par sur non",
        articles="le la les l' un une des ce cet cette ces son sa ses leur leurs",
        negations=Negations(
            "pas jamais guère ni", "sans aucun aucune pas_de pas_d' jamais_de jamais_d'", "avec_et avec_ou"
        ),
    ),
    _romance(
        "es", "Spanish", "spanish",
        dictionary="es", inflects_by_head=False, infinitive="[aei]r$",
        inflections=(
            ("ones$", "ón"), ("(?<=[aeiou])ces$", "z"), (r"(?<=\w\w[aeoáéóú])s$", ""), (r"(?<=\w{3})es$", ""),
            ("eses$", "és"), ("anes$", "án"),
        ),
        more_stop_words="""año años ayer anoche mañana mes meses semana semanas hora horas mil miles millón
        millones ciento sr. sra. tienen habrían hubiera estarán cabo momento veinte treinta cuarenta cincuenta
        cien quince""",
        no_stop_words="acuerdo estado estados poder verdad uso",
        calendar="""enero febrero marzo abril mayo junio julio agosto septiembre octubre noviembre diciembre
        lunes martes miércoles jueves viernes sábado domingo""",
        bibliography="referencias(?: bibliográficas)?|bibliografía",
        of="de del", links="a al en por para contra no",
        articles="el la los las un una unos unas este esta estos estas su sus",
        negations=Negations("no nunca ni", "sin ningún ninguna no_hay no_había", "con_y con_o"),
    ),
    _romance(
        "pt", "Portuguese", "portuguese", caution=1, also_detected_as="gl",
        # Its dictionary takes too many nouns for verbs.
        inflections=(
            ("(?:õ|(?<!m)ã)es$", "ão"), (r"(?<=\w\w)ais$", "al"), (r"(?<=\w\w)[eé]is$", "el"), ("óis$", "ol"),
            ("ns$", "m"), ("íses$", "ís"), (r"(?<=\w{3})eses$", "ês"), (r"(?<=\w\w[rz])es?$", ""),
            (r"(?<=\w\w[aeoáéóiu])s$", ""),
        ),
        prefixes="d['’]",
        more_stop_words="""amanhã ano anos dia dias há havia haver hoje hora horas manhã noite semana semanas
        milhão milhões milhares ontem outro seja sejam sendo sido serão será teria terá terão tinha tinham
        tenha estavam estamos vamos quase durante várias última últimos últimas passado passada alguma algum
        nenhum muita muitas poucos mesma feito feita eram sr. sra. dr. afinal entretanto apesar ninguém trinta
        quarenta cinquenta cem lhes""",
        no_stop_words="""apoio área caminho conselho corrente direita estado grupo local maioria poder povo
        sistema tempo valor geral""",
        calendar="""janeiro fevereiro março abril maio junho julho agosto setembro outubro novembro dezembro
        Janeiro Fevereiro Março Abril Maio Junho Julho Agosto Setembro Outubro Novembro Dezembro segunda-feira
        terça-feira quarta-feira quinta-feira sexta-feira sábado domingo""",
        bibliography="referências(?: bibliográficas)?|bibliografia",
        of="de d' do da dos das", links="em à ao por para contra não",
        articles="o a os as um uma uns umas este esta estes estas",
        negations=Negations("não nunca nem", "sem nenhum nenhuma não_há não_havia", "com_e com_ou"),
    ),
    _romance(
        "it", "Italian", "italian", dictionary="it",
        prefixes=r"(?:[cdlmnstv]|un|\w*ll|quest|anch|nessun|senz|dov|com)['’]",
        more_stop_words="entro domani mese settimana milione nuova nuovi nuove possono viene vengono",
        no_stop_words="""casa città citta consiglio forza futuro generale governo gruppo lavoro marche
        ministro mondo nazionale paese registrazione titolo uomo vita""",
        calendar="""gennaio febbraio marzo aprile maggio giugno luglio agosto settembre ottobre novembre
        dicembre lunedì martedì mercoledì giovedì venerdì sabato domenica""",
        bibliography="bibliografia|riferimenti(?: bibliografici)?",
        of="di d' del dello della dell' dei degli delle", links="a da in per non",
        articles="il lo la l' i gli le un uno una un' questo questa",
        negations=Negations("non né", "senza nessun nessuna nessuno", "con_e con_o"),
    ),
    _romance(
        "ca", "Catalan", "catalan", tagger=None, edition=2, pipeline="ca_core_news_sm",
        dictionary="ca", infinitive="[aei]r$",
        inflections=((r"(?<=\w{3})s$", ""), (r"(?<=\w{3})es$", "a")),
        prefixes="[dlmnst]['’]", suffixes="-(?:se|ho|hi|ne|los?|la|les|li|nos)|['’](?:n|s|l|ls|m)",
        more_stop_words="any anys ahir avui demà dia dies milions segons nou nova fet dos dues tres",
        no_stop_words="estat ús",
        calendar="""gener febrer març abril maig juny juliol agost setembre octubre novembre desembre dilluns
        dimarts dimecres dijous divendres dissabte diumenge""",
        bibliography="referències|bibliografia",
        of="de d' del dels", links="a al en per no",
        articles="el la l' els les un una uns unes aquest aquesta",
        negations=Negations("no mai ni", "sense", "amb_i amb_o"),
    ),
    _romance(
        "ro", "Romanian", "romanian", dictionary="ro",
        respelt=(("[Şş]", "ș"), ("[Ţţ]", "ț")), prefixes="(?:[lmnsv]|într|dintr|printr|și|şi|le|ne|i)-",
        of="de", links="a al ale din în",
        negations=Negations("nu", "fără niciun nicio", "cu_și cu_sau"),
    ),
)  # fmt: skip
