"""The four uses of `mom interview`, through the JSON commands and a real pseudo-terminal."""

import json
import signal

import pexpect
import pytest

from support import BAD, GOOD

PENDING = """
    pending_questions:
      - id: Q1
        topic: 보관
        question_ko: 로그를 어디에 보관하나요?
        options: [{label: 디스크, description: 로컬}, S3, No]
        multiSelect: true
        why_ambiguous: 명세에 없음
        blocking: true
        lens: strategic/negative-space
        assumption_probe: null
"""


class Caller:
    def __init__(self, folder, *arguments):
        self.folder = folder
        self.call("start", *arguments)

    def call(self, command, *arguments, **options):
        self.done = self.folder.mom(
            "interview", command, "--state", "s.json", *arguments, **options
        )
        assert self.done.returncode == 0, self.done.stderr
        self.last = json.loads(self.done.stdout)
        self.question = self.last["question"]
        return self.question and self.question["id"]

    def answer(self, *texts):
        return [self.call("answer", text) for text in texts]


def export(folder, form, *more):
    return folder.mom("interview", "export", "--state", "s.json", "--as", form, *more).stdout


def typed(folder, arguments, steps):
    env = {**folder.env, "TERM": "xterm", "NO_COLOR": "1"}
    child = pexpect.spawn(
        "mom",
        ["interview", "run", *arguments, "--state", "s.json"],
        cwd=folder.path,
        env=env,
        encoding="utf-8",
        timeout=60,
    )
    for shown, keys in steps:
        child.expect_exact(shown)
        child.expect_exact("\x1b[?2004h")  # The prompt is listening.
        child.send(keys)
    return child


def ended(child, status):
    child.expect_exact(f"Interview {status}")
    child.expect(pexpect.EOF)
    child.close()
    assert child.exitstatus == 0


def test_discovery_for_a_program_goes_into_review(folder):
    folder.write("guide.md", f"# Guide\n1. {BAD}\n2. {GOOD}")
    caller = Caller(folder, "guide.md")
    assert "guide.md:2: hypothetical-future-tense" in caller.done.stderr
    assert caller.answer(
        "I would definitely renew.", "I usually sign again.", "Last May I paid $40."
    ) == [
        "q1.specific.1",
        "q2",
        None,
    ]
    assert caller.last["status"] == "complete"
    [review] = json.loads(
        folder.mom("review", "--format", "json", stdin=export(folder, "transcript")).stdout
    )["interviews"]
    assert [found["kind"] for found in review["signals"]] == ["fluff", "fluff", "fact"]


def test_discovery_at_a_terminal_survives_being_killed(folder):
    folder.write("guide.txt", f"{BAD}\n{GOOD}")
    child = typed(
        folder,
        ["guide.txt"],
        [("renew?", "We usually do.\r"), ("last specific time", "In May.\r"), ("couriers", "")],
    )
    child.kill(signal.SIGKILL)
    child.wait()
    ended(typed(folder, ["guide.txt"], [("couriers", "Forty.\r")]), "complete")
    assert [answer["text"] for answer in json.loads(export(folder, "json"))["answers"]] == [
        "We usually do.",
        "In May.",
        "Forty.",
    ]


@pytest.mark.parametrize("key", ["\x1b", "\x03", "\x04"])
def test_a_key_leaves_at_once_and_keeps_the_answers(folder, key):
    ended(
        typed(
            folder,
            ["project", "--task", "a cli"],
            [("language", "1\r"), ("Enter takes CLI tool", key)],
        ),
        "partial",
    )
    assert (
        export(folder, "prompt")
        == "## Interview Context (user-specified preferences)\n\n- Language: Rust\n"
    )


def test_project_at_a_terminal(folder):
    steps = [
        ("6. Other", "6\r"),
        ("own words", "Zig\r"),
        ("What kind", "9\r"),
        ("no option 9", "library\r"),
        ("tested", "\r"),
    ]
    steps += [("Where", "2\r"), ("path", "out/lib\r"), ("big", "3\r"), ("anything else", "/skip\r")]
    ended(typed(folder, ["project"], steps), "complete")
    assert export(folder, "prompt").splitlines()[2:] == [
        "- Language: Zig",
        "- Project type: Library",
        "- Testing: Tests after",
        "- Output location: A new folder",
        "- New folder: out/lib",
        "- Scope: 500–2,000 lines",
    ]


def test_project_for_a_program_detects_and_suggests(folder):
    folder.write("package.json", "{}")
    folder.write("tsconfig.json", "{}")
    caller = Caller(folder, "project", "--task", "Build a TypeScript script")
    assert caller.question["default"] == {"answer": "Script", "origin": "from “script” in the task"}
    assert caller.answer("", "none") == ["testing", "scope"]
    assert caller.question["default"]["answer"] == "Under 100 lines"
    caller.answer("", "skip")
    answers = json.loads(export(folder, "json"))["answers"]
    assert [answer["how"] for answer in answers] == [
        "detected",
        "suggested",
        "answered",
        "suggested",
        "skipped",
    ]
    assert answers[0]["text"] == "TypeScript"
    assert "complete already" in folder.mom("interview", "answer", "--state", "s.json", "x").stderr
    assert folder.mom("interview", "start", "project", "--state", "s.json").returncode == 2


