"""The judge against Ollama and a tiny model.

This proves the plumbing, not the model's judgement.
"""

import json
import os
import shutil
import socket
import subprocess
import time
from pathlib import Path

import httpx
import platformdirs
import pytest

from support import BAD, GOOD

pytestmark = pytest.mark.model

STORE = platformdirs.user_cache_path("mom-tests")
WEIGHTS = "https://huggingface.co/HuggingFaceTB/SmolLM2-135M-Instruct/resolve/main/"
FILES = [
    "config.json",
    "tokenizer.json",
    "tokenizer_config.json",
    "special_tokens_map.json",
    "model.safetensors",
]
MODELFILE = '''FROM .
TEMPLATE """{{ range .Messages }}<|im_start|>{{ .Role }}
{{ .Content }}<|im_end|>
{{ end }}<|im_start|>assistant
"""
PARAMETER stop <|im_end|>
'''


def ollama():
    own = STORE / "ollama/bin/ollama"
    if not (own.exists() or shutil.which("ollama")) and shutil.which("micromamba"):
        subprocess.run(
            [
                "micromamba",
                "create",
                "-qy",
                "-p",
                own.parents[1],
                "-c",
                "conda-forge",
                "ollama=*=cpu*",
            ]
        )
    return (
        shutil.which(own)
        or shutil.which("ollama")
        or pytest.skip("Ollama is missing and could not be installed")
    )


def weights():
    folder = STORE / "smollm2"
    folder.mkdir(parents=True, exist_ok=True)
    for name in FILES:
        if not (folder / name).exists():
            try:
                reply = httpx.get(
                    WEIGHTS + name, follow_redirects=True, timeout=300
                ).raise_for_status()
            except httpx.HTTPError as error:
                pytest.skip(f"the download of the model was refused: {error}")
            (folder / "part").write_bytes(reply.content)
            (folder / "part").rename(folder / name)
    (folder / "Modelfile").write_text(MODELFILE)
    return folder


@pytest.fixture
def address(tmp_path):
    program, model = ollama(), weights()
    with socket.socket() as free:
        free.bind(("127.0.0.1", 0))
        host = f"127.0.0.1:{free.getsockname()[1]}"
    env = {**os.environ, "OLLAMA_HOST": host, "OLLAMA_NO_CLOUD": "1", "HOME": str(tmp_path)}
    with (
        Path(tmp_path, "log").open("w") as log,
        subprocess.Popen([program, "serve"], env=env, stdout=log, stderr=log) as server,
    ):
        try:
            for _ in range(120):
                if subprocess.run([program, "list"], env=env, capture_output=True).returncode == 0:
                    break
                time.sleep(0.5)
            subprocess.run(
                [program, "create", "tiny"], cwd=model, env=env, check=True, capture_output=True
            )
            yield f"http://{host}/v1"
        finally:
            server.terminate()


def test_a_real_server_is_understood(folder, address):
    folder.env |= {
        "MAS_LLM_LINTER": "1",
        "MAS_LLM_BASE_URL": address,
        "MAS_LLM_MODEL": "tiny",
        "MAS_LLM_TIMEOUT": "120",
    }
    script = f"{BAD}\n{GOOD}\nWho else came?\nDo you like it?"
    report = json.loads(folder.mom("lint", "--format", "json", "--rewrite", stdin=script).stdout)
    assert (
        report["files"][0]["questions"][0]["violations"][0]["rule"] == "hypothetical-future-tense"
    )
    answers = [
        json.loads(file.read_text()) for file in (folder.path.parent / "cache").rglob("*.json")
    ]
    assert any("category" in answer for answer in answers), report["notices"]
    assert any("rewrite" in answer for answer in answers), report["notices"]
    assert "status 404" in folder.mom("lint", stdin=GOOD, env={"MAS_LLM_MODEL": "absent"}).stderr
