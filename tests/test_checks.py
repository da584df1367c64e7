"""A plugin's checks of a whole document are chosen, changed, kept and reported as rules are."""

import json

import pytest

from mom_core import Linter, MomError, Options, Pack, Run
from support import BAD, GOOD, read, texts

PLUGIN = """
    def shouting(document):
        for block in document.blocks:
            if (at := block.text.find("URGENT")) >= 0:
                yield Finding(block, (at, at + 6))

    def thanks(document):
        if not any("Thank" in block.text for block in document.blocks):
            yield Finding(explanation="Nobody is thanked.")

    @hookimpl
    def mom_checks():
        return [
            Check("acme-shouting", shouting, category="tone",
                  explanation="It shouts.", severity="error"),
            Check("acme-thanks", thanks, category="tone",
                  explanation="No thanks.", severity="advice"),
            Check("acme-prompt", shouting, category="prompts",
                  explanation="It shouts.", kinds="prompt"),
        ]
"""
GUIDE = f"# Notes: URGENT\n\n{GOOD}\n"


@pytest.fixture
def project(folder):
    folder.plugin("acme", PLUGIN)
    folder.write("g.md", GUIDE)
    return folder


def findings(folder, *flags, key="findings"):
    return json.loads(folder.mom("lint", "g.md", "--format", "json", *flags).stdout)["files"][0][
        key
    ]


def test_a_check_sees_text_that_is_not_asked_and_what_is_absent(project):
    shouting, thanks = findings(project)
    assert (shouting["rule"], shouting["severity"], shouting["location"]["line"]) == (
        "acme-shouting",
        "error",
        1,
    )
    assert shouting["range"] == {
        "start": {"line": 1, "column": 10},
        "end": {"line": 1, "column": 16},
    }
    assert (thanks["explanation"], thanks["location"], thanks["range"]) == (
        "Nobody is thanked.",
        None,
        None,
    )


@pytest.mark.parametrize("name", ["text", "github", "sarif", "pretty", "markdown", "html"])
def test_every_format_shows_a_finding_and_only_those_for_people_show_advice(project, name):
    done = project.mom("lint", "g.md", "--format", name)
    assert (done.returncode, "It shouts." in done.stdout, "✓" in done.stderr) == (1, True, False)
    assert ("Nobody is thanked." in done.stdout) == (name in ("pretty", "markdown", "html"))


def test_checks_are_selected_ignored_and_listed(project):
    assert [each["rule"] for each in findings(project, "--select", "acme-t*")] == ["acme-thanks"]
    assert findings(project, "--ignore", "tone") == []
    assert project.mom("lint", "g.md", "--ignore", "acme-shouting").returncode == 0
    assert "a check from acme" in project.mom("rules", "acme-thanks").stdout
    assert "acme-shouting" in project.mom("rules").stdout


def test_an_override_changes_a_finding_but_never_makes_advice_fail(project):
    project.write("mom.toml", "[[override]]\nrules = ['tone']\nseverity = 'warning'")
    assert [each["severity"] for each in findings(project)] == ["warning", "advice"]
    project.write(
        "mom.toml",
        "[[override]]\nrules = ['tone']\nseverity = 'kept'\npattern = 'urgent'\nreason = 'Ours.'",
    )
    assert [each["reason"] for each in findings(project, key="kept")] == ["Ours."]


def test_a_finding_is_kept_inline_or_in_the_keep_file(project):
    assert "Kept 1" in project.mom("keep", "g.md", "--all", "--reason", "old").stderr
    assert [each["rule"] for each in findings(project)] == ["acme-thanks"]
    (project.path / "mom-keep.toml").unlink()
    project.write("g.md", GUIDE.replace("URGENT", "URGENT <!-- mom: keep tone, ours -->"))
    done = project.mom("lint", "g.md", "--format", "pretty")
    assert (done.returncode, "2 findings kept" in done.stderr, "notice" in done.stderr) == (
        0,
        True,
        False,
    )


def test_what_a_file_lacks_is_kept_for_that_file_alone(project):
    project.plugin("strict", PLUGIN.replace("acme", "own").replace("advice", "error"))
    project.write("other.md", GOOD)
    project.mom("keep", "g.md", "--all", "--reason", "old")
    assert [project.mom("lint", name).returncode for name in ("g.md", "other.md")] == [0, 1]


def test_a_check_of_another_kind_runs_only_when_that_kind_is_asked_for(project):
    project.write("p.md", "URGENT: be brief.\n\n## Never ask\n- URGENT things\n\n> Note: URGENT")
    code = (
        "from mom_core import *\n"
        "print(*(f.rule for f in Run(Options(kind='prompt')).lint('p.md').files[0].findings))"
    )
    assert project.python(code).stdout.split() == ["acme-prompt"] * 3


@pytest.mark.parametrize(
    "body", ["1 / 0", "['words']", "[Finding(d.blocks[0], (0, 999))]", "[Finding(severity='x')]"]
)
def test_a_check_that_breaks_is_named_once_and_the_rest_is_reported(folder, body):
    check = f"Check('acme-x', lambda d: {body}, category='x', explanation='No.')"
    folder.plugin("acme", f"@hookimpl\ndef mom_checks(): return [{check}]")
    done = folder.mom("lint", folder.write("a.txt", BAD), folder.write("b.txt", BAD))
    assert (
        done.returncode,
        done.stdout.count("future-tense"),
        done.stderr.count("MOM_DISABLE_PLUGINS=acme"),
    ) == (
        2,
        2,
        1,
    )


def test_a_linter_and_a_run_agree_on_what_fails(folder):
    folder.write("mom.toml", 'fail-on = "never"')
    path = folder.write("a.txt", BAD)
    linter = Linter.from_config(folder.path)
    files = [linter.lint_file(path), *Run().lint(path).files, *Run(linter=linter).lint(path).files]
    assert [file.failed for file in files] == [False] * 3
    assert Run(Options(fail_on="error"), linter=linter).lint(path).exit_code == 1


SPANISH = """
    languages = ["es"]
    [language]
    requests = ["cuéntame", "descríbeme"]
    you = ["tú", "usted"]
    avoid_headings = ["preguntas que no hay que hacer"]
    note_labels = ["nota"]
    [[rule]]
    name = "es-condicional"
    category = "hypothetical"
    pattern = '\\b(?:pagarías|usarías)\\b'
    explanation = "Es una suposición."
"""


def test_a_pack_brings_the_words_by_which_its_language_is_read(folder):
    guide = """
        # Guía de la entrevista

        Cuéntame la última vez que pagaste una factura con retraso.

        Nota: espera a que termine la historia.

        ## Preguntas que no hay que hacer
        - ¿Pagarías por una aplicación que lo haga?

        ## Cierre
        - ¿Usarías una aplicación para esto?
    """
    linter = Linter(enable=[Pack.from_toml(folder.write("es.toml", SPANISH))])
    found = [
        (each.text[:8], len(result.violations))
        for each, result in linter.lint_file(folder.write("g.md", guide))
    ]
    assert found == [("Cuéntame", 0), ("¿Usarías", 1)]
    assert texts(read(folder, "g.md", "# Guide\n\nCuéntame is a word.\n\nWho paid?")) == [
        "Who paid?"
    ]
    with pytest.raises(MomError, match="did you mean 'requests'"):
        Pack("es", language={"request": ["dime"]})
