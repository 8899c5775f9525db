"""Runs Dicekeeper from a clone, on a machine that has only Python.

python run.py [ARGUMENTS]       the same as `dicekeeper [ARGUMENTS]`
python run.py test [ARGUMENTS]  the tests; the arguments, such as --quick, go to pytest
python run.py check             the linters and the type checker
python run.py translate [CODE]  brings the catalogues of messages into step with the source
"""

import hashlib
import os
import subprocess
import sys
import venv
from pathlib import Path

OLDEST_PYTHON = (3, 11)
ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PROGRAMS = ENVIRONMENT / ("Scripts" if os.name == "nt" else "bin")
EXTRAS = {"test": "dev,train", "check": "dev,train", "train": "train", "render": "train"}
CHECKS = [["ruff", "check"], ["ruff", "format", "--check"], ["mypy"], ["lint-imports"]]


def install(extras: str) -> None:
    """Does nothing when these extras of this pyproject.toml are there already."""
    recipe = hashlib.sha256((ROOT / "pyproject.toml").read_bytes()).hexdigest()[:12]
    done = ENVIRONMENT / f"installed-{recipe}-{extras}"
    if done.exists():
        return
    print(f"Setting up {ENVIRONMENT}. This happens once.", file=sys.stderr)
    if not any(PROGRAMS.glob("pip*")):
        try:
            venv.create(ENVIRONMENT, with_pip=True, clear=True)
        except subprocess.CalledProcessError:
            sys.exit("Python cannot make environments. On Debian: sudo apt install python3-venv")
    package = f".[{extras}]" if extras else "."
    pip = [
        str(PROGRAMS / "python"),
        "-m",
        "pip",
        "install",
        "--disable-pip-version-check",
        "--no-compile",
    ]
    if subprocess.call([*pip, "--quiet", "--editable", package], cwd=ROOT, stdout=sys.stderr):
        sys.exit("The installation failed, for the reason above. Running this again is safe.")
    done.touch()


def run(program: str, *arguments: str, folder: Path | None = None) -> int:
    with subprocess.Popen([PROGRAMS / program, *arguments], cwd=folder) as process:
        while True:
            try:
                return process.wait()
            except KeyboardInterrupt:
                continue  # The program got the same Ctrl+C, and is closing down in its own time.


def main(arguments: list[str]) -> int:
    if sys.version_info < OLDEST_PYTHON:
        sys.exit("Dicekeeper needs Python 3.11 or later.")
    task = arguments[0] if arguments else ""
    install(EXTRAS.get(task, ""))
    if task == "test":
        return run("pytest", "--numprocesses=auto", "--maxprocesses=4", *arguments[1:], folder=ROOT)
    if task == "check":
        return max(run(*check, folder=ROOT) for check in CHECKS)
    if task == "translate":
        return run("python", "-m", "dicekeeper.web.translations", *arguments[1:], folder=ROOT)
    return run("dicekeeper", *arguments)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
