import json

import docx
import openpyxl
import pexpect
import pytest

from mom_core import Linter, MomError
from support import BAD, GOOD

OTHER = "Do you like it?"
INLINE = {
    "a.txt": f"{BAD} [mom: keep, legal]\n{OTHER}",
    "round.txt": f"{BAD} (mom: keep, legal)\n{OTHER}",
    "below.txt": f"{BAD}\n[Mom: keep, legal]\n{OTHER}",
    "wrapped.txt": f"1. Will you\n   renew? [mom: keep,\n   legal]\n2. {OTHER}",
    "section.txt": f"[mom: off, legal]\n{BAD}\n[mom: on]\n{OTHER}",
    "nested.txt": f"[mom: off, legal]\n[mom: off llm-judge, x]\n{BAD}\n[mom: on]\n{OTHER}",
    "call.txt": (
        f"Interviewer: {BAD} [mom: keep, legal]\nP1: No. [Mom: laughs]\nInterviewer: {OTHER}"
    ),
    "line.md": f"- {BAD} <!-- mom: keep, legal -->\n- {OTHER}",
    "above.md": f"- {OTHER}\n<!-- mom: keep future-tense, legal -->\n- {BAD}",
    "cell.md": f"| Question | Probe |\n|-|-|\n| {OTHER} | {BAD} <!-- mom: keep, legal --> |",
    "line.yaml": f"- {BAD}  # mom: keep, legal\n- {OTHER}",
    "above.yaml": f"- text: {OTHER}\n# mom: keep, legal\n- id: q2\n  text: {BAD}",
    "folded.yaml": f"a: {OTHER}\nb: >-  # mom: keep, legal\n  Will you\n  renew?",
    "a.py": f"Q = [\n  'Will you '\n  'renew?',  # mom: keep, legal\n  '{OTHER}',\n]",
    "a.json": json.dumps([{"mom": "keep, legal", "text": BAD}, {"text": OTHER}]),
    "a.csv": f'question,mom\n{BAD},"keep, legal"\n{OTHER},',
}


def verdicts(report):
    return {
        each.text: ([v.rule for v in result.violations], [v.reason for v in result.kept])
        for each, result in report
    }


EXPECTED = {BAD: ([], ["legal"]), OTHER: (["opinion-do-you-like"], [])}


@pytest.mark.parametrize("name", INLINE)
def test_a_directive_keeps_its_question_and_no_other(folder, name):
    report = Linter().lint_file(folder.write(name, INLINE[name]))
    assert verdicts(report) == EXPECTED
    assert [notice for notice in report.script.notices if "keep" in notice] == []


def test_directives_in_word_and_excel(folder):
    document, book = docx.Document(), openpyxl.Workbook()
    for text in (f"{BAD} [mom: keep, legal]", OTHER):
        document.add_paragraph(text)
    for row in (["Question", "mom"], [BAD, "keep, legal"], [OTHER]):
        book.active.append(row)
    for name, made in (("a.docx", document), ("a.xlsx", book)):
        made.save(folder.path / name)
        assert verdicts(Linter().lint_file(folder.path / name)) == EXPECTED


@pytest.mark.parametrize(
    ("directive", "cause"),
    [
        ("[mom: keep]", "needs a reason"),
        ("[mom: off]", "needs a reason"),
        ("[mom: kep, legal]", "did you mean 'keep'"),
        ("[mom: keep comitment-fishing, legal]", "did you mean 'commitment-fishing'"),
        ("[mom: keep, legal", "never closed"),
    ],
)
def test_a_bad_directive_is_a_problem_and_keeps_nothing(folder, directive, cause):
    file = folder.write("a.txt", f"{GOOD}\n{BAD} {directive}")
    done = folder.mom("lint", "a.txt")
    assert (done.returncode, "a.txt:2: hypothetical-future-tense" in done.stdout) == (2, True)
    assert "a.txt: at 2: " in done.stderr
    with pytest.raises(MomError, match=cause):
        Linter().lint_file(file)


