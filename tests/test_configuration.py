import re
import tomllib

import pytest

from mom_core import Linter, lint_question, load_plugins
from mom_core.testing import assert_pack
from support import BAD, GOOD, ROOT, names

RULE = (
    "[[rule]]\nname = 'own-courier'\ncategory = 'own'\npattern = 'couriers'\nexplanation = 'No.'\n"
)


def override(severity):
    return f"[[override]]\nrules = ['future-tense']\nseverity = '{severity}'\nreason = 'Ours.'\n"


def test_each_file_has_its_nearest_configuration_from_any_directory(folder):
    folder.write(
        "pyproject.toml",
        "[tool.mom]\nignore = ['future-tense']\nexclude = ['a/old/']\ninclude = ['*.yaml']",
    )
    folder.write("b/mom.toml", "fail-on = 'never'\n" + RULE)
    folder.write("a/pyproject.toml", "[tool.other")
    for name in ("a/q.yaml", "a/old/q.txt", "b/q.txt"):
        folder.write(name, f"- {BAD}\n- {GOOD}")
    done = folder.mom("lint", ".")
    assert done.returncode == 0
    assert re.findall(r"(\S+): (\S+)", done.stdout)[:4] == [
        ("a/q.yaml:1", "✓"),
        ("a/q.yaml:2", "✓"),
        ("b/q.txt:1", "hypothetical-future-tense"),
        ("b/q.txt:2", "own-courier"),
    ]
    assert folder.mom("lint", ".", cwd="a").stdout == "q.yaml:1: ✓\nq.yaml:2: ✓\n"
    assert folder.mom("lint", "a/old/q.txt", "--force-exclude", "--allow-empty").stdout == ""
    assert names(Linter.from_config(folder.path / "b/q.txt").lint_question(GOOD)) == ["own-courier"]


@pytest.mark.parametrize(
    "flags",
    [["--select", "future-tense"], ["--isolated"], ["--config", "other.toml"], ["--pack", "own"]],
)
def test_flags_win(folder, flags):
    folder.write("mom.toml", "ignore = ['future-tense']\nno-packs = ['own']")
    folder.write("other.toml", "")
    folder.write(".sprint/linter-overrides/own.toml", "default = true\n" + RULE)
    assert folder.mom("lint", stdin=f"{BAD}\n{GOOD}").returncode == 0
    assert folder.mom("lint", *flags, stdin=f"{BAD}\n{GOOD}").returncode == 1


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("\npacks = [", "mom.toml: not valid TOML"),
        ("\nfail_on = 'error'", "mom.toml:2: unknown key 'fail_on'; did you mean 'fail-on'?"),
        ("\nfail-on = 'errors'", "mom.toml:2: unknown fail-on value"),
        ("\npacks = ['medicl']", "mom.toml:2: unknown pack 'medicl'; did you mean 'medical'?"),
        ("\nignore = 'opinion'", "mom.toml:2: 'ignore' must be a list"),
        ("\nignore = ['opinon']", "mom.toml:2: unknown rule 'opinon'"),
        (
            override("off").replace("future-tense", "futur"),
            "mom.toml: [[override]] 1: unknown rule 'futur'",
        ),
    ],
)
def test_bad_configuration_is_said_once_with_its_place(folder, text, message):
    folder.write("mom.toml", text.encode())
    done = folder.mom("lint", folder.write("a.txt", GOOD), folder.write("b.txt", GOOD))
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert done.stderr.startswith(f"error: {message}")


def test_a_local_pack_extends_its_namesake_and_the_configuration_comes_last(folder):
    folder.write(".sprint/linter-overrides/medical.toml", override("warning"))
    script = f"{BAD}\nNo chest pain?"
    assert "warning" not in folder.mom("lint", stdin=script).stdout
    shown = folder.mom("lint", "--pack", "medical", "--pack", "strict", stdin=script).stdout
    assert "(warning: Ours.)" in shown
    assert "medical-expected-no" in shown
    folder.write("mom.toml", "packs = ['medical']\n" + override("kept"))
    assert folder.mom("lint", stdin=BAD).returncode == 0


