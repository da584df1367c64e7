"""Times mom beside Vale and a plain loop: python benchmarks/speed.py [--vale PATH] [WORK...]

Each figure is the best of several runs, with the contenders taking turns, because a busy machine
only adds time.
"""

import argparse
import itertools
import json
import os
import shlex
import shutil
import subprocess
import sys
import tempfile
import time
from base64 import b64encode
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import NamedTuple

import plain_loop
from corpus import REAL, blob, table
from workloads import WRITERS, hour_long_call, questions, write_study

from mom_core import Call, Linter, Options, Pack, Rule, Run, lint_question

MOM = str(Path(sys.executable).with_name("mom"))
# As a user has them: bytecode is cached, and output is buffered.
ENVIRONMENT = {
    name: value for name, value in os.environ.items() if not name.startswith(("PYTHON", "MAS_LLM"))
}
Work = Callable[[], object]


class Row(NamedTuple):
    label: str
    ours: float
    theirs: float


def command(*arguments: object, codes: tuple[int, ...] = (0, 1)) -> Work:
    """A command whose output goes to no terminal, as in a pipe or in CI."""

    def run() -> None:
        done = subprocess.run(
            [str(argument) for argument in arguments],
            stdout=subprocess.DEVNULL,
            stderr=subprocess.PIPE,
            env=ENVIRONMENT,
        )
        if done.returncode not in codes:
            raise SystemExit(f"{arguments} failed: {done.stderr.decode()}")

    return run


def in_terminal(*arguments: str) -> Work:
    """A command as a person runs it. mom then adds colour, suggestions and advice."""
    import pexpect

    def run() -> None:
        _, code = pexpect.run(
            shlex.join(arguments), env=ENVIRONMENT, withexitstatus=True, timeout=600
        )
        if code not in (0, 1):
            raise SystemExit(f"{arguments} failed")

    return run


def seconds(work: Work) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def cpu_seconds(work: Work) -> float:
    """What the work's commands used, which other work on the machine hardly changes."""
    before = os.times()
    work()
    after = os.times()
    user = after.children_user - before.children_user
    system = after.children_system - before.children_system
    return user + system


def race(
    label: str, ours: Work, theirs: Work, runs: int, clock: Callable[[Work], float] = seconds
) -> Row:
    times = [(clock(ours), clock(theirs)) for _ in range(runs)]
    return Row(label, min(pair[0] for pair in times), min(pair[1] for pair in times))


def write(name: str, lines: list[str]) -> str:
    Path(name).parent.mkdir(exist_ok=True)
    WRITERS[name.rpartition(".")[2]](Path(name), lines)
    return name


def set_up_peers() -> None:
    rules = Linter(["spec"]).packs[0].rules
    twelve = {rule.name: rule.pattern.pattern for rule in rules if rule.pattern}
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
        lines = [f"{key}: {json.dumps(value)}\n" for key, value in rule.items()]
        Path(f"styles/Mom/{name}.yml").write_text("".join(lines))


def against_vale(label: str, vale: str, path: str, runs: int) -> Iterator[Row]:
    piped = command(MOM, "lint", path), command(vale, "--output=line", path)
    yield race(f"{label}, against Vale", *piped, runs)
    shown = in_terminal(MOM, "lint", path), in_terminal(vale, path)
    yield race("The same, both in a terminal", *shown, runs)


def cold(vale: str) -> Iterator[Row]:
    script = write("script.txt", questions(30))
    yield from against_vale("30 questions, cold start", vale, script, 9)
    with_flag = command(MOM, "lint", script, "--force-exclude")
    yield race("The same, piped, with a flag", with_flag, command(vale, "--output=line", script), 9)


def files(vale: str) -> Iterator[Row]:
    lines = questions(40_000)
    for number in range(1000):
        write(f"many/{number}.txt", lines[number * 40 : number * 40 + 40])
    yield from against_vale("1,000 files of 40", vale, "many", 3)


