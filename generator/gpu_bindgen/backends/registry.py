"""The built-in back ends."""

from gpu_bindgen.backends import c, c_loader, ctypes, cython, fake, rust, trace

BUILT_IN = {module.BACKEND.name: module.BACKEND for module in (ctypes, cython, rust, c, c_loader, fake, trace)}
