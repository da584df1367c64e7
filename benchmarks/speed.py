"""Times mom beside Vale and a plain loop: python benchmarks/speed.py [--vale PATH] [WORK...]

Each figure is the best of several runs, with the contenders taking turns, because a busy machine only adds time.
"""

import argparse
import itertools
import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from base64 import b64encode
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import plain_loop
from corpus import REAL, blob, table
from workloads import WRITERS, questions

from mom_core import Linter, Pack, Rule, lint_question

MOM = str(Path(sys.executable).with_name("mom"))
# As a user has them: bytecode is cached, and output is buffered.
ENVIRONMENT = {
    name: value for name, value in os.environ.items() if not name.startswith(("PYTHON", "MAS_LLM"))
}
Row = tuple[str, float, float]


def command(*arguments: object, codes: tuple[int, ...] = (0, 1)) -> None:
    done = subprocess.run(
        [*map(str, arguments)], stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, env=ENVIRONMENT
    )
    if done.returncode not in codes:
        raise SystemExit(f"{arguments} failed: {done.stderr.decode()}")


def race(
    first: Callable[[], object], second: Callable[[], object], runs: int
) -> tuple[float, float]:
    times: tuple[list[float], list[float]] = [], []
    for _ in range(runs):
        for work, record in zip((first, second), times, strict=True):
            start = time.perf_counter()
            work()
            record.append(time.perf_counter() - start)
    return min(times[0]), min(times[1])


def write(name: str, lines: list[str]) -> str:
    Path(name).parent.mkdir(exist_ok=True)
    WRITERS[name.rpartition(".")[2]](Path(name), lines)
    return name


def set_up_peers() -> None:
    twelve = {
        rule.name: rule.pattern.pattern for rule in Linter(["spec"]).packs[0].rules if rule.pattern
    }
    Path("twelve.json").write_text(json.dumps(twelve))
    Path(".vale.ini").write_text("StylesPath = styles\n[*]\nBasedOnStyles = Mom\n")
    Path("styles/Mom").mkdir(parents=True)
    for name, source in twelve.items():
        # Vale's engine has no possessive quantifiers.
        raw = source.replace("++", "+").replace("*+", "*")
        rule = {
            "extends": "existence",
            "message": name,
            "level": "error",
            "ignorecase": True,
            "raw": [raw],
        }
        Path(f"styles/Mom/{name}.yml").write_text(
            "".join(f"{key}: {json.dumps(value)}\n" for key, value in rule.items())
        )


def cold(vale: str) -> Iterator[Row]:
    script = write("script.txt", questions(30))
    ours, theirs = (
        partial(command, MOM, "lint", script),
        partial(command, vale, "--output=line", script),
    )

    yield "30 questions, cold start, against Vale", *race(ours, theirs, 9)
    yield "The same with a flag, against Vale", *race(partial(ours, "--force-exclude"), theirs, 9)


def files(vale: str) -> Iterator[Row]:
    lines = questions(40_000)
    for number in range(1000):
        write(f"many/{number}.txt", lines[number * 40 : number * 40 + 40])
    yield (
        "1,000 files of 40, against Vale",
        *race(
            partial(command, MOM, "lint", "many"),
            partial(command, vale, "--output=line", "many"),
            3,
        ),
    )


def real(vale: str) -> Iterator[Row]:
    """Of the corpus's files, those that Vale can read too. It needs the clones that accuracy.py does."""
    sources = [row for row in table(REAL / "sources.tsv") if row["suffix"] in (".md", ".txt")]
    Path("real").mkdir()
    for row in sources:
        Path("real", row["blob"] + row["suffix"]).write_bytes(blob(row["repo"], row["blob"]))
    ours = partial(
        command, MOM, "lint", "real", codes=(0, 1, 2)
    )  # A few are not in English, which is a problem.
    yield (
        f"{len(sources)} real files, against Vale",
        *race(ours, partial(command, vale, "--output=line", "real"), 3),
    )


