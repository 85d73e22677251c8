"""Valid calls of cuSOLVER's routines, with seeded shapes. Each array is the shortest that the bindings accept.

Nothing here knows an extent: an array starts empty, and grows to the size that the bindings' error asks for.
"""

import inspect
import random
import re
from dataclasses import dataclass

import numpy as np

ITEMS = {"s": np.float32, "d": np.float64, "c": np.complex64, "z": np.complex128}
REAL = {"s": "s", "d": "d", "c": "s", "z": "d"}
DATA_TYPES = {"s": 0, "d": 1, "c": 4, "z": 5}
PRECISIONS = {"s": "R_32F", "d": "R_64F", "c": "C_32F", "z": "C_64F"}
_C_ITEMS = {
    "float": np.float32, "double": np.float64, "cuComplex": np.complex64, "cuFloatComplex": np.complex64,
    "cuDoubleComplex": np.complex128, "int": np.int32, "cusolver_int_t": np.int32, "int64_t": np.int64,
}  # fmt: skip
_ROLES = {
    "da": "a", "aarray": "a", "db": "b", "dx": "x", "ldda": "lda", "lddb": "ldb", "lddx": "ldx", "dipiv": "ipiv",
    "devipiv": "ipiv", "devinfo": "info", "infoarray": "info", "workspace": "work", "dworkspace": "bufferondevice",
    "pbuffer": "bufferondevice", "lworkbytes": "workspaceinbytesondevice", "meig64": "meig", "hmeig": "meig",
    "workspaceinbytes": "workspaceinbytesondevice", "srand": "s", "urand": "u", "vrand": "v", "ldurand": "ldu",
    "ldvrand": "ldv", "datatypesrand": "datatypes", "gesvirsparams": "params", "gelsirsparams": "params",
    "gesvirsinfos": "infos", "gelsirsinfos": "infos",
}  # fmt: skip
_TALL = ("gesvd", "gebrd", "gels", "orgqr", "polar", "gesvda")  # these need m >= n


@dataclass(frozen=True)
class Parameter:
    role: str  # its name, spelled alike in all routines
    type: str  # in C, with no `const`
    keyword: str | None  # in Python; None for a result

    @property
    def is_table(self):
        return self.type.count("*") == 2


@dataclass(frozen=True)
class Routine:
    name: str
    symbol: str
    last_release: str
    parameters: tuple[Parameter, ...]

    @property
    def roles(self):
        return [parameter.role for parameter in self.parameters]

    @property
    def _parts(self):
        return re.match(r"cusolverDn(IRSX|X|[SDCZ](?!yev)[A-Z]?|)([A-Z]?[a-z]+)(\w*Batched)?", self.symbol).groups()

    @property
    def family(self):
        """The name of the routine for one real matrix."""
        stem = re.sub("^un", "or", self._parts[1].lower())
        return stem if stem.startswith("hetr") and self._parts[0] == "X" else re.sub("^he", "sy", stem)

    @property
    def batch(self):
        return self._parts[2]

    @property
    def precisions(self):
        letter = self._parts[0][:1].lower()
        return letter if letter in ITEMS else "cz" if self.family.startswith("he") else "sdcz"


def _role(name):
    whole, plain = (each.replace("_", "").lower() for each in (name, name.removeprefix("d_")))
    return _ROLES.get(whole, plain)


def described(name, function):
    """Return a function of the ctypes layer as a `Routine`, from the prototype in its docstring."""
    found = re.search(r"(?s)(\w+): CUDA [^\n]*?([\d.]+)\n.*?\((.*?)\)", function.__doc__)
    symbol, last_release, listed = found.groups()
    keywords = {_role(keyword): keyword for keyword in inspect.signature(function).parameters}
    pairs = (re.fullmatch(r"(.*?) ?(\w+)", " ".join(each.replace("const", "").split())) for each in listed.split(","))
    parameters = (Parameter(_role(pair[2]), pair[1], keywords.get(_role(pair[2]))) for pair in pairs)
    return Routine(name, symbol, last_release, tuple(parameters))


