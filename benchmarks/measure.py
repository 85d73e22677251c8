"""Measuring ours beside a peer: interleaved, by medians."""

import os
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
Measurement = Callable[[], float]


def medians(rounds: int, *measurements: Measurement) -> list[float]:
    samples = [[measure() for measure in measurements] for _ in range(rounds)]
    return [statistics.median(column) for column in zip(*samples, strict=True)]


def run(command: Sequence[object], environment: Mapping[str, object] | None = None, cwd: Path | None = None) -> str:
    variables = {**os.environ, **{key: str(value) for key, value in (environment or {}).items()}}
    done = subprocess.run([str(word) for word in command], env=variables, cwd=cwd, capture_output=True, text=True)
    if done.returncode:
        sys.exit(f"{command} failed:\n{done.stderr}")
    return done.stdout


def seconds(action: Callable[[], object]) -> float:
    start = time.perf_counter()
    action()
    return time.perf_counter() - start


def compare(work: str, ours: float, peer: str, theirs: float, unit: str, target: float) -> None:
    ratio = ours / theirs
    verdict = "met" if ratio <= target else "MISSED"
    print(f"{work}: {ours:.4g} {unit}; {peer}: {theirs:.4g} {unit}; {ratio:.2f}x, target {target}x {verdict}")


def bound(work: str, ours: float, unit: str, target: float) -> None:
    print(f"{work}: {ours:.3g} {unit}, target {target} {unit} {'met' if ours < target else 'MISSED'}")


def skip(work: str, lacking: str) -> None:
    print(f"{work}: skipped, for lack of {lacking}")
