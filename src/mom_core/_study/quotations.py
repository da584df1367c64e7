"""Finds the quotations of a write-up, and looks for each of them in the calls."""

import math
import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from functools import cached_property
from itertools import accumulate, pairwise
from typing import Literal

import attrs

from mom_core._model.blocks import FOOTNOTE, Block, Location, place_of
from mom_core._model.script import TurnRole
from mom_core._model.sentence import Sentence
from mom_core._model.text import MappedText, Span, joined
from mom_core._rules.speech import common_words, speech_data
from mom_core._study.search import UNSPACED, folded

Status = Literal["found", "altered", "absent"]
_Speaker = tuple[str | None, TurnRole]


@attrs.frozen
class Quotation:
    text: str
    location: Location


@attrs.frozen
class Match:
    status: Status
    call: int | None = None
    """The index of the call."""
    sentence: Sentence | None = None
    """The sentence in which the quotation starts."""
    original: str | None = None
    """The words as they were said, with the rest of their sentences unless that is long."""
    is_interviewers: bool = False


# The quotations of a write-up

_WORD = re.compile(
    rf"""
      [$£€₹¥%{UNSPACED}]
    | \d++ (?: [.,]\d++ )*+
    | (?: [^\W\d_{UNSPACED}] [\u0300-\u036f]*+ (?: ['’‘ʼ´`] (?=[^\W\d_]) )? )++
    """,
    re.VERBOSE,
)
_FEWEST_WORDS = 3
"""Fewer words in quotation marks are a term, and not something that was said."""
_MARKS = ('"“”„', "'‘’‚", "«»", "‹›")
_MARK = re.compile(f"[{''.join(_MARKS)}]")
_APOSTROPHE = re.compile(
    r"(?<=\w)['’‘]\w | (?<!\w)['’‘](?:\d\ds?|em|till?|cause|cos|n|bout)\b | (?<=\s)’\w", re.VERBOSE
)
_MAY_BE_POSSESSIVE = re.compile(r"(?:(?<=s)|(?<=in))['’] \w")
_IN_CODE = re.compile(r"""(?: (?<=\w\() | (?<==) | (?<==[ ]) | (?<=\{) ) ["']""", re.VERBOSE)
_QUOTE_SIGNS = re.compile(r"^>[> ]*")
_ATTRIBUTION_LINE = re.compile(
    r"(?:[—–―~]|--?) ?[^\W_a-z].{0,80}$|(?:[—–―]|--) ?.{0,40}(?<![.?!])$"
)
_ATTRIBUTION = re.compile(
    r"""
      (?<=[.?!…]) [ ]? (?: [—–―~] | --? ) [^.?!]{1,80} $
    | (?: [ ]?[—–―] | [ ]--? ) [ ]? (?!I\b) [A-Z][\w.]* (?: [ ][A-Z\d][\w.]* ){0,2}
      (?: ,[^.?!]{1,60} | [ ]\(.{1,60}\) )? $
    | [ ] \( [A-Z] [^()]{0,60} \) \.? $
    | ^ [A-Z]\w* (?: [ ][A-Z\d]\w* ){0,2} (?: [ ]\([^()]{1,40}\) )? : [ ]
    """,
    re.VERBOSE,
)


def quotations_in(blocks: Sequence[Block]) -> list[Quotation]:
    """What stands in quotation marks or in a block quote, in the order of the file."""
    quotations = []
    for paragraph in _paragraphs(blocks):
        is_block_quote = _is_block_quote(paragraph[0])
        lines = [block.text.substitute(_QUOTE_SIGNS, "") for block in paragraph]
        line_starts = list(accumulate((len(line) + 1 for line in lines), initial=0))
        text = joined(lines, " ")
        for start, quoted in _block_quoted(text) if is_block_quote else _marked(text):
            block = paragraph[bisect_right(line_starts, start) - 1]
            quotations.append(Quotation(str(quoted), place_of(quoted, block.location)))
    return quotations


def _is_block_quote(block: Block) -> bool:
    return block.role == "quote" or (block.role == "paragraph" and block.text.startswith("> "))


