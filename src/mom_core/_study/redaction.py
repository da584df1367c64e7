"""Takes names, file names and ways of reaching a person out of a text.

Every pattern here looks only a bounded way ahead, so the time grows in step with the text.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from enum import IntEnum
from itertools import permutations
from pathlib import PureWindowsPath

import attrs

from mom_core._model.language import english
from mom_core._rules.speech import common_words
from mom_core._study.search import UNSPACED, folded

SOMEBODY = "[name]"
"""It replaces a name that has no stand-in, or that several people share."""


def _word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


# Ways of reaching a person

_ENDINGS = (
    "com|org|net|edu|gov|info|biz|io|co|ai|app|dev|xyz|tech|shop|store|online|site|cloud|health"
    "|example|ly|tv|eu|uk|ie|de|fr|es|nl|ch|se|dk|fi|pt|pl|ca|au|nz|za|br|mx|jp|cn|sg|ng|ke"
)
# Without a path, one of these is more often the next sentence: "It broke.so we left".
_WORD_ENDINGS = "it|in|me|us|so|to|no|be|at"
_DOT = r"(?: \. | [ ]dot[ ] | [ ]?[\[(]dot[\])][ ]? )"
_HOST = rf"""
    (?: [\w-]{{1,63}}+ {_DOT} ){{1,5}}
    (?: (?-i: {_ENDINGS} | {_ENDINGS.upper()} ) | (?<=dot[ ]) (?:{_ENDINGS}) )
    (?: {_DOT} (?: {_ENDINGS} | in ) )? \b
