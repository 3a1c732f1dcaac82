"""Pairs of concepts that are likely to mean the same, each with its reason. Nothing here merges them."""

import gzip
import re
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator
from functools import cache
from itertools import combinations

import numpy as np

from keyx.analyses.concepts.concept_list import ConceptCounts, ConceptList
from keyx.engine.languages import ENGLISH
from keyx.engine.words.acronyms import is_acronym
from keyx.engine.words.base_forms import base_key
from keyx.support.arrays import Mask
from keyx.support.paths import ASSETS
from keyx.support.wording import counted

WORDNET_SYNONYMS = ASSETS / "wordnet" / "synonyms.txt.gz"
_COMPARED = 600
_FEWEST_MENTIONING = 3
# The share of a short form's uses in brackets that must follow one term.
_AGREEMENT = 0.6
# Formulas, which stand for their substance by themselves too.
_FORMULAS = """
    CH4,methane; CO2,carbon dioxide; H2,hydrogen; O2,oxygen; O3,ozone; N2O,nitrous oxide; NH3,ammonia;
    NO2,nitrogen dioxide; NOx,nitrogen oxide; SO2,sulfur dioxide; H2S,hydrogen sulfide; NaCl,sodium chloride;
    H2O2,hydrogen peroxide; TiO2,titanium dioxide; ZnO,zinc oxide; SiO2,silica; Al2O3,alumina
"""
# Words that scholars swap inside a longer term. Alone, most of them mean different things.
_INTERCHANGEABLE = """
    localization,positioning; consumption,use,usage,utilization; production,generation; assessment,evaluation;
    prediction,forecasting,forecast; method,technique,approach; cancer,carcinoma; tumor,neoplasm;
    disease,illness; treatment,therapy; medication,drug; physician,doctor; kidney,renal; liver,hepatic;
    lung,pulmonary; heart,cardiac; brain,cerebral; teenager,adolescent; elderly,older; student,pupil;
    firm,company,enterprise; worker,employee; wage,salary; consumer,customer; car,automobile;
    crash,accident,collision; road,roadway; city,urban; farming,agriculture; farm,agricultural;
    autonomous,automated,driverless; smart,intelligent; adoption,uptake; engagement,involvement;
    pollution,contamination; pollutant,contaminant; scarcity,shortage; effect,impact; removal,elimination;
    saving,conservation; skill,competency,competence; remote,distance; online,internet; app,application;
    indicator,metric; electric,electrical; economic,economical; ecologic,ecological; thermal,heat
"""

Pair = tuple[int, int]
Reasons = Iterator[tuple[Pair, str]]


def likely_synonyms(counts: ConceptCounts) -> list[tuple[int, int, str]]:
    """Each is a concept, the better one to merge it into, and the reason. The leading concepts come first."""
    concepts = counts.concepts
    best = counts.best(_COMPARED)
    place = {each: at for at, each in enumerate(best[counts.mentioning[best] >= _FEWEST_MENTIONING].tolist())}
    reasons = dict[Pair, str]()
    for pair, reason in (*_in_brackets(concepts, place), *_by_wording(concepts, place)):
        into, other = sorted(pair, key=lambda each: (_is_short_form(concepts.label(each)), place[each]))
        reasons.setdefault((other, into), reason)
    found, leaving, staying = [], set[int](), set[int]()
    for other, into in sorted(reasons, key=lambda pair: sorted(map(place.__getitem__, pair))):
        # No chains, so that any of the pairs can be accepted in any order.
        if other not in leaving | staying and into not in leaving:
            found.append((other, into, reasons[other, into]))
            leaving.add(other)
            staying.add(into)
    return found


def _is_short_form(label: str) -> bool:
    return any(is_acronym(word) or re.fullmatch(r"[A-Z][a-z]?-?\d*", word) for word in label.split())


def _may_stand_for(short: str, term: str) -> bool:
    """Whether it could be the term's formula or symbol, or else an acronym with the term's first letter."""
    if " " in short or not _is_short_form(short):
        return False
    is_initials = short.isalpha() and is_acronym(short)
    return not is_initials or short[0].lower() == term[0].lower()