def _paragraphs(blocks: Sequence[Block]) -> list[list[Block]]:
    """The blocks, with wrapped lines together. A line that attributes a quotation ends it."""
    paragraphs: list[list[Block]] = [[]]
    for block in blocks:
        if block.role in ("code", "comment") or block.skip not in (None, FOOTNOTE):
            continue
        if _is_block_quote(block) and _ATTRIBUTION_LINE.match(block.text.lstrip("> ")):
            paragraphs.append([])
        elif paragraphs[-1] and _continues(paragraphs[-1][-1], block):
            paragraphs[-1].append(block)
        else:
            paragraphs.append([block])
    return [paragraph for paragraph in paragraphs if paragraph]


def _continues(before: Block, block: Block) -> bool:
    if not block.follows or block.address != before.address:
        return False
    # The second line of an item is a paragraph, even in a block quote.
    return _is_block_quote(block) == _is_block_quote(before) and block.role != "item"


def _block_quoted(text: MappedText) -> list[tuple[int, MappedText]]:
    marked = _marked(text)
    if text.startswith("[!"):  # This is a call-out, such as "[!NOTE]".
        return marked
    words = text.substitute(_ATTRIBUTION, "").stripped()
    is_mostly_marked = 2 * sum(len(quoted) for _, quoted in marked) > len(words)
    if marked and (is_mostly_marked or _MARK.match(words)):
        return marked
    words = words.stripped('"“”«» ') if _MARK.match(words) else words
    return [(0, words)] if _WORD.search(words) else []


def _marked(text: MappedText) -> list[tuple[int, MappedText]]:
    """Each outermost quotation, after the place where it starts."""
    found = []
    done = 0
    for start, end in sorted(span for marks in _MARKS for span in _pairs(text, marks)):
        if start < done:
            continue
        done = end
        quoted = text.slice(start, end).stripped()
        if len(quoted.split()) >= _FEWEST_WORDS and not _IN_CODE.match(text, start - 1):
            found.append((start, quoted))
    return found


def _pairs(text: str, marks: str) -> list[Span]:
    """What lies between each opening mark of one family and its closing mark."""
    ends: dict[int, int] = {}
    opened: list[int] = []
    for mark in re.finditer(f"[{marks}]", text):
        place = mark.start()
        if _APOSTROPHE.match(text, place):
            continue
        opener = text[opened[-1]] if opened else None
        if _opens(text, place, opener):
            if opened and opened[-1] in ends:
                opened.pop()
            opened.append(place)
        elif opened and _MAY_BE_POSSESSIVE.match(text, place):
            # In 'the drivers' vans are late', a later mark is the true end.
            ends.setdefault(opened[-1], place)
        elif opened:
            ends[opened.pop()] = place
    if opened[:1] == [0]:
        # A quotation of several paragraphs is closed only in the last of them.
        ends.setdefault(0, len(text))
    return [(start + 1, end) for start, end in ends.items()]


def _opens(text: str, place: int, opener: str | None) -> bool:
    """`opener` is the mark that is open at this place, if one is."""
    mark = text[place]
    if mark in "«»‹›":
        return opener in (None, mark)
    if mark in "“‘„‚":
        return opener not in ("„", "‚")
    if mark in "”’":
        return False
    room_before = _room(text[place - 1 : place])
    room_after = _room(text[place + 1 : place + 2])
    if room_before == room_after:
        return opener is None
    return room_before > room_after


def _room(neighbour: str) -> int:
    """A straight mark leans towards its words: to a letter most, and to a space least."""
    if neighbour.isalnum():
        return 0
    return 1 if neighbour.strip() else 2


# Speech, as words of which some may be left out