"""
_PATH = r"""[^\s<>"“”]{0,2000} [^\s<>"“”.,;:!?)\]'’]"""
_BEFORE_AT = (
    "it|is|are|was|were|be|me|us|you|him|her|them|that|this|up|out|there|here|online|account"
    "|look|looks|looked|looking|work|works|worked|working|shop|shopped|buy|bought|order|ordered"
)
_EMAIL = rf"""
      (?<![\w.+%-]) \w [\w.+%'-]{{0,63}}+ @ [\w-]{{1,63}}+ (?: \.[\w-]{{1,63}}+ ){{0,5}}
    | (?<![\w.+-]) (?! (?:{_BEFORE_AT}) [ ] )
      [\w.+-]{{1,64}}+ (?: [ ] (?: dot | underscore | dash | hyphen ) [ ] \w{{1,30}}+ ){{0,4}}
      (?: [ ](?:at|@)[ ] | [ ]?[\[(]at[\])][ ]? ) {_HOST}
"""
_URL = rf"\b (?: (?:https?|ftp):// | www\. ) {_PATH}"
_DOMAIN = rf"""
    (?<![\w.-])
    (?: {_HOST} (?: (?::\d{{1,5}})? [/?] {_PATH} )?
      | (?: [\w-]{{1,63}}+ \. ){{1,5}} (?: {_WORD_ENDINGS} | gl | gg | gle ) / {_PATH}
    )
    | (?<![\w@]) @ (?! \d{{1,4}} (?:[ap]m|k)? \b ) \w{{2,30}} (?: \.\w{{1,30}} ){{0,3}}
"""
_STREETS = "street|road|avenue|lane|boulevard|crescent|terrace|highway|st|rd|ave|blvd|ln|hwy"
_OTHER_STREETS = "Drive|Dr|Way|Place|Pl|Court|Ct|Close|Square|Parade|Gardens|Grove|Row|Mews|Parkway"
_NO_STREET_NAME = (
    "the|a|an|of|on|in|at|to|by|and|or|per|for|from|down|up|our|my|that|this|off|lanes?"
    "|minutes?|mins?|hours?|days?|weeks?|months?|years?|miles?|km|times|people|dollars|pounds"
)
_ADDRESS = rf"""
    (?<![\w$£€.,:])
    (?: (?: (?:flat|unit|apartment|apt\.?|suite) [ ] \w{{1,5}} ,? [ ] )?
        (?: \d{{1,4}}[/-] )? \d{{1,5}}[a-z]? ,? [ ]
        (?: (?! (?:{_NO_STREET_NAME}) \b ) [\w'’]{{1,20}}+
            (?:(?<=\b[NSEW])\.|(?<=St)\.)? [ ] ){{1,3}}
        (?: {_STREETS} | (?-i: {_OTHER_STREETS} ) ) \b
        (?: ,? [ ] (?:apartment|apt\.?|suite|unit) [ ] \#?\d\w{{0,4}} )?
      | \d{{1,4}} ,? [ ] (?:rue|avenue|boulevard) (?: [ ](?:de|du|des|la) ){{0,2}}
        (?-i: [ ][A-ZÉ][\w-]{{1,20}} ){{1,3}}
      | \w{{2,30}} (?:straße|strasse|straat|gatan|gasse) [ ] \d{{1,4}}[a-z]?
      | p\.?[ ]?o\.?[ ]box [ ] \d{{1,6}}
      # These are the postcodes of Britain, Canada, Ireland and the United States.
      | (?! [QH]\d[ ] ) [a-z]{{1,2}}\d[a-z\d]? [ ]? \d (?! st|nd|rd|th|[ap]m|[gmkt]b|hr )
        [abd-hjlnp-uw-z]{{2}}
      | [a-z]\d[a-z] [ ]? \d[a-z]\d
      | (?-i: [A-Z]\d\d [ ] [A-Z][A-Z\d]{{2}}\d )
      | \d{{5}}-(?!\d000)\d{{4}}
      | (?-i: (?<=,[ ]) [A-Z]{{2}} [ ] \d{{5}} | (?:NSW|VIC|QLD|TAS|ACT|WA|SA|NT) [ ] \d{{4}} )
    ) \b
    | \b (?: post(?:al)?[ ]?code | zip(?:[ ]?code)? ) (?: [ ]is | ['’]s | : )? [ ]
      (?P<detail> \d{{4,6}} (?-i:[ ][A-Z]{{2}})? ) \b
"""
_SPOKEN_DIGIT = "(?:zero|oh|one|two|three|four|five|six|seven|eight|nine|double|triple)"
_PHONE = rf"""
    (?<![\w$£€₹¥+]) (?<![$£€₹¥][ ]) (?<!\d[.,:/-])
    (?: \+ \d (?: [ .()-]{{0,2}} \d ){{7,14}}
      # Most countries dial a 0 first. So may a date, which is ruled out.
      | (?! \d\d[./ -]\d\d[./ -](?:19|20)\d\d | \d\d[./-]\d\d[./-]\d\d[ ] )
        (?! 0\d00[ ]?-[ ]?\d\d[03]0\b | \d\d[.]\d\d[ ]?- | 0\. | 000 )
        \(? 0 (?: (?: \)[ ]? | [ ./-] )? \d ){{8,13}}
      | (?: 1[ .-] )? (?: \(\d{{3}}\)[ ]? | \d{{3}}[ .-] ) (?!\d00[ .-]\d000) \d{{3}} [ .-] \d{{4}}
      | \(\d\d\) [ ]? \d{{4,5}} [ -] \d{{4}}
      | 1[3-9]\d [ -] \d{{4}} [ -] \d{{4}}
      | 1[38]00 [ ] \d{{3}} [ ] \d{{3}}
      | [6-9]\d{{4}} [ ] \d{{5}} (?<!000)
      | [2-9]\d{{9}} (?<!000)
      | [2-9]\d\d-\d{{4}} (?<![05]0)
      | (?! one[ ,]+two[ ,]+three ) {_SPOKEN_DIGIT} (?: ,?[ -] {_SPOKEN_DIGIT} ){{6,14}}
    )
    (?! \w | [.,:/-]\d | [ ]? (?: [%€$£] | (?:dollars|euros|pounds|rupees|users|people)\b ) )
    # Other runs of digits could be anything, and are a number to ring only if the words say so.
    | \b (?: phone | mobile | cell | tel | whatsapp | (?:my|her|his|our|phone|mobile|cell)[ ]number
           | (?:call|ring|text|reach)[ ](?:me|us|her|him) )
      (?: [ ](?:is|on|at) | ['’]s | [:.] )? [ ] (?! \d{{4}}-\d\d-\d\d | \d\d?[.-]\d\d?[.-]\d{{4}} )
      (?P<detail> \d (?: [ .-]? \d ){{6,12}} ) \b
"""


# Names