def test_a_kept_finding_is_counted_and_an_unused_keep_is_a_notice(folder):
    rules = ["", "llm-judge", "medical-blame", "leading-tag"]
    folder.write(
        "a.txt",
        f"{BAD} [mom: keep, legal]\n"
        + "".join(f"{GOOD} [mom: keep {rule}, x]\n" for rule in rules),
    )
    done = folder.mom("lint", "a.txt", "--format", "json")
    report = json.loads(done.stdout)
    assert (done.returncode, report["summary"]["kept"]) == (0, 1)
    assert report["files"][0]["questions"][0]["kept"][0]["reason"] == "legal"
    assert [notice["message"][:4] for notice in report["notices"]] == ["at 2", "at 5"]


def test_a_baseline_survives_moves_and_rewording_of_space_and_case(folder):
    folder.write(".git/HEAD", "")
    stored = folder.write("mom-keep.toml", "# Ours.\r\nversion = 1")
    folder.write("sub/a.txt", f'{BAD}\n{BAD}\nWill you say "hi" \\ \x7f?')
    for _ in range(2):
        assert folder.mom("keep", "a.txt", "--all", "--reason", "old", cwd="sub").returncode == 0
    assert stored.read_bytes().startswith(b"# Ours.\r\nversion = 1\r\n")
    assert stored.read_text().count("[[keep]]") == 2
    assert folder.mom("lint", "sub").returncode == 0
    folder.write("b.md", "1. WILL  *you*\n   renew?")
    moved = folder.mom("lint", "b.md")
    assert (moved.returncode, "notice" in moved.stderr) == (0, False)
    assert Linter.from_config(folder.path).lint_question(BAD).kept[0].reason == "old"
    assert folder.mom("lint", "b.md", "--isolated").returncode == 1
    folder.write("sub/a.txt", BAD)
    assert "mom-keep.toml: [[keep]] 2 (Will you say" in folder.mom("lint", "sub/a.txt").stderr


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("version = 2", "upgrade mom"),
        ("[[keep]]\nquestion = 'a'", "'reason' is missing"),
        ("keep = [", "not valid TOML"),
        ("keep = []", "[[keep]] tables"),
    ],
)
def test_a_keep_file_that_cannot_be_added_to_is_left_alone(folder, text, cause):
    stored = folder.write("mom-keep.toml", text)
    folder.write("a.txt", BAD)
    done = folder.mom("keep", "a.txt", "--all", "--reason", "old")
    assert (done.returncode, cause in done.stderr, stored.read_text()) == (2, True, text)


def test_the_walk_through_saves_each_keep_at_once(folder):
    folder.write("a.txt", f"{OTHER}\n{BAD}\nWill you stay?")
    assert "needs a terminal" in folder.mom("keep", "a.txt").stderr
    child = pexpect.spawn(
        "mom", ["keep", "a.txt"], cwd=folder.path, env=folder.env, encoding="utf-8"
    )
    for prompt, answer in [("[1/3]", ""), ("[2/3]", "y"), ("Why? ", ""), ("Why? ", "legal")]:
        child.expect_exact(prompt)
        child.sendline(answer)
    child.expect_exact("[3/3]")
    child.sendintr()
    child.expect(pexpect.EOF)
    found = verdicts(
        Linter.from_config(folder.write("mom.toml", "")).lint_file(folder.path / "a.txt")
    )
    assert [kept for _, kept in found.values()] == [[], ["legal"], []]


def test_an_unknown_rule_in_the_keep_file_is_a_problem_but_the_rest_goes_on(folder):
    folder.write("mom-keep.toml", f"[[keep]]\nquestion = '{BAD}'\nreason = 'x'\nrules = ['gone']")
    done = folder.mom("lint", stdin=BAD)
    assert (
        done.returncode,
        "future-tense" in done.stdout,
        "unknown rule 'gone'" in done.stderr,
    ) == (2, True, True)


def test_an_off_that_is_never_closed_gets_a_notice(folder):
    text = f"[mom: off, legal]\n{BAD}\n"
    assert "at 1: `mom: off` has no `mom: on`" in folder.mom("lint", stdin=text).stderr
    assert "notice" not in folder.mom("lint", stdin=f"{text}[mom: on]\n").stderr


def test_a_file_outside_the_project_makes_no_keep_stale(folder):
    folder.write("mom.toml", "")
    folder.write("a.txt", BAD)
    folder.write("../other/b.txt", GOOD)
    folder.mom("keep", "a.txt", "--all", "--reason", "on purpose")
    assert "no longer" not in folder.mom("lint", ".", "../other/b.txt").stderr