_BRACKETS = re.compile(r"\[[^\[\]]*+\]|\((?:laugh|pause|sigh|inaudible|crosstalk)\w*\)")
_PUNCTUATION = re.compile(r"[,;:.?!()—–…]|\s-|-\s")
_NEGATION = re.compile(
    r"""not | no | never | none | nothing | nobody | nowhere | neither | nor | hardly | barely
    | rarely | without | cannot
    | (?: do|does|did|is|are|was|were|has|have|had|would|could|should|must|need|ca|wo|ai ) nt""",
    re.VERBOSE,
)
_CONJUNCTIONS = frozenset({"and", "but", "because", "cause", "so", "although", "though", "which"})
_SUBJECTS = frozenset({"i", "im", "ive", "id", "we", "it", "its", "they", "thats", "no", "the"})
_EMPTY_ASIDES = (("like",), ("you", "know"), ("i", "mean"))
"""Speech is often typed without the commas that show these to be fillers."""
_LONGEST_STUTTER = 4
_BREAK = "…"
"""It stands among a speaker's words where somebody else said more than a few."""


def _key(written: str) -> str:
    """What is compared of a word."""
    return folded(written).replace("'", "").replace(",", "")


class _Speech:
    """A text as words. A place is the index of a word, and a span is a run of places."""

    def __init__(self, text: str, *, is_transcript: bool) -> None:
        self.text = text
        self._is_transcript = is_transcript
        written = list(_WORD.finditer(text))
        self.words = [_key(word[0]) for word in written]
        self.offsets = [word.span() for word in written]

    def before(self, place: int) -> str:
        """The spaces and the punctuation in front of a word."""
        if not 0 < place < len(self.words):
            return "."
        return self.text[self.offsets[place - 1][1] : self.offsets[place][0]]

    def has_pause(self, place: int) -> bool:
        return bool(_PUNCTUATION.search(self.before(place)))

    @cached_property
    def skips(self) -> dict[int, list[int]]:
        """For each place where something that may be left out starts, the places after it."""
        fillers = list(self._fillers())
        skips = defaultdict(list)
        for start, end in [*fillers, *self._stutters(self._outside(fillers))]:
            skips[start].append(end)
        return dict(skips)

    @cached_property
    def fluent(self) -> list[int]:
        """The places of the words that may not be left out."""
        return self._outside([(start, max(ends)) for start, ends in self.skips.items()])

    def _outside(self, spans: list[Span]) -> list[int]:
        inside = {place for span in spans for place in range(*span)}
        return [place for place in range(len(self.words)) if place not in inside]

    def _fillers(self) -> Iterator[Span]:
        speech = speech_data()
        for place, word in enumerate(self.words):
            if word in speech.noises or self._is_broken_off(place):
                yield place, place + 1
            if word not in speech.last_words_of_asides:
                continue
            for start in range(max(0, place - 1), place + 1):
                aside = tuple(self.words[start : place + 1])
                is_set_off = self.has_pause(start) and self.has_pause(place + 1)
                is_empty = self._is_transcript and aside in _EMPTY_ASIDES
                if aside in speech.asides and (is_set_off or is_empty):
                    yield start, place + 1
        for brackets in _BRACKETS.finditer(self.text):
            start, end = self.place_at(brackets.start()), self.place_at(brackets.end())
            if start < end:
                yield start, end

    def place_at(self, offset: int) -> int:
        """The place of the first word that starts at this offset of the text, or later."""
        return bisect_right(self.offsets, (offset, 0))

    def _is_broken_off(self, place: int) -> bool:
        """Whether it is the first half of "w-we" or "sp- spent"."""
        gap = self.before(place + 1)
        word = self.words[place]
        is_cut = gap in ("- ", "-- ", "— ") or (gap == "-" and len(word) == 1)
        return is_cut and word.isalpha() and self.words[place + 1].startswith(word)

    def _stutters(self, places: list[int]) -> Iterator[Span]:
        words = [self.words[place] for place in places]
        for start, word in enumerate(words):
            for again in range(start + 1, min(start + _LONGEST_STUTTER + 1, len(words))):
                if words[again] == word and words[start:again] == words[again : 2 * again - start]:
                    yield places[start], places[again]


# Looking for a quotation in the calls