def real(vale: str) -> Iterator[Row]:
    """Those of the corpus's files that Vale can read too. It needs the clones of accuracy.py."""
    sources = [row for row in table(REAL / "sources.tsv") if row["suffix"] in (".md", ".txt")]
    Path("real").mkdir()
    for row in sources:
        Path("real", row["blob"] + row["suffix"]).write_bytes(blob(row["repo"], row["blob"]))
    # A few are not in English, for which the exit code is 2.
    ours = command(MOM, "lint", "real", codes=(0, 1, 2))
    theirs = command(vale, "--output=line", "real")
    yield race(f"{len(sources)} real files, against Vale", ours, theirs, 3)


def edits(vale: str) -> Iterator[Row]:
    """What the two servers do for one keystroke, without the way there and back."""
    from pygls.workspace import PositionCodec

    from mom_cli.lsp.analysis import Analysis, fresh_run
    from mom_cli.web import guides

    guide = write("guide.md", questions(199))
    text = Path(guide).read_text(encoding="utf-8")
    typed = (f"Would you use it {number} times?" for number in itertools.count())
    run = fresh_run()
    file = {"name": guide, "data": b64encode(text.encode()).decode()}
    rows = guides.open_guide(file)["rows"]

    def in_editor() -> object:
        return Analysis(run, guide, f"{text}- {next(typed)}", PositionCodec(), every_file=True)

    def on_page() -> object:
        return guides.check_guide(
            [*rows[:-1], rows[-1] | {"text": next(typed)}], file, ["extended"]
        )

    theirs = command(vale, "--output=line", guide)
    yield race("An edit in mom lsp, against Vale", in_editor, theirs, 9)
    yield race("An edit in mom web, against Vale", on_page, theirs, 9)


def one_by_one(lint: Callable[[str], object]) -> Work:
    """10,000 questions, after a first run that loads whatever is loaded late."""
    lines = questions(10_000)

    def work() -> None:
        for line in lines:
            lint(line)

    work()
    return work


def library(_: str) -> Iterator[Row]:
    loop = partial(plain_loop.lint, plain_loop.compiled("twelve.json"))
    label = "lint_question × 10,000, against the loop"
    yield race(label, one_by_one(lint_question), one_by_one(loop), 5)


def big(_: str) -> Iterator[Row]:
    script = write("big.txt", questions(100_000))
    loop = command(sys.executable, plain_loop.__file__, "twelve.json", script)
    yield race("100,000 questions, against the loop", command(MOM, "lint", script), loop, 2)
    label = "100,000 questions, MB against the file"
    yield Row(label, peak_mb("lint", script), os.path.getsize(script) / 1e6)


def peak_mb(*arguments: str) -> float:
    # It needs a fresh parent, because a child's peak starts from its parent's size.
    probe = (
        "import os, sys; from subprocess import DEVNULL, Popen; "
        "print(os.wait4(Popen(sys.argv[1:], stdout=DEVNULL, stderr=DEVNULL).pid, 0)[2].ru_maxrss)"
    )
    probing = [sys.executable, "-c", probe, MOM, *arguments]
    return int(subprocess.check_output(probing, env=ENVIRONMENT)) * 1024 / 1e6


def scaling(_: str) -> Iterator[Row]:
    guide = write("guide.txt", questions(40))
    for suffix in WRITERS:
        large = write(f"large.{suffix}", questions(20_000))
        small = write(f"small.{suffix}", questions(2_000))
        jobs = [["lint"]]
        if suffix == "vtt":
            jobs += [["review"], ["review", "--guide", guide]]
        for job in jobs:
            yield race(
                f"{' '.join(job[:2])} .{suffix}, 20,000 against 2,000",
                command(MOM, *job, large, "--format", "json"),
                command(MOM, *job, small, "--format", "json"),
                2,
            )


def study(_: str) -> Iterator[Row]:
    """By CPU time. A ratio above 12 means that something grows faster than the study does."""
    write_study(Path("large-study"), 200)
    write_study(Path("small-study"), 20)
    review = partial(command, MOM, "review", "--listener", "phrases", codes=(0,))
    label = "200 calls with 5,000 marks and a guide, against a tenth of that"
    yield race(label, review("large-study"), review("small-study"), 2, cpu_seconds)


