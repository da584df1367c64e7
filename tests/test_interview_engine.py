import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st

from mom_interview import engine, exports, loading, views
from mom_interview.plan import Question
from mom_interview.state import State, load, save
from mom_interview.validation import faults

PLANS = loading.built_in()
LINES = [
    "",
    "1",
    "2",
    "1,2",
    "other",
    "/skip",
    "done",
    "probably",
    "a user",
    "nothing else",
    "/checked it",
    "Fine.",
]


def begin(name, intent=None, task=""):
    plan = PLANS[name]
    return engine.start(
        State(version=1, source=name, plan=plan, intent=intent or plan.default_intent, task=task),
        {},
    )


def after(state, *lines):
    for line in lines:
        state = engine.answer(state, line, lambda _: ())
    return state


def test_the_built_in_plans_are_valid():
    assert [fault for plan in PLANS.values() for fault in faults(plan)] == []


def test_only_whole_words_of_the_task_suggest():
    assert (
        after(begin("project", task="build it in TypeScript"), "").current.question.default is None
    )


@pytest.mark.parametrize(
    ("intent", "least", "most"),
    [("TRIVIAL", 1, 2), ("REFACTOR", 3, 5), ("MID_SIZED", 3, 7), ("GREENFIELD", 5, 10)],
)
def test_the_depth_follows_the_intent(intent, least, most):
    state = begin("brainstorm", intent)
    assert [after(state, *["1"] * n).current.kind for n in (most - 1, most)] == ["plan", "approach"]
    assert [after(state, *["1"] * n, "enough").current.kind for n in (least - 1, least)] == [
        "plan",
        "approach",
    ]


def test_other_gets_five_rounds_and_an_approach_three():
    state = after(begin("brainstorm", "TRIVIAL"), *["Something odd"] * 6)
    assert (state.current.question.id, state.count) == ("priority", 1)
    state = after(state, "1", "Hmm", "Hmm")
    assert (state.current.kind, after(state, "Hmm").current.kind) == ("approach", "recap")


def test_a_callers_question_comes_next_unless_its_topic_is_answered():
    own = [Question(id="a", topic="language", text="Which?"), Question(id="b", text="Why?")]
    state = after(engine.add(begin("project"), own, [], "-"), "1")
    assert (state.current.question.id, state.log) == (
        "b",
        ["Skipped a: its topic is already answered."],
    )


@pytest.mark.parametrize(("intent", "least"), [("feature", 10), ("architecture", 15)])
def test_the_gate_opens_only_on_an_explicit_nothing_else(intent, least):
    state = after(begin("requirements", intent), *["Fine."] * least)
    assert state.current.kind == "closing"
    assert "a codebase check" in after(state, "nothing else").message
    assert [
        after(state, "/checked it", line).status
        for line in ("/skip", "", "ok", "No, nothing else, thanks.")
    ] == [
        *["asking"] * 3,
        "complete",
    ]


@given(
    st.sampled_from(["project", "brainstorm", "requirements"]),
    st.lists(st.sampled_from(LINES) | st.text(max_size=8), min_size=10, max_size=40),
)
def test_any_answers_leave_a_state_that_loads_and_never_pass_a_failed_gate(
    tmp_path_factory, name, lines
):
    state, path = begin(name), str(tmp_path_factory.getbasetemp() / "state.json")
    for line in [*lines, *["nothing else"] * 6]:
        if not state.finished:
            before, copy = state, repr(state)
            assert views.for_person(state, styled=False)
            state = after(state, line)
            assert repr(before) == copy
    save(path, state)
    assert load(path) == state
    assert exports.summary(state)
    if state.plan.gate and state.status == "complete":
        lenses = [answer.lens for answer in state.answers if answer.how == "answered"]
        assert {lens.split("/")[0] for lens in lenses} >= {
            "strategic",
            "systemic",
            "devils-advocate",
        }
        assert {"strategic/negative-space", "devils-advocate/laddering"} & set(lenses)
        assert (len(lenses) > 10, bool(state.checks), state.answers[-1].text) == (
            True,
            True,
            "nothing else",
        )


def scripted(*questions):
    plan = msgspec.structs.replace(PLANS["discovery"], questions=list(questions))
    return engine.start(State(version=1, source="", plan=plan, intent=plan.default_intent), {})


@pytest.mark.parametrize("line", ["Fax, 2,500 a year", "Phone, ext 555 1234"])
def test_their_own_words_beside_a_choice_are_kept_whole(line):
    state = after(
        scripted(Question(id="a", text="How?", options=["Email", "Phone"], multiple=True)), line
    )
    assert state.given[0].text == line


def test_other_beside_a_choice_is_asked_for():
    state = after(
        scripted(Question(id="a", text="How?", options=["Email", "Phone"], multiple=True)), "1,3"
    )
    assert (state.given, "what the other is" in state.message) == ([], True)


def test_a_script_may_ask_one_thing_twice_and_a_skip_may_have_a_reason():
    twice = [Question(id=name, topic="Who paid?", text="Who paid?") for name in "abc"]
    state = after(scripted(*twice), "I did.", "/skip no time")
    assert ([answer.text for answer in state.given], state.current.question.id) == (["I did."], "c")