_LONGEST_INTERJECTION = 4
_CONTEXT_WORDS = 15
_NEGATION_REACH_IN_A_GAP = 8
_NEGATION_REACH_BEFORE = 3
_JOINS = ((1, 1), (1, 2), (2, 1), (1, 3), (3, 1))
"""How many words of each side may spell the same thing, as "e-mail" and "email" do."""
_CANDIDATES = 12
_LEAST_LIKENESS = 0.65
_ROLE_ORDER = {"interviewee": 0, "unknown": 1, "interviewer": 2}
_CHANGED_CAPITAL = re.compile(r"\[(\w)\](?=\w)")
_GAP = re.compile(r"…|\.(?: ?\.){2,}|(?:\b\w++)?\[[^\[\]]*+\]\w*|\(sic\)")


class _Voice(_Speech):
    """All that one speaker said in one call."""

    def __init__(self, call: int, sentences: list[Sentence], texts: list[str]) -> None:
        super().__init__(" ".join(texts), is_transcript=True)
        self.call = call
        self.sentences = sentences
        self.role = sentences[0].role
        self.letters = "".join(self.words)
        self._text_starts = list(accumulate((len(text) + 1 for text in texts), initial=0))
        self.sentence_starts = [self.place_at(offset) for offset in self._text_starts]
        self._interruptions = {
            self.sentence_starts[index]
            for index, text in enumerate(texts)
            if text != sentences[index].text
        }

    def said(self, pieces: list[_Speech]) -> Iterator[list[Span]]:
        """Each way in which the pieces were said in order, as close together as they can be."""
        required = (piece.words[place] for piece in pieces for place in piece.fluent)
        if not all(word in self.letters for word in required):
            return
        chains = [[span] for span in self._spans_of(pieces[0])]
        for piece in pieces[1:]:
            chains.sort(key=lambda chain: chain[-1][1])
            ends = [chain[-1][1] for chain in chains]
            spans = [span for span in self._spans_of(piece) if ends and ends[0] <= span[0]]
            chains = [[*chains[bisect_right(ends, span[0]) - 1], span] for span in spans]
        yield from chains

    def _spans_of(self, piece: _Speech) -> Iterator[Span]:
        first_required = piece.fluent[0] if piece.fluent else 0
        openers = tuple(piece.words[: first_required + 1])
        for start, word in enumerate(self.words):
            if word.startswith(openers) or openers[-1].startswith(word):
                end = self._end_of(piece, start)
                if end is not None:
                    yield start, end

    def _end_of(self, piece: _Speech, start: int) -> int | None:
        """Where the piece ends if it starts here. A state is a place in it and a place here."""
        waiting = [(0, start)]
        seen = set()
        while waiting:
            state = waiting.pop()
            if state in seen:
                continue
            seen.add(state)
            quoted, place = state
            if quoted == len(piece.words):
                if place > start:
                    return place
                continue
            waiting.extend((after, place) for after in piece.skips.get(quoted, ()))
            if place > start:
                if place in self._interruptions:
                    continue
                waiting.extend((quoted, after) for after in self.skips.get(place, ()))
            for quoted_count, said_count in _JOINS:
                written = piece.words[quoted : quoted + quoted_count]
                spoken = self.words[place : place + said_count]
                if _spell_the_same(written, spoken):
                    waiting.append((quoted + len(written), place + len(spoken)))
        return None

    def hides_negation(self, spans: list[Span]) -> bool:
        """Whether a "not" that bears on the quoted words lies just outside them."""
        first, last = spans[0][0], spans[-1][1]
        left_out = self._clause_before(first, max(0, first - _NEGATION_REACH_BEFORE))
        for (_, end), (start, _) in pairwise(spans):
            left_out += self._clause_after(end, min(start, end + _NEGATION_REACH_IN_A_GAP))
            left_out += self._clause_before(start, max(end, start - _NEGATION_REACH_IN_A_GAP))
        if self.words[last - 1] in speech_data().auxiliaries:
            left_out += self._clause_after(last, min(len(self.words), last + 1))
        return any(map(self._negates, left_out))

    def _clause_before(self, end: int, limit: int) -> list[int]:
        start = end
        while start > limit and not self._starts_clause(start):
            start -= 1
        return list(range(start, end))

    def _clause_after(self, start: int, limit: int) -> list[int]:
        end = start
        while end < limit and not self._starts_clause(end):
            end += 1
        return list(range(start, end))

    def _starts_clause(self, place: int) -> bool:
        if place in self.sentence_starts or self.words[place] in _CONJUNCTIONS:
            return True
        # The commas of "I would, um, not" part nothing.
        is_beside_filler = place in self.skips or place - 1 not in self.fluent
        return self.has_pause(place) and not is_beside_filler

    def _negates(self, place: int) -> bool:
        word = self.words[place]
        following = "".join(self.words[place + 1 : place + 2])
        # "No, we print it" and "I don't know, we print it" deny nothing that follows.
        is_reply = word == "no" and (self.has_pause(place + 1) or following in _SUBJECTS)
        is_shrug = word == "dont" and following == "know"
        is_stutter = place in self.skips
        return bool(_NEGATION.fullmatch(word)) and not (is_reply or is_shrug or is_stutter)

    def nearest(self, piece: _Speech, sentence: int) -> tuple[float, Span]:
        """The words around a sentence that are most like the piece, after how like it they are."""
        wanted = [piece.words[place] for place in piece.fluent]
        start = self.sentence_starts[sentence] - len(wanted)
        end = self.sentence_starts[sentence + 1] + len(wanted)
        places = self.fluent[bisect_right(self.fluent, start - 1) : bisect_right(self.fluent, end)]
        spoken = [self.words[place] for place in places]
        runs = SequenceMatcher(None, wanted, spoken, autojunk=False).get_matching_blocks()[:-1]
        best = (0.0, (0, 0))
        for index, first in enumerate(runs):
            shared: list[str] = []
            for last in runs[index:]:
                shared += wanted[last.a : last.a + last.size]
                length = max(len(wanted), last.b + last.size - first.b)
                likeness = _likeness(shared, wanted, length)
                if likeness > best[0]:
                    best = (likeness, (places[first.b], places[last.b + last.size - 1] + 1))
        return best

    def match(self, status: Status, spans: list[Span]) -> Match:
        passages: list[Span] = []
        for start, end in sorted(map(self._with_context, spans)):
            if passages and start <= passages[-1][1] + 1:
                start, earlier_end = passages.pop()
                end = max(end, earlier_end)
            passages.append((start, end))
        texts = [self.text[start:end].removeprefix(f"{_BREAK} ") for start, end in passages]
        sentence = self.sentences[self._sentence_at(spans[0][0])]
        original = f" {_BREAK} ".join(texts)
        return Match(status, self.call, sentence, original, self.role == "interviewer")

    def _sentence_at(self, place: int) -> int:
        return bisect_right(self.sentence_starts, place) - 1

    def _with_context(self, span: Span) -> Span:
        """The offsets in the text of these words and of what is near them in their sentences."""
        first, last = span[0], span[1] - 1
        start = self._text_starts[self._sentence_at(first)]
        end = self._text_starts[self._sentence_at(last) + 1] - 1
        if first > _CONTEXT_WORDS:
            start = max(start, self.offsets[first - _CONTEXT_WORDS - 1][1] + 1)
        if last + _CONTEXT_WORDS + 1 < len(self.words):
            end = min(end, self.offsets[last + _CONTEXT_WORDS + 1][0] - 1)
        return start, end


