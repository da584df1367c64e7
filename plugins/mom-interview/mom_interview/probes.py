"""The follow-up questions that an answer sets off."""

import re
from collections.abc import Callable, Collection

from mom_interview.matching import bare, first_of
from mom_interview.plan import Probe, Question, worded
from mom_interview.replies import Reply
from mom_interview.state import Answer, Asking, State

FindSignals = Callable[[str], Collection[str]]
"""Gives the kinds of signal, such as "fluff", in the text of an answer."""

_MOST_CHARACTERS_QUOTED = 200


def follow_ups(
    state: State, asked: Asking, answer: Answer, reply: Reply, find_signals: FindSignals
) -> list[Asking]:
    """The probes to ask next. It also updates the state's unresolved answers and pinned words."""
    if reply.how != "answered":
        return []
    # A probe of a probe still belongs to the question that began the thread.
    parent = asked.parent or answer.id
    found = []
    for probe in state.plan.probes:
        trigger = _trigger(state, probe, reply, find_signals)
        if not trigger:
            if probe.must_resolve and asked.probe == probe.name:
                state.unresolved.pop(parent, None)
            continue
        if probe.must_resolve:
            state.unresolved[parent] = f"{answer.topic}: “{reply.text}”"

        id_prefix = f"{parent}.{probe.name}."
        next_round = _times_asked(state, id_prefix) + 1
        if next_round > probe.rounds:
            continue
        if probe.once_per_word:
            state.pinned.append(trigger)
        question = Question(
            id=f"{id_prefix}{next_round}",
            topic=answer.topic,
            text=_quoting(worded(probe.text, state.language), trigger, reply),
            options=probe.options,
        )
        found.append(Asking(kind="probe", question=question, parent=parent, probe=probe.name))
    return found


def _trigger(state: State, probe: Probe, reply: Reply, find_signals: FindSignals) -> str | None:
    """The words of the reply that set the probe off, if any do."""
    only_chose_options = bool(reply.chosen) and not reply.is_other
    if only_chose_options:
        return None
    if probe.most_words is not None and len(reply.text.split()) > probe.most_words:
        return None
    if probe.on_other and reply.is_other:
        return reply.text
    if probe.signal and probe.signal in find_signals(reply.text):
        return reply.text
    words = probe.words
    if probe.once_per_word:
        words = [word for word in words if bare(word) not in state.pinned]
    return first_of(words, reply.text, probe.suffixes)


def _times_asked(state: State, id_prefix: str) -> int:
    """How many questions with such an id have been answered, or are waiting to be asked."""
    answered_ids = [answer.id for answer in state.answers]
    waiting_ids = [asking.question.id for asking in state.follow_ups]
    return sum(question_id.startswith(id_prefix) for question_id in answered_ids + waiting_ids)


def _quoting(template: str, trigger: str, reply: Reply) -> str:
    """The template with `{words}` replaced by the trigger, in the case in which it was typed."""
    as_typed = re.search(re.escape(trigger), reply.text, re.IGNORECASE)
    quotation = as_typed[0] if as_typed else trigger
    if len(quotation) > _MOST_CHARACTERS_QUOTED:
        quotation = quotation[:_MOST_CHARACTERS_QUOTED] + "…"
    # `str.format` is not used, because it would read any other braces as placeholders too.
    return template.replace("{words}", quotation)
