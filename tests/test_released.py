"""The two promises.

A release made what is in released/, so add to it, but never change or regenerate it.
"""

import json
import re
import shutil

import pytest

from mom_core import Linter
from mom_core.testing import assert_pack
from support import ROOT
from surface import NAMES, surface

RELEASED = ROOT / "tests/released"


def still_holds(old, new):
    """A signature may gain parameters with defaults, and a JSON key that was empty may now
    show what it holds.
    """
    if new.startswith(old):
        return new == old or (old.startswith("json") and new[len(old)] in ".[")
    return old.endswith(")") and bool(
        re.fullmatch(re.escape(old[:-1]) + r"(?:, \*|, \w+=[^,]*)+\)", new)
    )


def test_the_surface_only_grows(folder, snapshot):
    today, released = surface(folder), (RELEASED / "surface.txt").read_text().splitlines()
    assert [old for old in released if not any(still_holds(old, new) for new in today)] == []
    assert "\n".join(line for line in today if line not in released) == snapshot


def test_the_manual_covers_every_public_name():
    manual = " ".join(page.read_text() for page in ROOT.glob("docs/*.md"))
    assert [name for name in NAMES if not re.search(rf"`[@\w.]*\b{name}\b", manual)] == []


def test_a_configuration_a_pack_and_keeps_still_mean_the_same(folder):
    shutil.copytree(RELEASED / "project", folder.path, dirs_exist_ok=True)
    printed = json.loads(folder.mom("lint", ".", "--format", "json").stdout)
    found = [
        [(each["rule"], each["severity"]) for each in (*question["violations"], *question["kept"])]
        for file in printed["files"]
        for question in file["questions"]
    ]
    assert found == [
        [("opinion-do-you-like", "kept")],
        [("pricing-speculation", "kept"), ("hypothetical-would-you", "kept")],
        [("hypothetical-would-you", "kept")],
        [("clinic-assumed-adherence", "error")],
        [],
        [("our-product-name", "warning")],
        [("hypothetical-future-tense", "warning")],
        [("leading-dont-you-think", "kept")],
        [("validation-seeking", "error")],
    ]
    assert (printed["problems"], printed["notices"]) == ([], [])
    assert [signal.kind for signal in Linter.from_config(folder.path).signals("Bonzer.")] == [
        "compliment"
    ]
    assert_pack(folder.path / ".sprint/linter-overrides/clinic.toml")


@pytest.mark.parametrize("plan", ["project", "brainstorm", "requirements", "script", "pending"])
def test_the_state_of_each_plan_opens_whole_and_resumes(folder, plan):
    folder.write("s.json", (RELEASED / f"states/{plan}.state.json").read_bytes())
    before = json.loads((RELEASED / f"states/{plan}.export.json").read_text())

    def exported():
        return json.loads(
            folder.mom("interview", "export", "--state", "s.json", "--as", "json").stdout
        )

    assert exported().items() >= before.items()
    assert (
        folder.mom(
            "interview", "answer", "--state", "s.json", "The two clerks did it in April"
        ).returncode
        == 0
    )
    assert exported()["answers"][:-1] == before["answers"]


def test_a_state_in_the_middle_of_a_probe_resumes(folder):
    folder.write("s.json", (RELEASED / "interview-1.json").read_bytes())
    printed = json.loads(folder.mom("interview", "answer", "--state", "s.json", "Always").stdout)
    assert printed["question"]["id"] == "reason"
    assert (
        "Probably sync → Always"
        in folder.mom("interview", "export", "--state", "s.json", "--as", "answers").stdout
    )