def test_piped_skips_export_nothing_and_the_end_of_input_takes_no_default(folder):
    folder.mom(
        "interview",
        "run",
        "project",
        "--state",
        "s.json",
        "--task",
        "build a typescript thing",
        stdin="/skip\n" * 2,
    )
    assert (json.loads(export(folder, "json"))["status"], export(folder, "prompt")) == (
        "partial",
        "",
    )
    folder.mom("interview", "run", "--state", "s.json", stdin="/skip\n" * 4)
    assert (json.loads(export(folder, "json"))["status"], export(folder, "prompt")) == (
        "complete",
        "",
    )


def test_brainstorm_for_a_program_adds_to_the_progress_file(folder):
    start = (
        "# Notes\r\nIntent: refactor\r\n\r\n"
        "## Interview Responses\r\n- Outcome: Tidier\r\n```\r\n# code\r\n```\r\n\r\n"
    )
    notes = folder.write(".progress.md", (start + "## Later\r\nKeep me.").encode())
    caller = Caller(folder, "brainstorm")
    assert caller.question["id"] == "priority"
    assert caller.answer("Never enough time") == ["priority.other.1"]
    assert "“Never enough time”" in caller.question["text"]
    assert caller.answer("1", "done", "1", "1", "That's all.") == [
        "compatibility",
        "proof",
        "audience",
        "dependencies",
        "@approach",
    ]
    own = [
        {"name": name, "description": "D.", "trade_offs": "T.", "recommended": name == "B"}
        for name in "AB"
    ]
    caller.call("add", "-", stdin=json.dumps({"approaches": own}))
    assert [option["label"] for option in caller.question["options"]] == ["B", "A", "Other"]
    assert caller.answer("2", "confirm") == ["@recap", None]
    for _ in range(2):
        export(folder, "progress", "--phase", "Design")
    section = [
        "### Design Interview",
        "- Priority: Never enough time",
        "- Proof: Automated tests",
        "- Audience: End users",
    ]
    assert notes.read_bytes().decode() == start + "\r\n".join(
        [*section, "- Chosen approach: A", "", "## Later", "Keep me."]
    )
    assert "Skipped outcome: .progress.md says Tidier." in json.loads(export(folder, "json"))["log"]


def test_brainstorm_at_a_terminal_with_a_correction(folder):
    steps = [
        ("different", "1\r"),
        ("which wins", "2\r"),
        ("Trade-offs", "\r"),
        ("Is that right", "2\r"),
        ("wrong", "2\r"),
    ]
    steps += [("which wins", "3\r"), ("Priority: Speed at run time", "1\r")]
    ended(typed(folder, ["brainstorm", "--intent", "trivial"], steps), "complete")
    assert export(folder, "progress").endswith(
        "- Priority: Speed at run time\n- Chosen approach: Smallest change\n"
    )


def test_requirements_for_a_program_in_korean(folder):
    caller = Caller(folder, folder.write("pending.yaml", PENDING))
    assert (caller.question["text"], caller.question["multiple"]) == (
        "로그를 어디에 보관하나요?",
        True,
    )
    assert caller.answer("/skip", "아마도 빨라야 해요", "대충요", "적당히") == [
        "goal",
        "goal.hedge.1",
        "goal.hedge.2",
        "reason",
    ]
    while caller.answer("아마존에 맞춥니다") != ["@closing"]:
        assert "hedge" not in caller.question["id"]
    assert caller.answer("없음") == ["Q1"]
    assert all(gap in caller.last["message"] for gap in ("Q1", "코드베이스"))
    caller.answer("1, 3")
    caller.call("check", "read log.py")
    caller.answer("없음")
    assert caller.last["status"] == "complete"
    answers = export(folder, "answers")
    for line in (
        "- Q1 (보관): 디스크, No",
        "- Question count: 10",
        "- Codebase verifications: 1 (read log.py)",
        "- Coverage answer: 없음",
    ):
        assert line in answers.splitlines()
    assert "- Unresolved hedges: 목표: “적당히”" in answers
    headings = [line for line in export(folder, "summary").splitlines() if line.startswith("#")]
    assert headings == [
        "## 목표",
        "## 사용자 의도",
        "## 결정된 제약",
        "## 명시적 보류",
        "## COVERAGE ATTESTATION",
    ]


