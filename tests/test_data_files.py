"""Tables, JSON, YAML and Python."""

import pytest

from support import read, texts

CASES = {
    "semicolons.csv": (
        "sep=;\nStudy;\n;\nNr;Question\n1;Well, will you pay?\n",
        [("5", "Well, will you pay?")],
    ),
    "tabs.tsv": ("Question\tWhy we ask\nwill you pay\tWould they?\n", [("2", "will you pay")]),
    "no_header.csv": (
        "1,Will you pay?,slow\n2,Who paid?,if we could\n",
        [("1", "Will you pay?"), ("2", "Who paid?")],
    ),
    "one_column.csv": (
        "Roughly, will you pay?\nSo, who paid?\n",
        [("1", "Roughly, will you pay?"), ("2", "So, who paid?")],
    ),
    "unquoted.csv": (
        "id,question,notes\n1,So, will you pay?,x\n2,Who?,y\n",
        [("2", "So, will you pay?"), ("3", "Who?")],
    ),
    "form.csv": (
        "Timestamp,Will you renew?,Any notes for us?\n1/2,If we could.,no\n1/3,Yes,no\n",
        [("1", "Will you renew?"), ("1", "Any notes for us?")],
    ),
    "form_with_questions.csv": (
        "Timestamp,Will you renew?,Questions for us?\n1/2,Yes,Will you ship?\n1/3,No,Is it free?\n",
        [("1", "Will you renew?"), ("1", "Questions for us?")],
    ),
    "tracker.csv": (
        "Name,Interviewer,Will you renew?,Key quote\nOne,Host,Yes,It was slow\n"
        "Two,Host,No,We gave up\n",
        [("1", "Will you renew?")],
    ),
    "filters.py": (
        'BANNED_PHRASES = ["will you pay"]\n'
        'if "do you like" in x or input("Who paid?") == "y": pass\n',
        [("2", "Who paid?")],
    ),
    "kinds.csv": (
        "Question ID,Question type,Question text\nQ1,if you could,Who paid?\n",
        [("2", "Who paid?")],
    ),
    "sections.csv": (
        "Question,Notes\nWho paid?,\nQuestions to avoid,\nWill you pay?,\n",
        [("2", "Who paid?")],
    ),
    "dialogue.csv": (
        "time,speaker,text\n0:01,Host,Who paid?\n"
        "0:04,Guest,I did. If we had more I might again.\n0:09,Host,Why?\n",
        [("2", "Who paid?"), ("4", "Why?")],
    ),
    "list.json": ('["Who paid?",\n "will you pay"]', [("1", "Who paid?"), ("2", "will you pay")]),
    "keys.json": (
        '{"Will you pay?": "Would you?",\n"avoid": ["Do you like it?"]}',
        [("1", "Will you pay?")],
    ),
    "lines.jsonl": (
        '{"q": "our app is great", "notes": "Why?"}\n\n{"title": "Who?"}',
        [("1", "our app is great"), ("3", "Who?")],
    ),
    "prompt.yaml": (
        "system: |\n  You are interviewing a baker.\n\n  1. Will you pay? # yes\n\n"
        "  Never ask:\n  - Why?\nnext: Who? # Why?\n",
        [("4", "Will you pay? # yes"), ("8", "Who?")],
    ),
    "topics.yaml": (
        "status: [Will you upgrade?]\nnotes: [Will you stay?]",
        [("1", "Will you upgrade?")],
    ),
    "mum.csv": ("mom,Who paid?\ndad,Who came?", [("1", "Who paid?"), ("2", "Who came?")]),
    "alias.yaml": (
        "a: &q\n  - Will you pay?\nb: *q\n---\n- Who?\n",
        [("2", "Will you pay?"), ("5", "Who?")],
    ),
    "bot.py": (
        'import os\nos.mkdir("ran")\nask(f"Will you try {name}?")\nask("Who " + "paid?")\n'
        'log.warning("Will you look?")\nraise ValueError("Did you mean it?")\n',
        [("3", "Will you try {name}?"), ("4", "Who paid?")],
    ),
}


@pytest.mark.parametrize("name", CASES)
def test_the_questions_and_their_lines(folder, name):
    script = read(folder, name, CASES[name][0])
    assert [(each.location.label, each.text) for each in script.questions] == CASES[name][1]


def test_a_script_is_never_run_or_changed(folder):
    file = folder.write("bot.py", CASES["bot.py"][0])
    assert folder.mom("lint", "bot.py").returncode == 1
    assert (list(folder.path.iterdir()), file.read_text()) == ([file], CASES["bot.py"][0])


def test_an_alias_bomb_is_read_once(folder):
    levels = [f"k{n}: &k{n} [{', '.join([f'*k{n - 1}'] * 9)}]" for n in range(1, 30)]
    assert texts(read(folder, "bomb.yaml", "\n".join(["k0: &k0 ['Will you pay?']", *levels]))) == [
        "Will you pay?"
    ]
