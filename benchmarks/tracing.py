"""What the tracer adds to a call, and how long a long trace takes to become a fake."""

import json
import random
import sys
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from measure import bound, medians, run, seconds

ROUNDS = 9
TARGET_NS = 20
TRACE_LENGTH = 100_000
# By library: a function's symbol, its parameters, and the arguments of a call.
CALLS = {
    "nvml": ("nvmlDeviceGetMemoryInfo", "void *device, void *memory", "(void *)4096, room"),
    "cuda": (
        "cuLaunchKernel",
        "void *f, int gx, int gy, int gz, int bx, int by, int bz, int shared, void *stream, void *args, void *extra",
        "(void *)4096, 64, 1, 1, 256, 1, 1, 0, 0, room, 0",
    ),
}
LOOP = """
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
int %(symbol)s(%(parameters)s);
int main(int argc, char **argv) {
    long calls = atol(argv[1]), room[8] = {0};
    struct timespec start, end;
    if (%(symbol)s(%(arguments)s)) return 1;
    clock_gettime(CLOCK_MONOTONIC, &start);
    for (long i = 0; i < calls; i++) %(symbol)s(%(arguments)s);
    clock_gettime(CLOCK_MONOTONIC, &end);
    printf("%%f", ((end.tv_sec - start.tv_sec) * 1e9 + end.tv_nsec - start.tv_nsec) / calls);
}
"""


def generate(scratch: Path, library: str, *flags: str) -> None:
    run([sys.executable, "-m", "gpu_bindgen", "generate", "--lib", library, *flags], cwd=scratch)


def shared(source: Path, library: Path, *flags: str) -> Path:
    run(["cc", "-shared", "-fPIC", *flags, source, "-o", library])
    return library


def overhead(scratch: Path, library: str, level: str) -> None:
    """Over a library whose function returns at once."""
    symbol, parameters, arguments = CALLS[library]
    (scratch / "real.c").write_text(f"int {symbol}({parameters}) {{ return 0; }}")
    (scratch / "loop.c").write_text(LOOP % {"symbol": symbol, "parameters": parameters, "arguments": arguments})
    generate(scratch, library, "--versions=13.0", "--backend=trace")
    real = shared(scratch / "real.c", scratch / "real.so", "-O2")
    tracer = shared(scratch / f"generated/trace/{library}_trace.c", scratch / "tracer.so", level)
    run(["cc", "-O2", scratch / "loop.c", real, "-o", scratch / "direct"])
    run(["cc", "-O2", scratch / "loop.c", tracer, "-o", scratch / "traced"])

    def time(program: str, calls: int, log: Path | str = "") -> float:
        variables = {f"BINDGEN_TRACE_{library.upper()}_LIBRARY": real, "BINDGEN_TRACE_FILE": log}
        return float(run([scratch / program, calls], variables))

    direct, passing, logging = medians(
        ROUNDS,
        partial(time, "direct", 20_000_000),
        partial(time, "traced", 20_000_000),
        partial(time, "traced", 20_000, scratch / "log.jsonl"),
    )
    bound(f"{symbol}, {level}: the tracer adds", passing - direct, "ns", TARGET_NS)
    print(f"{symbol}, {level}: with a log it adds {logging - direct:,.0f} ns")


def polled(vary: Callable[[], int]) -> Iterator[dict[str, object]]:
    """A monitor that reads four values of each of eight GPUs."""
    for index in range(TRACE_LENGTH // 4):
        when, used = {"device": 4096 + index % 8}, vary()
        for function, gives in (
            ("nvmlDeviceGetName", {"name": "Example 9000"}),
            ("nvmlDeviceGetPowerUsage", {"power": vary()}),
            ("nvmlDeviceGetUtilizationRates", {"utilization": {"gpu": vary(), "memory": vary()}}),
            ("nvmlDeviceGetMemoryInfo", {"memory": {"total": 1 << 36, "used": used, "free": (1 << 36) - used}}),
        ):
            yield {"function": function, "when": when, "gives": gives, "status": "NVML_SUCCESS", "duration_ns": index}


def replay(scratch: Path, work: str, vary: Callable[[], int]) -> None:
    (scratch / "t.jsonl").write_text("".join(json.dumps(line) + "\n" for line in polled(vary)))
    generating = seconds(lambda: generate(scratch, "nvml", "--backend=fake", "--option=fake.answers=t.jsonl"))
    compiling = seconds(lambda: shared(scratch / "generated/fake/nvml_fake.c", scratch / "fake.so"))
    print(f"{TRACE_LENGTH:,} calls, {work}: {generating:.1f} s to generate, {compiling:.1f} s to compile")


def main(scratch: Path) -> None:
    for library in CALLS:
        for level in ("-O2", "-O0"):
            overhead(scratch, library, level)
    replay(scratch, "steady values", lambda: 7)
    replay(scratch, "every number new", partial(random.Random(0).randrange, 1 << 30))