_GENERIC_WORDS = _word_set("""
    speaker spk unknown unidentified guest host user person participant interviewee interviewer
    respondent moderator facilitator researcher observer notetaker customer client prospect
    candidate subject member team staff me you them she her he him his they we the and of with for
    from at to in on mr mrs ms miss mx dr prof professor sir jr sr phd
    manager owner founder cofounder co ceo cto cfo coo vp director head lead chief officer
    president partner assistant agent admin administrator coordinator supervisor analyst engineer
    developer designer consultant accountant receptionist nurse doctor dentist vet teacher tutor
    lecturer student parent patient driver chef buyer seller vendor supplier operator worker
    employee expert specialist executive senior junior practice product project sales marketing
    office operations ops finance support business general account shop store room
    male female man woman iphone ipad android phone laptop inc ltd llc
    interview interviews call calls meeting session conversation chat transcript transcription
    recording audio video captions notes note draft final copy new old raw clean edited export
    summary guide script questions answer question response feedback research discovery study
    survey demo test sample example untitled part round day week follow followup up intro first
    second third zoom teams meet otter gmt cc en int mod am pm
    monday tuesday wednesday thursday friday saturday sunday
""")
_MONTHS = _word_set("""
    january february march april may june july august september october november december
    jan feb mar apr jun jul aug sep sept oct nov dec
""")
_EVERYDAY_NAMES = _MONTHS | _word_set("""
    will mark pat bill bob sue rob ray dawn grace hope faith joy rose lily daisy ivy holly iris
    amber ruby pearl crystal summer autumn winter sky rain river brook art frank grant chase drew
    jack max miles nick rich sandy penny carol cliff dean don earl gene guy hunter wade chuck buck
    skip chip page reed robin sunny hazel heather olive sage violet victor lance norm rod matt tab
    brown white black green gray grey young long short little small strong good best wise swift
    sharp king knight bishop cook baker porter walker
    farmer barber butler potter hill wood woods stone field fields park parks hall house
    lane street bridge wells banks bank price cash bell ball bird fox wolf lamb fish rice bush
    frost snow west north south east love law case key ward cross read power powers burns
    marsh lake church booth post bond story weeks early rush son sun song tan ten mine non
    hang chin pan ping dang ever win way hi low min
""")
_STARTS_AN_OBJECT = _word_set("""
    i you he she it we they me him her us them the a an this that these those my your his our their
    there not be do so of up down everything anything anyone people each every all
""")
_BEFORE_A_MONTH = re.compile(
    r"(?:\b(?:in|since|until|till|last|next|this|early|late|mid|of|during|every)|\d\w{0,2})[ -]$",
    re.IGNORECASE,
)
_SENTENCE_START = re.compile(r"""(?:^|[.?!:…\n"“])[\s'‘(]*$""")
_NEXT_WORD = re.compile(r" (\w+)")
_REST_OF_A_QUESTION = re.compile(r" [^.!?,]{1,200}\?")
_LETTERS = re.compile(rf"[{UNSPACED}]|(?:[^\W\d_{UNSPACED}][\u0300-\u036f]*+)++")
_INSIDE_A_NAME = re.compile(r"[ \xa0\n_.'’-]?|[.,] ")
_SMALL_LETTER = re.compile("[a-z]")
_HUMP = re.compile(r"(?<=[a-z]{3})(?=[A-Z][a-z])")
_LABEL_PARTS = re.compile(r"[()\[\]|:@]| [-–—] ")
_SPELT_OUT_ACCENTS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue"})
_CONTEXT = 12
_MOST_PARTS = 4


class _Evidence(IntEnum):
    """What it takes for a word of a text to count as a name, from most to least."""

    REST_OF_THE_NAME = 0
    WRITTEN_AS_A_NAME = 1
    A_CAPITAL = 2
    NOTHING = 3


@attrs.frozen
class _Part:
    """A word that is part of the names of these people."""

    stand_ins: frozenset[str]
    needs: _Evidence


def _name_words(label: str) -> tuple[list[str], bool]:
    """The words that may be a name, and whether they stand before a role, as "Bakery" may."""
    words = _LETTERS.findall(label)
    is_generic = [folded(word) in _GENERIC_WORDS for word in words]
    kept = [word for word, generic in zip(words, is_generic, strict=True) if not generic]
    describes_role = any(is_generic[-1:]) or "of" in words
    return kept, describes_role


def _needs(key: str, at_best: _Evidence) -> _Evidence:
    if len(key) == 1:
        return _Evidence.REST_OF_THE_NAME
    if key in _EVERYDAY_NAMES or key in common_words() or english().name_particle.fullmatch(key):
        return _Evidence.WRITTEN_AS_A_NAME
    return at_best