def _spell_the_same(written: list[str], spoken: list[str]) -> bool:
    letters = "".join(written)
    # "1.5" and "1 5" are not "15".
    return written == spoken or (letters == "".join(spoken) and letters.isalpha())


def _likeness(shared: list[str], wanted: list[str], length: int) -> float:
    """From 0 to 1. Any two sentences share common words, so those prove little by themselves."""
    share = len(shared) / length
    if len(wanted) - len(shared) <= 1:
        # Words were only dropped, or one was changed or added.
        return 2 * len(shared) / (len(wanted) + length)
    telling = set(wanted) - common_words()
    if not telling:
        return share
    return (2 * share + len(telling.intersection(shared)) / len(telling)) / 3


def _voices(call: int, sentences: Sequence[Sentence]) -> Iterator[_Voice]:
    own: dict[_Speaker, list[Sentence]] = defaultdict(list)
    texts: dict[_Speaker, list[str]] = defaultdict(list)
    last_heard: dict[_Speaker, int] = {}
    words_so_far = 0
    for sentence in sentences:
        speaker: _Speaker = (sentence.speaker, sentence.role)
        was_interrupted = words_so_far - last_heard.get(speaker, math.inf) > _LONGEST_INTERJECTION
        own[speaker].append(sentence)
        texts[speaker].append(f"{_BREAK} {sentence.text}" if was_interrupted else sentence.text)
        words_so_far += len(sentence.text.split())
        last_heard[speaker] = words_so_far
    for speaker in own:
        yield _Voice(call, own[speaker], texts[speaker])