def _in_brackets(concepts: ConceptList, leading: Iterable[int]) -> Reasons:
    """A short form that the texts put in brackets after one term, as in "methane (CH4)"."""
    text, mentions, wanted = concepts.index.text, concepts.index.mentions, list(leading)
    concept = concepts.concept[mentions.spelling]
    among: Mask = np.isin(concept, wanted)
    opening, closing = np.roll(text.spelt_as({"("}), 1), np.roll(text.spelt_as({")"}), -1)
    inside = np.flatnonzero(among & opening[mentions.first] & closing[mentions.last])
    ending = defaultdict[int, list[int]](list)
    for at in np.flatnonzero(among & np.isin(mentions.last, mentions.first[inside] - 2)).tolist():
        ending[mentions.last[at]].append(int(concept[at]))
    before = defaultdict[int, Counter[int]](Counter)
    for at in inside.tolist():
        before[int(concept[at])].update(ending[mentions.first[at] - 2])
    for short, terms in before.items():
        uses = np.count_nonzero(concept[inside] == short)
        usual = [term for term, n in terms.items() if n >= max(2, _AGREEMENT * uses) and term != short]
        if usual := [term for term in usual if _may_stand_for(concepts.label(short), concepts.label(term))]:
            term = max(usual, key=lambda each: (terms[each], len(concepts.label(each))))
            written = f"{concepts.label(term)} ({concepts.label(short)})"
            yield (short, term), f"The texts write “{written}” {counted(terms[term], 'time')}."


def _by_wording(concepts: ConceptList, leading: Iterable[int]) -> Reasons:
    """Concepts whose names become the same in one of the ways of `_rewordings`."""
    alike = defaultdict[tuple[Hashable, str], dict[int, None]](dict)
    for concept in leading:
        for name in concepts.names(concept):
            for rewording in _rewordings(name, concepts):
                alike[rewording][concept] = None
    for (_, reason), group in alike.items():
        yield from ((pair, reason) for pair in combinations(group, 2))


def _rewordings(name: str, concepts: ConceptList) -> Iterator[tuple[Hashable, str]]:
    """What a name has in common with its likely synonyms, each with the reason to give."""
    keys, language = concepts.index.text.keys, concepts.index.text.keys.language
    # A key keeps the capitals only of a name that is spelt like a word: the "CRASH model" is no crash model.
    if not language.in_wordnet or any(map(str.isupper, keys.words_of(name))):
        return
    # Web of Science writes "H-2".
    words = tuple(base_key(re.sub(r"(?<=[A-Z])-(?=\d)", "", name), language).split())
    if len(words) > 1:
        at = words.index("of") if "of" in words else len(words)
        yield (*words[at + 1 :], *words[:at]), "They are written with the same words."
    formulas, swapped, wordnet = _groups(_FORMULAS), _groups(_INTERCHANGEABLE), _wordnet_groups()
    if (whole := " ".join(words)) in wordnet:
        yield wordnet[whole], "WordNet lists them as synonyms."
    for start, stop in combinations(range(len(words) + 1), 2):
        part, frame = " ".join(words[start:stop]), (words[:start], words[stop:])
        if part in formulas:
            yield (frame, formulas[part]), "One has the formula, and the other the name."
        if part != whole:
            for group in filter(None, (swapped.get(part), wordnet.get(part))):
                yield (frame, group), "They differ in a word that often means the same."


@cache
def _groups(listing: str) -> dict[str, str]:
    """The group of each word, by its base form."""
    groups = map(str.strip, listing.split(";"))
    return {base_key(word, ENGLISH): group for group in groups for word in group.split(",")}


@cache
def _wordnet_groups() -> dict[str, str]:
    groups = gzip.decompress(WORDNET_SYNONYMS.read_bytes()).decode().splitlines()
    return {noun: group for group in groups for noun in group.split(",")}
