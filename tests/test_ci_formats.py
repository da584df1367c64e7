import json
import re

import pytest
import yaml
from markdown_it import MarkdownIt

from support import BAD, ROOT

HOSTILE = "Will you renew @team | <b>100%</b> [x](http://x) `a` #1?"
NAME = "my dir/a,b:c%.txt"


@pytest.fixture
def report(folder):
    folder.write(NAME, f"{HOSTILE}\n{BAD} [mom: keep, legal]\n{HOSTILE}")
    return lambda output_format, *more: folder.mom(
        "lint", folder.path / NAME, "--format", output_format, *more
    )


def test_sarif_has_places_rules_and_fingerprints_that_survive_a_move(folder, report):
    run = json.loads(
        report("sarif", ROOT / "tests/samples/04_tracked_changes.docx", "gone.txt").stdout
    )["runs"][0]
    places = [result["locations"][0]["physicalLocation"] for result in run["results"]]
    assert places[0]["artifactLocation"]["uri"] == "my%20dir/a%2Cb%3Ac%25.txt"
    assert [place["region"]["startLine"] for place in places[:3]] == [1, 3, 1]
    assert run["results"][2]["message"]["text"].startswith("¶4: ")
    assert {result["ruleId"] for result in run["results"]} == {
        rule["id"] for rule in run["tool"]["driver"]["rules"]
    }
    assert (run["columnKind"], run["invocations"][0]["executionSuccessful"]) == (
        "unicodeCodePoints",
        False,
    )
    before = [result["partialFingerprints"] for result in run["results"][:2]]
    folder.write(NAME, f"Who?\n{HOSTILE}\n{HOSTILE}")
    assert [
        result["partialFingerprints"]
        for result in json.loads(report("sarif").stdout)["runs"][0]["results"]
    ] == before
    assert before[0] != before[1]


def test_github_escapes_properties_and_data(report):
    lines = report("github", "new\nline 5%.txt").stdout.splitlines()
    assert lines[0].startswith(
        "::error file=my dir/a%2Cb%3Ac%25.txt,line=1,col=1,endColumn=8,"
        "title=hypothetical-future-tense::"
    )
    assert lines[2:] == ["::error file=new%0Aline 5%25.txt,title=mom::no such file or directory"]


def test_in_markdown_a_question_stays_text(report):
    page = MarkdownIt().enable("table").render(report("markdown").stdout)
    cells = re.findall("<td>(.*)</td>", page)
    assert len(cells) == 8
    expected = (
        HOSTILE.replace("<", "&lt;")
        .replace(">", "&gt;")
        .replace("Will you", "<strong>Will you</strong>")
    )
    assert cells[1].replace("\u200b", "") == expected
    assert "@team" not in page


def test_output_goes_to_a_file_but_never_over_a_script(folder, report):
    done = folder.mom("lint", NAME, "--output", "out.json")
    assert (done.returncode, done.stdout) == (1, "")
    assert json.loads((folder.path / "out.json").read_text())["summary"]["errors"] == 2
    assert report("json", "--output", NAME).returncode == 2
    assert (folder.path / NAME).read_text().startswith(HOSTILE)
    assert "cannot write no/out.json" in report("json", "--output", "no/out.json").stderr


def test_the_action_takes_its_inputs_as_data(folder):
    steps = yaml.safe_load((ROOT / "action.yml").read_text())["runs"]["steps"]
    assert all("${{" not in step.get("run", "") for step in steps)
    folder.write("$(touch x) a.txt", BAD)
    folder.run("sh", "-c", 'mkdir -p mom/bin && ln -s "$(command -v mom)" mom/bin/')
    inputs = {
        "INPUT_PATHS": "$(touch x) a.txt\n",
        "INPUT_FORMAT": "github",
        "INPUT_OUTPUT": "",
        "INPUT_FAIL_ON": "never",
    }
    done = folder.run(
        "bash", "-eo", "pipefail", "-c", steps[-1]["run"], env={**inputs, "RUNNER_TEMP": "."}
    )
    assert (done.returncode, done.stdout[:29]) == (0, "::error file=$(touch x) a.txt")
    assert not (folder.path / "x").exists()
    unnamed = folder.run(
        "bash",
        "-eo",
        "pipefail",
        "-c",
        steps[-1]["run"],
        env={**inputs, "INPUT_PATHS": "", "RUNNER_TEMP": "."},
    )
    assert unnamed.stdout == done.stdout


@pytest.mark.parametrize(
    "command", ["mom lint . -o a.txt", "mom lint -o a.txt < a.txt", "mom review . -o a.txt"]
)
def test_output_spares_a_script_that_was_refused_or_piped(folder, command):
    script = folder.write("a.txt", "¿Cuánto pagarías por la aplicación?")
    assert "would overwrite" in folder.run("sh", "-c", command).stderr
    assert script.read_text().startswith("¿")


def test_overlapping_findings_are_one_bold_run(folder):
    assert (
        "| **Would you use** it? |"
        in folder.mom("lint", "--format", "markdown", stdin="Would you use it?").stdout
    )


def test_the_name_of_the_output_chooses_its_format_or_is_refused(folder):
    folder.mom("lint", "-o", "R.HTM", stdin="Who paid?")
    assert (folder.path / "R.HTM").read_text().lower().startswith("<!doctype html")
    for command, name in (("lint", "r.pdf"), ("review", "r.sarif")):
        done = folder.mom(command, "-o", name, stdin="Who paid?")
        assert (
            done.returncode,
            "cannot be written as" in done.stderr,
            (folder.path / name).exists(),
        ) == (
            2,
            True,
            False,
        )


def test_sarif_has_githubs_fingerprint_and_escapes_a_rules_braces(folder):
    folder.write(
        "mom.toml", "[[rule]]\nname = 'x'\ncategory = 'x'\nmatch = 'van'\nexplanation = 'No {0}.'"
    )
    [run] = json.loads(
        folder.mom("lint", "--format", "sarif", stdin="Which van, whose van?").stdout
    )["runs"]
    assert (
        len({each["partialFingerprints"]["primaryLocationLineHash"] for each in run["results"]})
        == 2
    )
    assert run["tool"]["driver"]["rules"][0]["shortDescription"]["text"] == "No {{0}}."


def test_sarif_warns_of_more_results_than_github_takes(folder):
    text = ("will you " * 5001 + "?\n") * 5
    assert (
        "GitHub rejects more than 25,000"
        in folder.mom(
            "lint", "--no-pack", "extended", "--format", "sarif", "--as", "lines", stdin=text
        ).stderr
    )


def test_under_pre_commit_a_file_may_start_with_a_dash(folder):
    folder.write("-questions.txt", BAD)
    done = folder.mom("lint", "--force-exclude", "--allow-empty", "--quiet", "-questions.txt")
    assert (done.returncode, "-questions.txt:1:" in done.stdout) == (1, True)
