"""One checker for each built-in output. Each learns what the files declare from the tools of their language."""

from gpu_bindgen.reports.verify.outputs.base import Checker
from gpu_bindgen.reports.verify.outputs.c import CChecker
from gpu_bindgen.reports.verify.outputs.c_loader import CLoaderChecker
from gpu_bindgen.reports.verify.outputs.ctypes import CtypesChecker
from gpu_bindgen.reports.verify.outputs.cython import CythonChecker
from gpu_bindgen.reports.verify.outputs.rust import RustChecker

CHECKERS: dict[str, type[Checker]] = {
    "ctypes": CtypesChecker,
    "cython": CythonChecker,
    "rust": RustChecker,
    "c": CChecker,
    "c-loader": CLoaderChecker,
}
