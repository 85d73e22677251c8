"""cuBLAS's extents, judged by reference BLAS and LAPACK on arrays that end at a guard page."""

import json
import re

import support
from blas import calls
from blas.extents import faults

NO_REFERENCE = "geam|dgmm|syrkx|herkx|[CZ]syr2_|amin|matinv|Hgemm|[HT]S[HST]gemv|Uint8"
"""docs/libraries.md lists them too."""
WRONG = {
    "cublasSgemm": {"A": {"length": "(k - 1) * lda + m"}},  # as if it were never transposed
    "cublasZaxpy": {"x": {"length": "(n - 1) * incx + 1"}},  # as if increments were positive
    "cublasDspmv": {"AP": {"length": "n * n"}},
    "cublasCgetrfBatched": {"P": {"length": "n"}},
}


def test_each_extent_suffices_and_one_item_less_does_not(cublas_on_reference, reference_blas):
    cases = [(routine, precision) for routine in reference_blas.judged for precision in routine.precisions]
    listed = [fault for case in cases for fault in faults(cublas_on_reference, *case)]
    assert not listed, "\n".join(listed)


def test_which_routines_have_no_reference(reference_blas):
    routines = calls.every_routine()
    assert reference_blas.judged == [routine for routine in routines if not re.search(NO_REFERENCE, routine.symbol)]
    assert (len(routines), len(reference_blas.judged)) == (505, 436)


def test_each_wrong_extent_is_caught(reference_blas, tmp_path):
    overrides = {"schema": 1, "functions": {symbol: {"params": facts} for symbol, facts in WRONG.items()}}
    (tmp_path / "wrong.yaml").write_text(json.dumps(overrides))
    symbols = [*WRONG, "cublasCreate", "cublasSetPointerMode"]
    settings = {"libraries": ["cublas"], "versions": "13.2", "backends": ["ctypes"], "overrides": ["wrong.yaml"]}
    (tmp_path / "bindgen.yaml").write_text(json.dumps(settings | {"symbols": symbols}))
    support.bindgen("generate", cwd=tmp_path)
    cublas = support.import_copy(tmp_path / "generated" / "ctypes", "cublas")
    cublas.library.use(reference_blas.path, "13.2")
    found = {routine.name: " ".join(faults(cublas, routine, "s")) for routine in calls.routines(cublas)}
    assert found.pop("dspmv") == "dspmv never needs the last item of AP"
    assert [name for name, fault in found.items() if "overruns" in fault] == ["cgetrf_batched", "sgemm", "zaxpy"]