def _is_written_as_a_name(word: re.Match[str]) -> bool:
    text = word.string
    before = text[max(0, word.start() - _CONTEXT) : word.start()]
    after = text[word.end() : word.end() + _CONTEXT]
    key = folded(word[0])
    if word[0].isupper():
        # Capitals may only stress a common word: "I WILL pay".
        return key not in common_words() or after.startswith(":") or word[0] == text
    if not word[0].istitle():
        return False
    next_word = _NEXT_WORD.match(after)
    following = next_word[1].lower() if next_word else ""
    if key in _MONTHS and (following[:1].isdigit() or _BEFORE_A_MONTH.search(before)):
        return after.startswith(("'s", "’s"))
    if not _SENTENCE_START.search(before):
        return True
    # Any word has a capital here, so what follows decides: "Mark said", but "Mark the date".
    if key in common_words() or key == "may":
        asks = _REST_OF_A_QUESTION.match(text, word.end())
        if asks or key not in ("will", "may"):
            return after.startswith(":")
    return following not in _STARTS_AN_OBJECT


class _Names:
    """The words of people's names, and where a text uses them."""

    def __init__(self) -> None:
        self._parts: dict[str, _Part] = {}

    def add_label(self, label: str, stand_in: str) -> None:
        has_name = False
        for piece in _LABEL_PARTS.split(label):
            words, describes_role = _name_words(piece)
            if has_name:
                # What follows a name is mostly a firm, which is nobody's stand-in.
                self._add_unknown(words, SOMEBODY)
            else:
                at_best = _Evidence.A_CAPITAL if describes_role else _Evidence.NOTHING
                self._add(words, stand_in, at_best)
                has_name = any(len(word) > 1 for word in words) and not describes_role

    def add_file(self, stem: str, stand_in: str) -> None:
        words, _ = _name_words(_HUMP.sub(" ", stem))
        if all(folded(word) in _MONTHS for word in words):
            return
        self._add_unknown([word for word in words if not _is_ordinary(word)], stand_in)

    def _add_unknown(self, words: list[str], stand_in: str) -> None:
        """Adds words that may be no name. Those that a known name has are left as they are."""
        known = [self._parts[key] for key in map(folded, words) if key in self._parts]
        unknown = [word for word in words if folded(word) not in self._parts]
        self._add(unknown, stand_in, _Evidence.A_CAPITAL)
        owners = {owner for part in known for owner in part.stand_ins}
        for key in map(folded, unknown):
            if key in self._parts:
                # So "Dana Moss" is one name, though only the file gave "Moss".
                part = self._parts[key]
                self._parts[key] = attrs.evolve(part, stand_ins=part.stand_ins | owners)

    def _add(self, words: list[str], stand_in: str, at_best: _Evidence) -> None:
        if all(len(word) == 1 and word.isascii() for word in words):
            return
        long_words = [word for word in words if len(word) > 2]
        run_together = ["".join(pair) for pair in permutations(long_words[:_MOST_PARTS], 2)]
        spelt_out = [word.lower().translate(_SPELT_OUT_ACCENTS) for word in words]
        for key in map(folded, [*words, *run_together, *spelt_out]):
            needs = _needs(key, at_best)
            earlier = self._parts.get(key, _Part(frozenset(), needs))
            self._parts[key] = _Part(earlier.stand_ins | {stand_in}, max(needs, earlier.needs))

    def found_in(self, text: str) -> Iterator[tuple[int, int, str]]:
        """The start, the end and the stand-in of each name."""
        has_capitals = not text.islower()
        for run, owners in self._runs(text):
            long_parts = {folded(word[0]) for word in run if len(word[0]) > 2}
            is_whole = len(long_parts) > 1 or (len(run) > 1 and _has_no_lower_case_start(run))
            if is_whole or any(self._is_name(word, has_capitals) for word in run):
                people = owners - {SOMEBODY}
                stand_in = min(people) if len(people) == 1 else SOMEBODY
                yield run[0].start(), run[-1].end(), stand_in

    def _runs(self, text: str) -> Iterator[tuple[list[re.Match[str]], frozenset[str]]]:
        """Neighbouring words that are all in one person's name, with whose it may be."""
        run: list[re.Match[str]] = []
        owners: frozenset[str] = frozenset()
        for word in _LETTERS.finditer(text):
            part = self._parts.get(folded(word[0]))
            if part is None or text.startswith(("'t", "’t"), word.end()):
                continue
            if run and owners & part.stand_ins and self._goes_on(run[-1], word):
                run.append(word)
                owners &= part.stand_ins
                continue
            if run:
                yield run, owners
            run = [word]
            owners = part.stand_ins
        if run:
            yield run, owners

    def _goes_on(self, last: re.Match[str], word: re.Match[str]) -> bool:
        gap = word.string[last.end() : word.start()]
        if not _INSIDE_A_NAME.fullmatch(gap) or folded(last[0]) == folded(word[0]):
            return False
        # A small letter by itself is no initial: "a Dana" and "Dana's" keep theirs.
        if _SMALL_LETTER.fullmatch(word[0]) or (_SMALL_LETTER.fullmatch(last[0]) and gap == " "):
            return False
        if gap == ", ":
            return last[0].istitle() and word[0].istitle()
        return gap != ". " or len(last[0]) == 1

    def _is_name(self, word: re.Match[str], has_capitals: bool) -> bool:
        match self._parts[folded(word[0])].needs:
            case _Evidence.NOTHING:
                return True
            case _Evidence.A_CAPITAL:
                return not word[0].islower() or not has_capitals
            case _Evidence.WRITTEN_AS_A_NAME:
                return _is_written_as_a_name(word)
            case _Evidence.REST_OF_THE_NAME:
                return False