def routines(module):
    """Return the ctypes layer's functions that take a matrix's leading dimension or give a workspace's size."""
    functions = inspect.getmembers(module, inspect.isfunction)
    return {
        name: described(name, function)
        for name, function in functions
        if name.endswith("_buffer_size") or {"lda", "ldda", "ldt", "ldz"} & set(inspect.signature(function).parameters)
    }


def _options(routine, precision, rng):
    """Return sizes and options that cuSOLVER and LAPACK both allow."""
    family, pick, between = routine.family, rng.choice, rng.randint
    m, n = between(3, 9), between(3, 9)
    side, is_real = between(0, 1), precision in "sd"
    if family in _TALL or family == "orgbr":
        m, n = sorted((m, n), reverse=family in _TALL or not side)
    k = between(2, (n if side else m) if family == "ormqr" else n if "m" not in routine.roles else min(m, n))
    if family == "orgbr" and m == n:
        k += between(0, 9)
    if family == "gesvdr":
        m, n = m + 3, n + 3
    jobu = pick("SN" if family == "gesvdr" else "ASON")
    options = {"m": m, "n": n, "k": k, "rank": k, "p": 2, "niters": 2, "k1": between(1, k), "k2": k, "incx": 1}
    options |= {"side": side, "uplo": 2 if family == "polar" else between(0, 1), "diag": between(0, 1)}
    options |= {"trans": pick((0, 1 if is_real else 2)), "itype": between(1, 3), "direct": 0, "storev": 0}
    options |= {"jobz": between(0, 1), "econ": between(0, 1), "jobvl": 0, "jobvr": between(0, 1)}
    options |= {"jobu": ord(jobu), "jobvt": ord(pick("ASN")), "jobv": ord(pick("SN")), "compz": between(10, 12)}
    options |= {"range": between(1001, 1003), "il": 1, "iu": between(1, n), "vl": -1e6, "vu": 1e6}
    options |= {"nrhs": 1 if routine.batch else between(1, 4), "batchsize": between(1, 3)}
    largest = max(m, n, k)
    for name in ("a", "b", "c", "h", "s", "t", "u", "v", "vl", "vr", "vt", "w", "x", "z"):
        options[f"ld{name}"] = largest + between(1, 3)
        options[f"stride{name}"] = options[f"ld{name}"] * largest + between(1, 3)
    return options


