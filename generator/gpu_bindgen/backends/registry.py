"""The built-in back ends."""

from gpu_bindgen.backends import c, c_loader, ctypes, cython, fake, reference, rust, trace

BUILT_IN = {module.BACKEND.name: module.BACKEND for module in (ctypes, cython, rust, c, c_loader, fake, trace)}
BUILT_IN["reference"] = reference.backend(list(BUILT_IN.values()))