def _has_no_lower_case_start(run: Sequence[re.Match[str]]) -> bool:
    return not any(word[0][0].islower() for word in run)


# Files

_ORDINARY_ENDING = re.compile(r"\w{4,}(?:ing|tions?|ments?|ness|ity|ery|ices|ships?)")


def _is_ordinary(word: str) -> bool:
    """Whether a word of a file's name is plainly no person's."""
    key = folded(word)
    return key in _GENERIC_WORDS or bool(_ORDINARY_ENDING.fullmatch(key))


def _ways_to_write(file_name: str) -> Iterator[str]:
    path = PureWindowsPath(file_name)  # It takes both kinds of slash.
    words = _LETTERS.findall(path.stem)
    is_prose = all(character.isalpha() or character in " -" for character in path.stem)
    is_hyphenated_name = "-" in path.stem and not all(map(_is_ordinary, words))
    is_telling = bool(words) and (is_hyphenated_name or not is_prose)
    if is_telling:
        yield path.stem
    if is_telling or path.suffix:
        yield from (file_name, path.name)


_Finder = Callable[[str], Iterable[tuple[int, int, str]]]


def _finder(source: str, stand_in: str) -> _Finder:
    """If the pattern's group `detail` matches, the rest of the match is only its context."""
    pattern = re.compile(source, re.IGNORECASE | re.VERBOSE)

    def find(text: str) -> Iterator[tuple[int, int, str]]:
        for found in pattern.finditer(text):
            start, end = found.span(found.lastgroup or 0)
            yield start, end, stand_in

    return find


class Redactor:
    """`names` gives the stand-in for each label or name.

    If `file_names` is a mapping, it gives the stand-in for a name that is inside a file's name.
    """

    def __init__(self, names: Mapping[str, str], file_names: Iterable[str]) -> None:
        self.replaced: Counter[tuple[str, str]] = Counter()
        """How often each original was replaced, and by what."""
        known = _Names()
        for label, stand_in in names.items():
            known.add_label(label, stand_in)
        files = file_names if isinstance(file_names, Mapping) else dict.fromkeys(file_names)
        for file_name, owner in files.items():
            known.add_file(PureWindowsPath(file_name).stem, owner or SOMEBODY)
        spellings = {way for name in files for way in _ways_to_write(name)} - set(names.values())
        any_file = "|".join(map(re.escape, sorted(spellings, key=len, reverse=True))) or "(?!)"
        # Each looks only at what those before it left, so a name in an address goes with it.
        self._finders = [
            _finder(_URL, "[link]"),
            _finder(_EMAIL, "[email]"),
            _finder(rf"(?<!\w) (?:{any_file}) (?!\w)", "[file]"),
            _finder(_DOMAIN, "[link]"),
            _finder(_PHONE, "[phone]"),
            _finder(_ADDRESS, "[address]"),
            known.found_in,
        ]

    def redact(self, text: str) -> str:
        # What was found is blanked out, so the places stay true and no stand-in is replaced again.
        remaining = text
        found: list[tuple[int, int, str]] = []
        for finder in self._finders:
            more = list(finder(remaining))
            blanks = [(start, end, "\t" * (end - start)) for start, end, _ in more]
            remaining = _spliced(remaining, blanks)
            found += more
        found.sort()
        self.replaced.update((text[start:end], stand_in) for start, end, stand_in in found)
        return _spliced(text, found)


def _spliced(text: str, replacements: list[tuple[int, int, str]]) -> str:
    pieces = []
    done = 0
    for start, end, replacement in replacements:
        pieces += [text[done:start], replacement]
        done = end
    return "".join([*pieces, text[done:]])