class Call:
    """One call. `place(values, is_on_device)` makes an array, and `changes` replaces options by their roles."""

    def __init__(self, routine, precision, seed, place, **changes):
        self.routine, self.precision, self.place = routine, precision, place
        rng = random.Random(f"{routine.name} {precision} {seed}")
        self.options = _options(routine, precision, rng) | changes
        self.held = dict.fromkeys(("w", "s", "d", "e", "de"), REAL[precision])
        if routine.family == "geev":  # a real matrix's eigenvalues are complex numbers, or two real arrays
            self.held["w"] = rng.choice((precision, {"s": "c", "d": "z"}.get(precision, precision)))
        taken = (each for each in routine.parameters if each.keyword and "*" in each.type)
        self.pointers = [each for each in taken if routine.family == "geev" or each.role not in ("vl", "vu")]
        self.counts = {each.role: 0 for each in self.pointers}
        self.arrays, self._matrices = {}, []

    def __str__(self):
        options = {role: self.options[role] for role in self.routine.roles if isinstance(self.options.get(role), int)}
        return f"{self.routine.name} of {self.precision} with {options} and the lengths {self.counts}"

    def is_on_device(self, parameter):
        return parameter.role not in ("bufferonhost", "meig", "hrnrmf")

    def dtype(self, parameter):
        if parameter.is_table or parameter.role.startswith("buffer"):
            return np.dtype(np.uint64 if parameter.is_table else np.uint8)
        item = parameter.type.rstrip("* ")
        return np.dtype(ITEMS[self.held.get(parameter.role, self.precision)] if item == "void" else _C_ITEMS[item])

    def values(self, parameter):
        """Return an array's first values: pivots that are in range, and matrices that are positive definite."""
        count, dtype = self.counts[parameter.role], self.dtype(parameter)
        if parameter.is_table:
            size = self.options[f"stride{parameter.role}"]
            matrices = [self._numbers(parameter.role, size, ITEMS[self.precision]) for _ in range(count)]
            self._matrices.append([self.place(matrix, True) for matrix in matrices])
            return np.array([each.__cuda_array_interface__["data"][0] for each in self._matrices[-1]], dtype)
        if dtype.kind in "iu":
            counts_up = parameter.role == "ipiv" and self.routine.family != "laswp"
            return np.arange(1, count + 1, dtype=dtype) if counts_up else np.ones(count, dtype)
        return self._numbers(parameter.role, count, dtype)

    def _numbers(self, role, count, dtype):
        numbers = np.random.default_rng(count).uniform(0.1, 1, count).astype(dtype)
        if role in ("a", "b") and count:
            step, n = self.options[f"ld{role}"], self.options["n"]
            stride = self.options[f"stride{role}"] if self.routine.batch == "StridedBatched" else step * n
            for start in range(0, count, stride):
                diagonal = numbers[start : start + stride : step + 1]
                diagonal += 20 + np.arange(len(diagonal))
        return numbers

    def fill(self, *parameters):
        for each in parameters or self.pointers:
            self.arrays[each.role] = self.place(self.values(each), self.is_on_device(each))

    def arguments(self, routine=None, **replaced):
        given = self.options | self.arrays | replaced
        taken = (each.role for each in (routine or self.routine).parameters if each.keyword)
        return [self._data_type(role) if role.startswith(("datatype", "compute")) else given[role] for role in taken]

    def _data_type(self, role):
        return DATA_TYPES[self.held.get(role.removeprefix("datatype"), self.precision)]

    def make(self, module, handle, every_routine):
        """Make the call, after those that it needs first. `handle` stays the caller's."""
        self.options["handle"] = handle
        self._create_descriptors(module)
        if sizer := every_routine.get(f"{self.routine.name}_buffer_size"):
            self._ask_for_sizes(module, sizer)
        self.fill()
        while True:
            try:
                return getattr(module, self.routine.name)(*self.arguments())
            except ValueError as error:
                if not (asked := re.search(r"(\w+) has 0 bytes, and the call uses (\d+)", str(error))):
                    raise
                parameter = next(each for each in self.pointers if each.keyword == asked[1])
                self.counts[parameter.role] = int(asked[2]) // self.dtype(parameter).itemsize
                self.fill(parameter)

    def _create_descriptors(self, module):
        makers = {"cusolverDnParams_t": "create_params", "syevjInfo_t": "create_syevj_info"}
        makers |= {"gesvdjInfo_t": "create_gesvdj_info", "cusolverDnIRSParams_t": "irs_params_create"}
        makers |= {"cusolverDnIRSInfos_t": "irs_infos_create"}
        for each in (each for each in self.routine.parameters if each.type in makers):
            self.options[each.role] = getattr(module, makers[each.type])()
        if "infos" in self.options:
            precision = module.PrecType[PRECISIONS[self.precision]]
            module.irs_params_set_solver_precisions(self.options["params"], precision, precision)
            module.irs_params_set_refinement_solver(self.options["params"], module.IRSRefinement.IRS_REFINE_CLASSICAL)

    def _ask_for_sizes(self, module, sizer):
        unread = dict.fromkeys(self.counts, self.place(np.zeros(8, np.uint8), True)) | {"meig": np.zeros(8, np.uint8)}
        written = np.zeros(1, np.uint64)  # some routines of CUDA 12 take a pointer for the size
        sizes = getattr(module, sizer.name)(*self.arguments(sizer, **unread, workspaceinbytesondevice=written))
        roles = [each.role for each in sizer.parameters if re.match("lwork|workspacein", each.role)]
        sizes = int(written[0]) if sizes is None else sizes
        self.options |= dict(zip(roles, sizes if len(roles) > 1 else [sizes], strict=True))
