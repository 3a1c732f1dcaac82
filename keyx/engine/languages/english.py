"""English: its entry, its function words, and the rules that give a word's base form.

Rules serve better than a dictionary here: they know "microgrids", and leave "learning" a word of its own.
"""

import re

from keyx.engine.languages import porter
from keyx.engine.languages.language import Language, Negations

# Stop words whatever their tag. A word that can be a noun, such as "back", "call" or "side", is not here:
# its tag keeps it out where it is none.
FUNCTION_WORDS = frozenset(
    """
    'd 'll 'm 're 's 've n't ’d ’ll ’m ’re ’s ’ve n’t a about above across after again against all almost
    alone along already also although always am among amongst an and another any anybody anyone anything are
    around as at be because been before behind below beside besides between beyond both but by can cannot
    cf. could did do does during e.g e.g. each eg either else enough et etc etc. ever every everybody everyone
    everything except few fewer for former from further furthermore had has have he hence her here hereby
    herein hers herself him himself his how however i.e i.e. ie if in indeed into is it its itself just last
    latter less many may me meanwhile more moreover most mostly much must my myself namely neither never
    nevertheless next no nobody none nor not nothing now of off often on once ones only onto or other others
    otherwise our ours ourselves out over own per perhaps quite rather regarding respectively same several
    shall she should since so some somebody someone something sometimes such than that the their theirs them
    themselves then there thereby therefore therein these they this those though through throughout thus to
    together too toward towards under unless until up upon us used using various versus very via vs vs. was we
    were what whatever when whenever where whereas whereby wherein whether which while who whoever whom whose
    why with within without would yet you your yours yourself al. mr mr. mrs mrs. ms. dr dr. prof.
    """.split()
)


def _pairs(text: str) -> dict[str, str]:
    return dict(pair.split(":") for pair in text.split())