def _pieces(quotation: str) -> list[_Speech]:
    """The runs of words between the ellipses and the editor's brackets."""
    text = _CHANGED_CAPITAL.sub(r"\1", quotation)
    text = _BRACKETS.sub(_unless_negation, text)
    pieces = [_Speech(part, is_transcript=False) for part in _GAP.split(text)]
    return [piece for piece in pieces if piece.fluent] or [piece for piece in pieces if piece.words]


def _unless_negation(brackets: re.Match[str]) -> str:
    """An editor may explain, but "[not]" changes what was said, so it counts as a word."""
    inside = brackets[0][1:-1]
    return inside if _NEGATION.fullmatch(_key(inside)) else "[]"


def _terms(words: list[str]) -> list[str]:
    """The words and the pairs of neighbours, once each."""
    return list(dict.fromkeys([*words, *map(" ".join, pairwise(words))]))


class QuotationFinder:
    """Says whether a quotation was said, by whom, and in what words."""

    def __init__(self, calls: Sequence[Sequence[Sentence]]) -> None:
        voices = [voice for index, call in enumerate(calls) for voice in _voices(index, call)]
        # The first voice that fits wins, so the interviewees come first.
        self._voices = sorted(voices, key=lambda voice: _ROLE_ORDER[voice.role])

    def find(self, text: str) -> Match:
        pieces = _pieces(text)
        if not pieces:
            return Match("absent")
        negated = None
        for voice in self._voices:
            for spans in sorted(voice.said(pieces), key=lambda spans: spans[-1][1] - spans[0][0]):
                if not voice.hides_negation(spans):
                    return voice.match("found", spans)
                negated = negated or voice.match("altered", spans)
        return negated or self._nearest(pieces)

    def _nearest(self, pieces: list[_Speech]) -> Match:
        word_count = sum(len(piece.fluent) for piece in pieces)
        rankings = [self._sentences_like(piece) for piece in pieces]
        candidates = {number for ranking in rankings for number, _ in ranking[:_CANDIDATES]}
        best = Match("absent")
        best_likeness = _LEAST_LIKENESS
        for number in sorted(candidates):
            voice = self._voices[number]
            likeness = 0.0
            spans = []
            for piece, ranking in zip(pieces, rankings, strict=True):
                own = [sentence for owner, sentence in ranking if owner == number][:_CANDIDATES]
                near = [voice.nearest(piece, sentence) for sentence in own]
                share, span = max(near, key=lambda found: found[0], default=(0.0, (0, 0)))
                if share:
                    likeness += share * len(piece.fluent) / word_count
                    spans.append(span)
            if likeness > best_likeness:
                best = voice.match("altered", spans)
                best_likeness = likeness
        return best

    def _sentences_like(self, piece: _Speech) -> list[tuple[int, int]]:
        """The number of a voice and of its sentence, for all that share a word, best first."""
        scores: dict[tuple[int, int], float] = defaultdict(float)
        for term in _terms(piece.words):
            holders = self._sentences_with.get(term, [])
            rarity = 1 / math.log(2 + len(holders))
            for holder in holders:
                scores[holder] += rarity
        return sorted(scores, key=scores.__getitem__, reverse=True)

    @cached_property
    def _sentences_with(self) -> dict[str, list[tuple[int, int]]]:
        holders = defaultdict(list)
        for number, voice in enumerate(self._voices):
            for sentence, (start, end) in enumerate(pairwise(voice.sentence_starts)):
                holder = (number, sentence)
                for term in _terms(voice.words[start:end]):
                    holders[term].append(holder)
        return holders