def listener(_: str) -> Iterator[Row]:
    """It needs `mom listen setup`. Each review has a new cache, so it does run the model."""
    from mom_listen.base import change_folder
    from mom_listen.runtime import Model

    Path("hour.txt").write_text(hour_long_call(1), encoding="utf-8")
    [review] = Run(Options(listener="phrases")).review("hour.txt")
    call = Call(review.sentences)
    model = Model(change_folder())

    def by_mom() -> None:
        os.environ["XDG_CACHE_HOME"] = tempfile.mkdtemp(dir=os.getcwd())
        [heard] = Run(Options(listener="model")).review("hour.txt")
        assert heard.listener == "model", "run `mom listen setup` first"

    yield race("An hour's call, against the bare model", by_mom, partial(model.scores, call), 4)
    ENVIRONMENT["XDG_CACHE_HOME"] = tempfile.mkdtemp(dir=os.getcwd())
    yield Row("The same in a new process, MB against 700", peak_mb("review", "hour.txt"), 700)


def marking(_: str) -> Iterator[Row]:
    """What the page's server does for one mark, with the model if that is set up."""
    from mom_cli.web.study.actions import Actions
    from mom_cli.web.study.session import Session

    os.environ["XDG_CACHE_HOME"] = tempfile.mkdtemp(dir=os.getcwd())
    Path("twenty").mkdir()
    for number in range(20):
        Path(f"twenty/{number}.txt").write_text(hour_long_call(number), encoding="utf-8")
    session = Session(Path("twenty"))
    first_review = seconds(session.summarise)
    answers = iter(session.summary.today.quotes)
    one_mark = min(
        seconds(partial(Actions(session).mark, next(answers).id, kind="fact")) for _ in range(3)
    )
    yield Row(
        "A mark among twenty hours of calls, against the first review", one_mark, first_review
    )


def rules(_: str) -> Iterator[Row]:
    spoken = {word for line in questions(5000) for word in line.lower().split()}
    words = sorted(word for word in spoken if word.isalpha() and len(word) > 4)
    narrow = []
    for number in range(500):
        pattern = rf"\b{words[number * 2]} {words[-number - 1]}s?\b"
        narrow.append(Rule(f"narrow-{number}", category="x", pattern=pattern, explanation="No."))
    more = one_by_one(Linter(enable=[Pack("narrow", narrow)]).lint_question)
    usual = one_by_one(Linter().lint_question)
    yield race("500 more rules, against the default packs", more, usual, 9)


AGAINST_VALE = (cold, files, real, edits)
WORKS = {
    work.__name__: work
    for work in (*AGAINST_VALE, library, big, scaling, study, listener, marking, rules)
}


def find_vale(program: str) -> str:
    found = shutil.which(program) or sys.exit("Vale was not found; give it with --vale PATH")
    return os.path.abspath(found)


def check_that_vale_works(vale: str) -> None:
    proof = write("proof.txt", ["Would you buy it?"])
    found = subprocess.run([vale, "--output=line", proof], capture_output=True)
    if b"commitment-fishing" not in found.stdout:
        raise SystemExit(f"Vale is not running the twelve rules: {found.stdout + found.stderr!r}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("work", nargs="*", help=f"any of {', '.join(WORKS)}; the default is all")
    parser.add_argument("--vale", default="vale", help="the program, from conda-forge's vale")
    arguments = parser.parse_args()
    for name in arguments.work:
        if name not in WORKS:
            parser.error(f"there is no work called '{name}'; choose from {', '.join(WORKS)}")
    works = [WORKS[name] for name in arguments.work or WORKS]
    vale = find_vale(arguments.vale) if any(work in AGAINST_VALE for work in works) else ""
    os.environ["CLONES"] = os.path.abspath(os.environ.get("CLONES", "clones"))
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        set_up_peers()
        if vale:
            check_that_vale_works(vale)
        print(f"{'Work':64}      mom    other   ratio")
        for work in works:
            for label, ours, theirs in work(vale):
                print(f"{label:64} {ours:8.3f} {theirs:8.3f} {ours / theirs:7.2f}", flush=True)


if __name__ == "__main__":
    main()