def test_requirements_at_a_terminal_can_be_overridden(folder):
    steps = [
        ("must be true", "Each account probably syncs\r"),
        ("“probably”", "Always\r"),
        ("“account” can mean", "A bank one\r"),
    ]
    steps += [("worth doing now", "/override\r"), ("after /override", "/override out of time\r")]
    ended(typed(folder, ["requirements", "--intent", "bug fix"], steps), "overridden")
    answers = export(folder, "answers")
    assert "- Q1 (Goal): Each account probably syncs → Always → A bank one" in answers
    assert "- Override: out of time" in answers
    assert "Unresolved" not in answers


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (
            "questions: [{id: a, text: A, options: [x]}]",
            "questions[0] (a): a choice needs 2 to 4 options, not 1",
        ),
        ("questions: [{id: a, text: A, options: [1, 2, 3, 4, 5]}]", "not 5"),
        ("questions: [{id: a, txt: A}]", "questions[0]: object contains unknown field `txt`"),
        (
            "questions: [{id: a, text: A}, {id: a, text: B}]",
            "questions[1] (a): the id is used twice",
        ),
        ("questions: [{id: a, text: A, when: {b: [x]}}]", "'b', which is not an earlier question"),
        ("questions: [", "p.yaml:2: not valid YAML"),
    ],
)
def test_a_bad_plan_names_the_place(folder, text, message):
    done = folder.mom(
        "interview", "start", folder.write("p.yaml", f"plan: p\n{text}").name, "--state", "s.json"
    )
    assert (done.returncode, message in done.stderr, (folder.path / "s.json").exists()) == (
        2,
        True,
        False,
    ), done.stderr


@pytest.mark.parametrize("text", ["My notes", '{"version": 2}', '{"version": 1}'])
def test_a_file_that_is_not_our_state_is_left_alone(folder, text):
    file = folder.write("s.json", text)
    assert (
        folder.mom("interview", "start", "project", "--state", "s.json").returncode,
        file.read_text(),
    ) == (2, text)


def test_switched_off_it_is_not_shown(folder):
    assert "Conduct an interview" in folder.mom("--help").stdout
    assert (
        "Conduct an interview"
        not in folder.mom("--help", env={"MOM_DISABLE_PLUGINS": "mom-interview"}).stdout
    )


def test_keys_dashes_and_a_second_export(folder):
    folder.write(
        "p.yaml",
        "plan: p\nquestions: [{id: a, text: A, options: [2, 5]}, {id: b, text: B}, "
        "{id: c, text: C, options: [Skip, Go]}]",
    )
    caller = Caller(folder, "p.yaml")
    for text in ("2", "-20%", "skip"):
        caller.answer(text)
        export(folder, "progress")
    assert (
        folder.path / ".progress.md"
    ).read_text() == "## Interview Responses\n\n### P Interview\n- a: 2\n- b: -20%\n- c: Skip\n"


def test_a_label_that_is_a_number_is_never_taken_for_a_key(folder):
    folder.write(
        "n.yaml",
        "plan: n\nquestions:\n"
        + "".join(f"- {{id: {n}, text: How many, options: [2, 3]}}\n" for n in "xyz"),
    )
    caller = Caller(folder, "n.yaml")
    assert [option["key"] for option in caller.question["options"]] == ["a", "b", "c"]
    caller.answer("2", "b", "45")
    assert export(folder, "prompt").endswith("- x: 2\n- y: 3\n- z: 45\n")


def test_yes_confirms_the_recap_and_no_opens_a_correction(folder):
    caller = Caller(folder, "brainstorm", "--intent", "TRIVIAL")
    assert caller.answer("1", "1", "1", "No", "/skip", "Yes.")[2:] == [
        "@recap",
        "@correction",
        "@recap",
        None,
    ]
    assert "Correction" not in export(folder, "prompt")


def test_a_bare_no_to_the_closing_question_is_no_constraint(folder):
    caller = Caller(folder, "requirements", "--intent", "non-engineering")
    assert caller.answer(*["Ship it"] * 10, "no")[-2:] == ["@closing", "@closing"]
    assert "nothing else" in caller.last["message"]
    caller.answer("That’s all.")
    assert (caller.last["status"], "Coverage: " in export(folder, "summary")) == ("complete", False)


def test_back_help_and_a_slip_are_no_answers_and_a_shrug_gets_a_follow_up(folder):
    folder.write("g.txt", f"Who paid?\n{GOOD}")
    typed = [
        "/back",
        "The wrong one.",
        "/back",
        "/help",
        "/bakc",
        "Dunno.",
        "//home paid.",
        "/var is all we rent.",
    ]
    shown = folder.mom(
        "interview", "run", "g.txt", "--state", "s.json", stdin="\n".join(typed)
    ).stdout
    for said in (
        "no answer to go back to",
        "/back undoes",
        "no command /bakc",
        "Question 2 of 2",
        "most recent time",
    ):
        assert said in shown
    answers = json.loads((folder.path / "s.json").read_text())["answers"]
    assert [answer["text"] for answer in answers] == [
        "Dunno.",
        "/home paid.",
        "/var is all we rent.",
    ]
