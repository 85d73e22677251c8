"""Running other programs."""

import os
import shlex
import subprocess
from collections.abc import Mapping
from pathlib import Path


class Failure(Exception):
    """A step failed, and the message says how."""


def run(*command: str | Path, cwd: Path | None = None, env: Mapping[str, str] | None = None) -> str:
    """Run a program that must succeed, and return what it printed. `env` is added to our environment."""
    words = [str(word) for word in command]
    try:
        done = subprocess.run(
            words,
            cwd=cwd,
            env={**os.environ, **(env or {})},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,  # under Wine, Python cannot start with a file as its output
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            errors="replace",
        )
    except FileNotFoundError:
        raise Failure(f"{words[0]} is missing; `make platforms` installs it") from None
    if done.returncode:
        raise Failure(f"{shlex.join(words)}\n{done.stdout}\nThe exit status was {done.returncode}.")
    return done.stdout
