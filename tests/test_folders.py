import json

import pytest

from support import BAD, GOOD, ROOT


def linted(folder, *arguments, **options):
    return [
        file["path"]
        for file in json.loads(
            folder.mom("lint", "--format", "json", *arguments, **options).stdout
        )["files"]
    ]


def test_a_walk_is_sorted_and_passes_over_what_is_not_a_script(folder):
    names = "b.md a/z.txt a/old.txt a/kept.md .hid/a.txt ~$a.docx x.png q.yaml out/a.txt a/out.doc"
    for name in names.split():
        folder.write(name, BAD)
    folder.write(".git/HEAD", "")
    folder.write(".gitignore", "out/\nold.txt\nkept.md\n")
    folder.write("a/.gitignore", "!kept.md\n")
    (folder.path / "a/loop").symlink_to(folder.path / "a")
    assert linted(folder, ".", "b.md") == ["a/kept.md", "a/z.txt", "b.md"]
    assert linted(folder, ".", cwd="a") == ["kept.md", "z.txt"]
    assert linted(folder, ".", "--exclude", "a/", "--include", "*.yaml") == ["b.md", "q.yaml"]
    assert linted(folder, "out") == ["out/a.txt"]
    assert "a/out.doc: passed over" in folder.mom("lint", ".").stderr


@pytest.mark.parametrize(
    ("excludes", "left"),
    [
        (["old"], ["new/a.txt"]),
        (["./old/"], ["new/a.txt"]),
        (["old/**"], ["new/a.txt"]),
        (["/a.txt"], ["new/a.txt", "old/deep/a.txt", "old/b.md"]),
        (["*.txt", "!new/*"], ["new/a.txt", "old/b.md"]),
        (["!*.md", "old/"], ["new/a.txt", "old/b.md"]),
    ],
)
def test_an_exclude_covers_named_files_at_any_depth(folder, excludes, left):
    files = ["new/a.txt", "old/deep/a.txt", "old/b.md"]
    for name in files:
        folder.write(name, BAD)
    folder.write("mom.toml", f"exclude = {excludes}")
    assert linted(folder, "--force-exclude", *files) == left


def test_a_glob_without_a_slash_matches_outside_the_working_folder(folder):
    for name in ("a.txt", "b.md", "work/c.txt"):
        folder.write(name, BAD)
    flags = ["--force-exclude", "--exclude", "*.md"]
    assert linted(folder, "../a.txt", "../b.md", *flags, cwd="work") == ["../a.txt"]


@pytest.mark.parametrize("glob", ["!", "old\\", "[z-a].txt"])
def test_a_mistyped_glob_is_refused_with_its_line(folder, glob):
    folder.write("a.txt", GOOD)
    folder.write("mom.toml", f"include = []\nexclude = ['{glob}']")
    done = folder.mom("lint", ".")
    assert done.returncode == 2
    assert "mom.toml:2: not a valid glob" in done.stderr


def test_skipping_is_never_invisible(folder):
    folder.write("g.md", f"## Never ask\n- {BAD}\n## Ask\n- {GOOD}\n")
    assert "3 passages skipped" in folder.mom("lint", "g.md").stderr
    assert folder.mom("questions", "g.md").stdout == f"g.md:4: {GOOD}\n"
    assert (
        f"g.md:2: (an example of what not to ask) {BAD}"
        in folder.mom("questions", "g.md", "--skipped").stdout
    )
    assert folder.mom("lint", "g.md", "--as", "lines").returncode == 1


def test_standard_input_can_be_a_document(folder):
    assert (
        "<stdin>:¶4: "
        in folder.mom(
            "lint", stdin=(ROOT / "tests/samples/04_tracked_changes.docx").read_bytes()
        ).stdout
    )


def test_a_plugin_adds_a_reader(folder):
    folder.plugin(
        "acme",
        """
        def read(source):
            cards = enumerate(source.text().split(";"), 1)
            return [Block(text, Location(f"card {n}"), "item") for n, text in cards]
        @hookimpl
        def mom_readers():
            return [Reader("cards", [".cards"], read), Reader("bad", [".bad"], lambda source: [3])]
        """,
    )
    folder.write("a.cards", f"[Note: be kind];{BAD}")
    folder.write("b.bad", BAD)
    done = folder.mom("lint", ".")
    assert (done.returncode, done.stdout.split(" — ")[0]) == (
        2,
        "a.cards:card 2: hypothetical-future-tense",
    )
    assert "MOM_DISABLE_PLUGINS=acme" in done.stderr
