"""hipBLAS's extents, judged by reference BLAS and LAPACK on arrays that end at a guard page."""

import json
import re

import pytest
import support
from blas import calls, stand_in
from blas.extents import faults

pytestmark = pytest.mark.large
NO_REFERENCE = "geam|dgmm|syrkx|herkx|[CZ]syr2(?!k)|amin|blas(H|Bf)"
"""docs/libraries.md lists them too."""
RELEASES = {  # the dialect, a pattern for the symbols to judge, and the numbers of all routines and of those judged
    "7.2": (calls.HIPBLAS, "", (1179, 1035)),
    "6.4": (calls.HIPBLAS, "_v2", (1179, 51)),  # its other calls are those of 7.2
    "5.7": (calls.HIPBLAS_OF_5_7, "", (636, 564)),
}
WRONG = {
    "hipblasSgemv": {"x": {"length": "((m if trans else n) - 1) * abs(incx) + 1"}},  # as if HIPBLAS_OP_N were zero
    "hipblasSdotBatched": {"result": {"length": "1"}},
    "hipblasStrsmStridedBatched": {"BP": {"batch_stride": "strideA"}},
    "hipblasSgels": {"B": {"length": "(nrhs - 1) * ldb + m"}},  # as if no system were underdetermined
}


def generated(folder, release, **settings):
    """Return the ctypes module of one release, whose docstrings then have that release's prototypes."""
    settings |= {"libraries": ["hipblas"], "versions": release, "backends": ["ctypes"]}
    (folder / "bindgen.yaml").write_text(json.dumps(settings))
    support.bindgen("generate", cwd=folder)
    return support.import_copy(folder / "generated" / "ctypes", "hipblas")


@pytest.mark.parametrize("release", RELEASES)
def test_each_extent_suffices_and_one_item_less_does_not(release, tmp_path):
    dialect, chosen, counts = RELEASES[release]
    hipblas = generated(tmp_path, release)
    routines = calls.routines(hipblas, dialect)
    reference = stand_in.StandIn(routines, tmp_path)
    assert reference.judged == [routine for routine in routines if not re.search(NO_REFERENCE, routine.symbol)]

    hipblas.library.use(reference.path, release)
    judged = [routine for routine in reference.judged if re.search(chosen, routine.symbol)]
    listed = [fault for each in judged for precision in each.precisions for fault in faults(hipblas, each, precision)]
    assert not listed, "\n".join(listed)
    assert (len(routines), len(judged)) == counts


def test_each_wrong_extent_is_caught(tmp_path):
    overrides = {"schema": 1, "functions": {symbol: {"params": facts} for symbol, facts in WRONG.items()}}
    (tmp_path / "wrong.yaml").write_text(json.dumps(overrides))
    symbols = [*WRONG, "hipblasSdot", "hipblasStrsm", "hipblasCreate", "hipblasSetPointerMode"]
    hipblas = generated(tmp_path, "7.2", overrides=["wrong.yaml"], symbols=symbols)
    routines = calls.routines(hipblas, calls.HIPBLAS)
    hipblas.library.use(stand_in.StandIn(routines, tmp_path).path, "7.2")
    overrunning = [each.symbol for each in routines if "overruns" in " ".join(faults(hipblas, each, "s"))]
    assert overrunning == sorted(WRONG)