def edits(vale: str) -> Iterator[Row]:
    """What the two servers do for one keystroke, without the way there and back."""
    from pygls.workspace import PositionCodec

    from mom_cli.lsp.analysis import Analysis, fresh_run
    from mom_cli.web import functions

    guide, typed = (
        write("guide.md", questions(199)),
        (f"Would you use it {n} times?" for n in itertools.count()),
    )
    run, text = fresh_run(), Path(guide).read_text(encoding="utf-8")
    items = functions.read({"name": guide, "data": b64encode(text.encode()).decode()})["items"]
    servers = {
        "lsp": lambda: Analysis(
            run, guide, f"{text}- {next(typed)}", PositionCodec(), every_file=True
        ),
        "web": lambda: functions.check([*items, items[-1] | {"text": next(typed)}], ["extended"]),
    }
    for name, edit in servers.items():
        yield (
            f"An edit in mom {name}, against Vale",
            *race(edit, partial(command, vale, "--output=line", guide), 9),
        )


def each(lint: Callable[[str], object]) -> Callable[[], None]:
    lines = questions(10_000)

    def work() -> None:
        for line in lines:
            lint(line)

    work()
    return work


def library(_: str) -> Iterator[Row]:
    loop = partial(plain_loop.lint, plain_loop.compiled("twelve.json"))
    yield "lint_question × 10,000, against the loop", *race(each(lint_question), each(loop), 5)


def big(_: str) -> Iterator[Row]:
    script = write("big.txt", questions(100_000))
    loop = partial(command, sys.executable, plain_loop.__file__, "twelve.json", script)
    yield (
        "100,000 questions, against the loop",
        *race(partial(command, MOM, "lint", script), loop, 2),
    )
    # A fresh parent, because a child's peak starts from its parent's size.
    probe = (
        "import os, sys; from subprocess import DEVNULL, Popen; "
        "print(os.wait4(Popen(sys.argv[1:], stdout=DEVNULL, stderr=DEVNULL).pid, 0)[2].ru_maxrss)"
    )
    peak = int(
        subprocess.check_output([sys.executable, "-c", probe, MOM, "lint", script], env=ENVIRONMENT)
    )
    yield "100,000 questions, MB against the file", peak * 1024 / 1e6, os.path.getsize(script) / 1e6


def scaling(_: str) -> Iterator[Row]:
    for suffix in WRITERS:
        large, small = (write(f"{count}.{suffix}", questions(count)) for count in (20_000, 2_000))
        reviews = [["review"], ["review", "--guide", write("guide.txt", questions(40))]] * (
            suffix == "vtt"
        )
        for verb in [["lint"], *reviews]:
            runs = (
                partial(command, MOM, *verb, name, "--format", "json") for name in (large, small)
            )
            yield f"{' '.join(verb[:2])} .{suffix}, 20,000 against 2,000", *race(*runs, runs=2)


def rules(_: str) -> Iterator[Row]:
    words = sorted(
        {
            word
            for line in questions(5000)
            for word in line.lower().split()
            if word.isalpha() and len(word) > 4
        }
    )
    narrow = [
        Rule(
            f"narrow-{n}",
            category="narrow",
            pattern=rf"\b{words[n * 2]} {words[-n - 1]}s?\b",
            explanation="No.",
        )
        for n in range(500)
    ]
    more, usual = Linter(enable=[Pack("narrow", narrow)]), Linter()
    yield (
        "500 more rules, against the default packs",
        *race(each(more.lint_question), each(usual.lint_question), 9),
    )


def main() -> None:
    works = {
        work.__name__: work for work in (cold, files, real, edits, library, big, scaling, rules)
    }
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("work", nargs="*", help=f"any of {', '.join(works)}; the default is all")
    parser.add_argument(
        "--vale", default="vale", help="the program, from conda-forge's package vale"
    )
    arguments = parser.parse_args()
    vale = os.path.abspath(
        shutil.which(arguments.vale) or sys.exit("Vale was not found; give it with --vale PATH")
    )
    os.environ["CLONES"] = os.path.abspath(os.environ.get("CLONES", "clones"))
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        set_up_peers()
        found = subprocess.run(
            [vale, "--output=line", write("proof.txt", ["Would you buy it?"])], capture_output=True
        )
        if b"commitment-fishing" not in found.stdout:
            raise SystemExit(
                f"Vale is not running the twelve rules: {found.stdout + found.stderr!r}"
            )
        print(f"{'Work':44}      mom    other   ratio")
        for name in arguments.work or works:
            for label, ours, theirs in works[name](vale):
                print(f"{label:44} {ours:8.3f} {theirs:8.3f} {ours / theirs:7.2f}", flush=True)


if __name__ == "__main__":
    main()
