import pytest

from support import BAD, GOOD

HOOK = "@hookimpl\ndef mom_packs():\n    "
CATCH = """
    import mom_core
    try: mom_core.lint_question({!r})
    except mom_core.MomError: print("refused")
"""


def providing(name="acme-rule", how="pattern='synergy'", pack=""):
    return (
        HOOK + f"return [Pack('acme', [Rule({name!r}, "
        f"category='acme', explanation='No.', {how})], {pack})]"
    )


BROKEN = {
    "import": ("import nothing_of_the_kind", "nothing_of_the_kind"),
    "exit": ("raise SystemExit(0)", "SystemExit"),
    "raise": (HOOK + "raise ValueError('two\\nlines')", "two lines"),
    "type": (HOOK + "return 'pack'", "returned a str"),
    "item": (HOOK + "yield 3", "not a Pack"),
    "hook": ("@hookimpl\ndef mom_pack(): pass", "did you mean 'mom_packs'"),
    "clash": (providing("commitment-fishing"), "reuses the rule name"),
    "pattern": (providing(how="pattern='('"), "not a valid regular expression"),
    "function": (providing(how="find=lambda text: 1 / 0"), "ZeroDivisionError"),
    "span": (providing(how="find=lambda text: [(0, 999)]"), "not within the question"),
    "backtracking": (providing(how="pattern='(a|aa)+$'"), "limit of 1 second"),
}


@pytest.mark.parametrize("fault", BROKEN)
def test_a_bad_plugin_is_named_and_the_other_packs_still_report(folder, fault):
    code, cause = BROKEN[fault]
    folder.plugin("acme-pack", code)
    question = f"{BAD} {'a' * 60}!"
    done = folder.mom("lint", stdin=f"{question}\n" * 3)
    errors = [line for line in done.stderr.splitlines() if line.startswith("error")]
    assert (done.returncode, done.stdout.count("future-tense"), len(errors)) == (2, 3, 1)
    assert cause in errors[0]
    assert "MOM_DISABLE_PLUGINS=acme-pack" in errors[0]
    assert folder.python(CATCH.format(question)).stdout.startswith("refused")


def test_the_rest_of_the_command_works_beside_a_bad_plugin(folder):
    folder.plugin("a-bad-one", "raise SystemExit(1)")
    folder.plugin("good-one", providing())
    assert folder.mom("--help").returncode == 0
    listed = folder.mom("packs")
    assert (listed.returncode, "from good-one" in listed.stdout, "a-bad-one" in listed.stderr) == (
        0,
        True,
        True,
    )
    assert (
        folder.mom("lint", stdin=GOOD, env={"MOM_DISABLE_PLUGINS": "other, a_bad_one"}).returncode
        == 0
    )


def test_an_opt_in_pack_waits_to_be_asked(folder):
    folder.plugin("acme-pack", providing(pack="default=False"))
    assert folder.mom("lint", stdin="Where was the synergy?").returncode == 0
    assert (
        "acme-rule" in folder.mom("lint", "--pack", "acme", stdin="Where was the synergy?").stdout
    )
    assert "--pack acme" in folder.mom("lint", "--select", "acme-rule").stderr


def test_a_plugin_adds_a_command(folder):
    folder.plugin(
        "acme",
        "@hookimpl\ndef mom_commands(): "
        "return [Command('hello', 'Greet.', lambda a: print(a) or 7)]",
    )
    assert "Greet." in folder.mom("--help").stdout
    done = folder.mom("hello", "--help", "x")
    assert (done.returncode, done.stdout) == (7, "['--help', 'x']\n")


@pytest.mark.parametrize("run", ["lambda a: 1 / 0", "lambda a: 'done'"])
def test_a_plugins_command_that_fails_is_named(folder, run):
    folder.plugin(
        "acme", f"@hookimpl\ndef mom_commands(): return [Command('hello', 'Greet.', {run})]"
    )
    done = folder.mom("hello")
    assert (done.returncode, "MOM_DISABLE_PLUGINS=acme" in done.stderr) == (2, True)


def test_a_strangers_damaged_entry_points_and_an_optional_hook_are_no_problem(folder):
    folder.plugin("other", "")
    (folder.site / "other-1.0.dist-info/entry_points.txt").write_text(
        "[console_scripts]\nno equals sign\n"
    )
    folder.plugin("early", "@hookimpl(optionalhook=True)\ndef mom_tomorrow(): return []")
    assert folder.mom("lint", stdin="Who paid?").returncode == 0


def test_a_plugins_own_damaged_entry_points_are_named(folder):
    folder.plugin("torn", "")
    (folder.site / "torn-1.0.dist-info/entry_points.txt").write_text("[mom]\nno equals sign\n")
    done = folder.mom("lint", stdin="Who paid?")
    assert (done.returncode, "the plugin torn is broken" in done.stderr, "✓" in done.stdout) == (
        2,
        True,
        True,
    )