_IRREGULAR = _pairs(
    """
    children:child women:woman men:man mice:mouse feet:foot teeth:tooth geese:goose criteria:criterion
    phenomena:phenomenon bacteria:bacterium curricula:curriculum corpora:corpus spectra:spectrum taxa:taxon
    genera:genus fungi:fungus nuclei:nucleus stimuli:stimulus loci:locus automata:automaton larvae:larva
    mitochondria:mitochondrion algae:alga supernovae:supernova formulae:formula antennae:antenna
    vertebrae:vertebra radii:radius foci:focus bacilli:bacillus strata:stratum maxima:maximum minima:minimum
    optima:optimum equilibria:equilibrium schemata:schema leaves:leaf lives:life axes:axis testes:testis
    quizzes:quiz ads:ad
    """
)
# Singulars in -s, beside those in -ss, -us and -sis.
_SINGULARS = "bias|gas|alias|atlas|canvas|lens|iris|pancreas|pelvis|metropolis|trellis"
_NO_PLURAL = re.compile(
    rf"""(?:ss|(?<!ea)us|[stx]is|series|species|omics|matics|onics)$(?<!^menus)(?<!^gurus)(?<!^taxis)(?<!^.pus)
    |^(?:{_SINGULARS}|news|means|diabetes|herpes|rabies|measles|caries|chaos|cosmos|ethos|asbestos|tennis
    |debris|cannabis|paris|this|does|always|perhaps|whereas|texas|wales|mars|christmas|sars)$
    |(?:phys|polit|eth|genet|linguist|dynam|mechan|robot|^opt|semant|logist|analyt|acoust|kinet|graph|phonet
    |aesthet|athlet|pa?ediatr|geriatr|econometr|hydraul|forens|aeronaut|civ|^class)ics$""",
    re.VERBOSE,
)
# The first that fits a plural gives its singular.
_PLURALS = [
    (re.compile(pattern), singular)
    for pattern, singular in (
        (rf"^({_SINGULARS})es$", r"\1"),
        (r"(^.|mov|cook|calor|zomb|self|prair|rook|brown|hipp|smooth|sort|^gen|^unt|^bel)ies$", r"\1ie"),
        (r"ies$", "y"),
        (r"(^a|heada|tootha|^ca|^ni|avalan|^psy|tran|mousta|^cli)ches$", r"\1che"),
        (r"(ss|sh|ch|x|zz|tz)es$", r"\1"),
        (r"(^|[aeof]|^ab|exc|acc|^a?m|mis|over|under|^r)uses$", r"\1use"),
        (r"uses$", "us"),
        (r"(ly|the|gno|cri|gene|ia|nop|^oa|empha|sta|kine)ses$", r"\1sis"),
        (r"(sten|scler|neur|psych|thromb|symbi|myc|zoon|anastom|fibr)oses$", r"\1osis"),
        (r"(ind|vert|vort|cort|simpl|^ap)ices$", r"\1ex"),
        (r"(matr|append|hel)ices$", r"\1ix"),
        (r"(wi|kni)ves$", r"\1fe"),
        (r"(hal|cal|shel|sel|wol|thie|loa|scar|dwar|hoo)ves$", r"\1f"),
        (r"(her|tat|mat|ech|vet|arg|ped|can|quit|nad|ang|zer|ghett|^g)oes$", r"\1o"),
        (r"s$", ""),
    )
]
# British and American spellings both go through these, so the result need not be a word.
_RESPELLINGS = [
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        (r"(?<=\w{3}[iy])s(?=(?:e|ed|er|ing|ation|ational|able)$)", "z"),
        (r"(?<=\w\w)our(?=$|al|ed|ing|hood|able|ite|is[mt]|ful|less|igen)", "or"),
        (r"(?<=\w\w[tb])(?<!timb)re(?=$|d$)", "er"),
        (r"(?<=center)d$", "ed"),
        (r"(?<=\w{3}[aeo])ll(?=(?:ing|ed|er|or|ment)$)", "l"),
        (r"(?:ae|oe)(?=\w{3})", "e"),
        (r"(?<=\w{3})ogue$", "og"),
        (r"(?<=^def|^lic|^off)ence$", "ense"),
        (r"gramme$", "gram"),
        (r"(?<=ag)eing$", "ing"),
        (r"(?<=dg)ement$", "ment"),
        (r"sulph", "sulf"),
        (r"ï", "i"),
    )
]
_MAY_VARY = re.compile("[iy]s[eia]|our|[tb]re|ll|[ao]e|ogue|ence|mme|eing|dge|sulph|ï")  # A quick look.
_AMERICAN = _pairs(
    """
    grey:gray aluminium:aluminum tyre:tire mould:mold moulding:molding artefact:artifact plough:plow
    scepticism:skepticism manoeuvre:maneuver aeroplane:airplane jewellery:jewelry moult:molt cheque:check
    """
)


def base_form(word: str) -> str:
    """A word in small letters, in the singular and in one spelling."""
    word = _singular(word)
    word = _AMERICAN.get(word, word)
    for pattern, replacement in _RESPELLINGS if _MAY_VARY.search(word) else ():
        word = pattern.sub(replacement, word)
    return word


def _singular(word: str) -> str:
    if word in _IRREGULAR:
        return _IRREGULAR[word]
    if len(word) < 4 or not word.endswith("s") or _NO_PLURAL.search(word):
        return word
    if not word.endswith("es"):
        return word[:-1]
    return next(pattern.sub(singular, word) for pattern, singular in _PLURALS if pattern.search(word))


ENTRY = Language(
    "en",
    "English",
    "porter",
    tagger="network",
    edition=4,
    grammar="english",
    in_wordnet=True,
    has_own_models=True,
    is_default=True,
    # Stored corpora, models and indexes are keyed by the stems that these three give.
    letters=r"[^\W_]+",
    normalised=False,
    stem_rules=porter.stem,
    dictionary="en",
    base_form_rules=base_form,
    variation="number, British or American spelling",
    closed_class=FUNCTION_WORDS,
    negations=Negations(absence="no without", either_way="with_and with_or"),
    gold_links=frozenset("a an and as at by for from in of on or the to with".split()),
)
