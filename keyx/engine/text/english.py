"""The closed classes of English words that tokens and candidates depend on."""

import re


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


def with_plurals(nouns: frozenset[str]) -> frozenset[str]:
    endings = (("sis$", "ses"), ("(?<=[^aeiou])y$", "ies"), ("(s|ch)$", r"\1es"), ("$", "s"))
    return nouns | {
        next(re.sub(*each, noun) for each in endings if re.search(each[0], noun)) for noun in nouns
    }


ABBREVIATIONS = (
    "Mr Mrs Ms Dr Prof St Mt Jr Sr Gen Gov Sen Rep Rev Lt Col Sgt Capt Inc Corp Co Ltd Bros Jan Feb Aug "
    "Sept Sep Oct Nov Dec Figs Fig Eqs Eq Refs Ref Vol al ca cf etc pp spp sp vs v"
).split()

NUMBER_WORDS = _words(
    """
    one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen
    eighteen nineteen twenty thirty forty fifty sixty seventy eighty ninety hundred thousand million billion
    trillion hundreds thousands millions billions dozen dozens percent
    """
)
ORDINALS = _words("first second third fourth fifth sixth seventh eighth ninth tenth")
# As modifiers, these say what the author thinks of a thing or did with it, and are no part of its name.
ASIDE_MODIFIERS = ORDINALS | _words(
    """
    appropriate best better certain considerable different excellent good important interesting new novel
    numerous particular possible previous recent similar successful suitable typical useful due least
    aforementioned respective so-called well-known
    achieved analysed analyzed associated calculated challenging changing chosen collected compared competing
    computed considered continued continuing corresponding decreased decreasing demonstrated described
    designed desired detailed developed discussed elevated emerging enhanced established estimated evaluated
    examined existing expected extracted following generated given growing identified implemented improved
    included increased increasing investigated involved known leading limited measured mentioned needed
    observed obtained participating preceding predicted prepared presented promising proposed provided
    published recommended reduced related remaining reported required resulting reviewed rising selected
    specified studied suggested surveyed tested underlying varied varying
    """
)
# Written apart, these still belong to the next word: "non small cell" is no "small cell".
PREFIXES = _words("non anti pre multi semi quasi pseudo co inter intra sub ultra meta micro nano bio re un")
# Nouns that a number or a numeral completes: "type 2", "phase III".
NUMBERED_NOUNS = _words(
    "type phase stage grade class category tier layer level generation omega chromosome serotype trisomy"
)
# Nouns that are named after people: "Hooke's law".
EPONYMOUS_NOUNS = _words(
    """
    disease syndrome lymphoma sarcoma palsy disorder law laws theorem lemma rule principle method algorithm
    equation equations inequality formula function constant number ratio test criterion paradox conjecture
    hypothesis theory model index coefficient alpha kappa modulus dilemma taxonomy identity integral series
    """
)
# "The number of X" and its like are about X, however often they recur.
RELATIONAL_NOUNS = _words(
    """
    absence advantage amount analysis application area aspect assessment average basis benefit case cause
    change characteristic choice class collection combination comparison component concept context definition
    description design development distribution effect effectiveness element end estimate evaluation evidence
    example existence feature form fraction group half impact implementation importance increase influence
    instance kind lack level list lot majority member nature notion number pair part percentage performance
    presence prevalence problem process property proportion purpose range result role sample series set size
    sort source study subset sum term total type understanding use value variety version
    """
)
# Nouns that any text may use, and that name no subject when they stand alone.
GENERAL_NOUNS = _words(
    """
    absence activity addition advantage aim algorithm amount analysis application approach area article aspect
    author average basis benefit case cause change characteristic class combination comparison component
    concept conclusion condition context data day definition description detail domain effect end estimate
    evidence example experiment fact factor feature field figure finding form framework function goal group
    half hour idea impact importance increase influence information instance issue kind lack level list lot
    majority measure member method minute model month need notion number objective order pair paper parameter
    part participant people percentage period person place plan point presence problem process property
    proportion purpose question range rate report research respondent result role sample scheme section series
    set setting situation size solution sort source step strategy study system table task technique term thing
    time total type use value variable variety version way week work year
    """
)
# Adverbs that grade or date a modifier, where "genetically modified" and "weakly supervised" name a kind.
GRADING_ADVERBS = _words(
    """
    carefully clearly closely commonly completely currently easily especially extremely fairly frequently
    generally greatly highly increasingly largely mainly newly particularly potentially previously purely
    rapidly really recently relatively significantly slightly specially statistically strongly substantially
    successfully sufficiently typically usually widely
    """
)
# What may stand between the nouns of a term, as in "degrees of freedom" and "violence against women".
PREPOSITIONS = _words("of for in on to against over per by from with")
POSSESSIVES = _words("'s ’s 'S ’S ' ’")
UNITS = _words(
    """
    mm cm km nm µm μm um mg kg µg μg ug ng ml mL dL mol mmol mM nM µM μM ppm ppb Hz kHz MHz GHz THz kB KB MB
    GB TB Mb Gb kb bp Mbps kbps Gbps Mbit Gbit mW kW MW GW Wh kWh MWh GWh TWh kV mV mA eV keV MeV kJ MJ GJ Pa
    kPa MPa GPa kDa dB ms ns sec min hr hrs yr mph rpm wt ha m2 m3 cm2 km2 mmHg
    """
)
CALENDAR = _words(
    """
    january february march april may june july august september october november december jan. feb. aug. sept.
    oct. nov. dec. monday tuesday wednesday thursday friday saturday sunday today yesterday tomorrow tonight
    """
)