@pytest.mark.parametrize(
    ("pack", "question"),
    [
        ("medical", "Would you describe yourself as an anxious person?"),
        ("medical", "On a scale of 0 to 10, how would you rate your pain?"),
        ("medical", "In general, would you say your health is good?"),
        ("usability", "What would you expect to happen if you clicked that?"),
        ("usability", "What would you do next?"),
        ("usability", "What do you think this icon means?"),
        ("usability", "Imagine you need a refill. How would you do that?"),
        ("screener", "Would you be available next week?"),
        ("screener", "How often do you usually cycle?"),
    ],
)
def test_a_vertical_keeps_its_own_wording_and_no_more(pack, question):
    linter = Linter(enable=[pack])
    assert not lint_question(question).is_clean
    assert names(linter.lint_question(question)) == []
    assert "commitment-fishing" in names(linter.lint_question(f"{question} Would you buy it?"))


def test_strict_raises_warnings():
    assert {
        each.severity
        for each in Linter(enable=["strict"]).lint_question("How do you usually cook?").violations
    } == {"error"}


@pytest.mark.parametrize("pack", load_plugins().packs, ids=lambda pack: pack.name)
def test_the_built_in_packs_pass_the_test_that_they_offer_others(pack):
    assert_pack(pack)


def test_packs_test_fails_on_a_missing_or_a_wrong_example(folder):
    folder.write("p.toml", RULE + "bad = ['No van?']")
    done = folder.mom("packs", "test", "p.toml")
    assert done.returncode == 1
    assert (
        done.stdout == "✗ p: own-courier has no good example\n"
        "✗ p: own-courier misses its bad example: No van?\n"
    )
    with pytest.raises(AssertionError, match="no good example"):
        assert_pack(folder.path / "p.toml")


def test_a_new_pack_passes_its_test(folder):
    assert folder.mom("packs", "new", "acme-sales").returncode == 0
    assert (
        folder.mom("packs", "test", "mom-pack-acme-sales").stdout
        == "✓ acme-sales: 1 rule, 2 examples\n"
    )
    assert folder.run("pytest", cwd="mom-pack-acme-sales").returncode == 0
    assert [
        folder.mom("packs", "new", name).returncode for name in ("acme-sales", "../x", "spec")
    ] == [2, 2, 2]


def test_a_new_pack_and_the_example_pack_are_written_as_phrases(folder):
    folder.mom("packs", "new", "acme")
    made = folder.path / "mom-pack-acme/mom_pack_acme/acme.toml"
    example = ROOT / "examples/mom-pack-jargon/mom_pack_jargon/jargon.toml"
    for file in (made, example):
        [rule] = tomllib.loads(file.read_text())["rule"]
        assert "match" in rule
        assert "pattern" not in rule
        assert folder.mom("packs", "test", file).returncode == 0


def test_init_overwrites_nothing_and_its_comments_are_valid_settings(folder):
    guide = folder.write("interview-guide.md", GOOD)
    assert folder.mom("init").returncode == 0
    assert guide.read_text() == GOOD
    folder.write(
        "mom.toml", re.sub(r"(?m)^# (?=\[\[|[\w-]+ = )", "", (folder.path / "mom.toml").read_text())
    )
    assert "our-product-name" in folder.mom("lint", stdin="When did you try Acme?").stdout


def test_naming_an_excluded_folder_says_why_nothing_was_read(folder):
    folder.write("mom.toml", 'exclude = ["old/"]')
    folder.write("old/guide.txt", "Who paid?")
    assert "an exclude covers this folder" in folder.mom("lint", "old").stderr


def test_the_rules_of_a_configuration_can_be_tested(folder):
    rule = (
        'name = "acme"\ncategory = "acme"\nexplanation = "No."\n'
        'match = [{ phrase = "synergy", bad = "Synergy?" }]'
    )
    folder.write("mom.toml", f'fail-on = "error"\n[[rule]]\n{rule}\ngood = ["Who paid?"]')
    assert folder.mom("packs", "test", "mom.toml").stdout == "✓ mom.toml: 1 rule, 2 examples\n"
