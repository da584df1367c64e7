"""The follow-ups that an answer sets off."""

import re
from collections.abc import Callable, Collection, Iterator

from mom_interview.phrases import bare, first_of, quoting
from mom_interview.plan import Probe, Question
from mom_interview.replies import Reply
from mom_interview.state import Answer, Asking, State

Hear = Callable[[str], Collection[str]]
"""The kinds of signal in an answer."""


def follow_ups(
    state: State, asked: Asking, answer: Answer, reply: Reply, hear: Hear
) -> Iterator[Asking]:
    parent = asked.parent or answer.id
    for probe in state.plan.probes if reply.how == "answered" else ():
        words = _trigger(state, probe, reply, hear) if reply.other or not reply.chosen else None
        again = asked.probe == probe.name
        if probe.must_resolve and words:
            state.unresolved[parent] = f"{answer.topic}: “{reply.text}”"
        elif probe.must_resolve and again:
            state.unresolved.pop(parent, None)
        prefix = f"{parent}.{probe.name}."
        rounds = sum(
            each.startswith(prefix)
            for each in [*(a.id for a in state.answers), *(a.question.id for a in state.follow_ups)]
        )
        if words and rounds < probe.rounds:
            state.pinned += [words] * probe.once_per_word
            as_typed = re.search(re.escape(words), reply.text, re.IGNORECASE)
            text = quoting(probe.text, state.language, as_typed[0] if as_typed else words)
            question = Question(
                id=f"{prefix}{rounds + 1}", topic=answer.topic, text=text, options=probe.options
            )
            yield Asking(kind="probe", question=question, parent=parent, probe=probe.name)


def _trigger(state: State, probe: Probe, reply: Reply, hear: Hear) -> str | None:
    """The words that set the probe off."""
    if probe.most_words is not None and len(reply.text.split()) > probe.most_words:
        return None
    if (probe.on_other and reply.other) or (probe.signal and probe.signal in hear(reply.text)):
        return reply.text
    fresh = [
        word for word in probe.words if not (probe.once_per_word and bare(word) in state.pinned)
    ]
    return first_of(fresh, reply.text, probe.suffixes)
