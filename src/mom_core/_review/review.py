"""Puts one transcript's findings, signals and figures together."""

from bisect import bisect
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby

import attrs

from mom_core._base.errors import MomError
from mom_core._engine.rule_set import RuleSet
from mom_core._model.blocks import Address, place_of
from mom_core._model.document import Reading, Speech
from mom_core._model.report import FileReport
from mom_core._model.script import Script, Transcript, Turn
from mom_core._review.advice import advice_for
from mom_core._review.call import Round, rounds
from mom_core._review.model import Exchange, Review
from mom_core._review.signals import Listener, Signal
from mom_core._review.triage import NO_ANSWERS
from mom_core._rules.linker import OF_OPENINGS
from mom_core._rules.signal_kinds import (
    ASKS_FOR_COMMITMENT,
    ASKS_FOR_SPECIFICS,
    PITCHES,
    POLITENESS,
)

_MOST_DOUBTFUL = 0.1
_WHY_NO_SHARE = {
    "notes": "these are notes, not every word",
    "guessed": "who says each sentence is a guess",
}


def transcript_of(script: Script) -> Transcript:
    if not script.transcript:
        raise MomError(NO_ANSWERS)
    return script.transcript


def reviews(file: FileReport, reading: Reading, rules: RuleSet) -> list[Review]:
    """One for each session in the file."""
    transcript = transcript_of(file.script)
    indexes_by_session: dict[Address, list[int]] = {}
    for index, speech in enumerate(reading.speech):
        indexes_by_session.setdefault(speech.session, []).append(index)
    if len(indexes_by_session) == 1:
        return [review(file, reading, rules)]
    found = []
    for part, indexes in enumerate(indexes_by_session.values(), 1):
        turns = tuple(transcript.turns[index] for index in indexes)
        asking = [turn.speaker for turn in turns if turn.speaker and turn.role == "interviewer"]
        session = attrs.evolve(transcript, turns=turns, interviewers=tuple(dict.fromkeys(asking)))
        its_file = attrs.evolve(file, script=attrs.evolve(file.script, transcript=session))
        its_reading = attrs.evolve(reading, speech=[reading.speech[index] for index in indexes])
        found.append(attrs.evolve(review(its_file, its_reading, rules), part=part))
    return found


def review(file: FileReport, reading: Reading, rules: RuleSet) -> Review:
    speech = reading.speech
    listener, asks = Listener(rules), rules.language.asks
    if not rules.signals:
        raise MomError(
            "no pack with answer signals is on, so nothing can be reviewed; see `mom packs`"
        )
    transcript = transcript_of(file.script)
    turns = transcript.turns
    results = {
        at: file.results[each.question]
        for at, each in enumerate(speech)
        if each.question is not None
    }
    call = list(rounds(turns, results, listener, rules.language))
    exchanges: list[Exchange] = []
    signals, missed = [], []
    for this, following in zip(call, [*call[1:], None], strict=True):
        asked = [Exchange(at, results[at], this.answers) for at in this.prompts]
        heard = list(
            _heard(this, speech, listener, poorly_asked=any(each.discounted for each in asked))
        )
        exchanges += asked
        signals += heard
        if not (following and ASKS_FOR_SPECIFICS in following.moves):
            missed += [signal for signal in heard if signal.kind == "fluff"][:1]
    withheld = _WHY_NO_SHARE.get(reading.layout) or _why_unreliable(transcript)
    sessions = {turn.session for turn in speech}
    share, words, start = (None, None, None) if withheld else _talking(turns)
    made = Review(
        path=file.path,
        turns=turns,
        interviewers=transcript.interviewers,
        why=transcript.why,
        questions=sum(
            bool(each.result.violations) or asks(each.result.question) for each in exchanges
        ),
        talk_share=share,
        withheld=withheld,
        longest_monologue=words,
        monologue_turn=start,
        flagged=tuple(each for each in exchanges if each.result.violations),
        kept=tuple(each for each in exchanges if each.result.kept),
        signals=tuple(signals),
        missed_follow_ups=() if reading.layout == "notes" else tuple(missed),
        commitment_ask=_first(ASKS_FOR_COMMITMENT, call),
        pitch_turn=_first(PITCHES, call),
        exchanges=tuple(exchanges),
        is_notes=reading.layout == "notes",
        title=reading.titles.get(sessions.pop()) if len(sessions) == 1 else None,
        unread=reading.document.script.doubts,
    )
    return attrs.evolve(made, advice=advice_for(made))


def _first(move: str, call: list[Round]) -> int | None:
    return next((each.moves[move] for each in call if move in each.moves), None)


def _heard(
    this: Round, speech: Sequence[Speech], listener: Listener, *, poorly_asked: bool
) -> Iterator[Signal]:
    for at in this.answers:
        text, starts = speech[at].text, speech[at].starts
        offsets = [offset for offset, _ in starts]
        settings = tuple(
            each for each in this.settings if at == this.answers[0] or each not in OF_OPENINGS
        )
        for signal in listener.signals(text, settings):
            place = place_of(
                text.slice(*signal.span), starts[bisect(offsets, signal.span[0]) - 1][1]
            )
            yield attrs.evolve(
                signal,
                location=place,
                turn=at,
                discounted=poorly_asked and signal.kind in POLITENESS,
            )


def _words_by_role(turns: Sequence[Turn]) -> Counter[str]:
    words = Counter[str]()
    for turn in turns:
        words[turn.role] += len(turn.text.split())
    return words


def _why_unreliable(transcript: Transcript) -> str | None:
    words = _words_by_role(transcript.turns)
    if not transcript.interviewers:
        return "the labels do not show who the interviewer is"
    if words["unknown"] > _MOST_DOUBTFUL * words.total():
        return f"{words['unknown'] / words.total():.0%} of the words have no sure speaker"
    return None if words["interviewee"] else "every turn is labelled as the interviewer's"


def _talking(turns: Sequence[Turn]) -> tuple[float, int, int]:
    """The interviewer's share of the words, and the length and the start of their longest run."""
    words, runs = _words_by_role(turns), []
    for role, run in groupby(enumerate(turns), lambda pair: pair[1].role):
        if role == "interviewer":
            pairs = list(run)
            runs.append((sum(len(turn.text.split()) for _, turn in pairs), pairs[0][0]))
    return round(words["interviewer"] / words.total(), 4), *max(runs, key=lambda each: each[0])
