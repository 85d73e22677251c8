"""Seeded calls of BLAS routines. Nothing here knows an extent: each array gets the size that the bindings ask."""

import functools
import inspect
import random
import re
from dataclasses import dataclass

import freshness
import numpy as np
import support

PRECISIONS = {"s": np.float32, "d": np.float64, "c": np.complex64, "z": np.complex128}
DATA_TYPES = {"s": 0, "d": 1, "c": 4, "z": 5}  # CUDA_R_32F, CUDA_R_64F, CUDA_C_32F and CUDA_C_64F
REAL = {"s": "s", "d": "d", "c": "s", "z": "d"}
_BFLOAT16_ONE = 0x3F80
_ITEMS = {
    "float": np.float32,
    "double": np.float64,
    "cuComplex": np.complex64,
    "cuDoubleComplex": np.complex128,
    "hipComplex": np.complex64,
    "hipblasComplex": np.complex64,
    "hipDoubleComplex": np.complex128,
    "hipblasDoubleComplex": np.complex128,
    "__half": np.float16,
    "hipblasHalf": np.float16,
    "__nv_bfloat16": np.uint16,
    "hipblasBfloat16": np.uint16,
    "char": np.uint8,
    "int": np.int32,
    "int64_t": np.int64,
}
_SCALARS = ("alpha", "beta", "result", "a", "b", "c", "s", "d1", "d2", "x1", "y1", "param")
_ON_HOST = {"SetVector": "x hostPtr", "GetVector": "y hostPtr", "SetMatrix": "A", "GetMatrix": "B"}
_ON_HOST |= dict.fromkeys(("getrs", "geqrf", "gels"), "info")
_LARGEST = 6
_ROOMY = 200  # items, which hold any matrix of these calls
_USUAL_NAMES = {"AP": "A", "BP": "B", "CP": "C", "BC": "C", "transA": "transa", "transB": "transb"}
_USUAL_NAMES |= {"batch_count": "batchCount"}


@dataclass(frozen=True, eq=False)
class Dialect:
    """What differs between the libraries. The numbers are from their headers."""

    library: str
    error: str  # the name of the exception
    letters: dict[str, tuple[int, str]]  # by parameter: its enum's first value, and BLAS's letters from there on
    data_types: dict[str, int]  # by precision
    compute_types: dict[str, int]  # of a product, by precision
    suffix: str = ""  # of the symbols for handles

    def letters_of(self, parameter):
        """Return the entry of `letters` for a parameter's name, or None."""
        return self.letters.get("trans" if parameter.startswith("trans") else parameter)


_CUBLAS_LETTERS = {"trans": (0, "NTC"), "uplo": (0, "LU"), "side": (0, "LR"), "diag": (0, "NU")}
_HIPBLAS_LETTERS = {"trans": (111, "NTC"), "uplo": (121, "UL"), "side": (141, "LR"), "diag": (131, "NU")}
_OLD_DATA_TYPES = {"s": 151, "d": 152, "c": 154, "z": 155}  # of hipblasDatatype_t
CUBLAS = Dialect("cublas", "cuBLASError", _CUBLAS_LETTERS, DATA_TYPES, {"s": 68, "d": 70, "c": 68, "z": 70}, "_v2")
HIPBLAS = Dialect("hipblas", "HIPBLASError", _HIPBLAS_LETTERS, DATA_TYPES, {"s": 2, "d": 7, "c": 2, "z": 7})
HIPBLAS_OF_5_7 = Dialect("hipblas", "HIPBLASError", _HIPBLAS_LETTERS, _OLD_DATA_TYPES, _OLD_DATA_TYPES)


@dataclass(frozen=True)
class Parameter:
    name: str  # in C, but the same in both libraries for a matrix and its transposition
    keyword: str
    type: str

    @property
    def size(self):
        """The bytes of each item that a pointer points to; zero for a `void *`."""
        return 0 if self.item == "void" else np.dtype(_ITEMS[self.item]).itemsize

    @property
    def is_pointer(self):
        return "*" in self.type

    @property
    def is_table(self):
        """True for an array of addresses."""
        return self.type.count("*") == 2

    @property
    def is_list(self):
        """True for what a grouped call is told of each group."""
        return self.name.endswith("_array") or self.name == "group_size"

    @property
    def item(self):
        return [word for word in re.findall(r"\w+", self.type) if word != "const"][-1]


@dataclass(frozen=True)
class Routine:
    name: str
    symbol: str
    parameters: tuple[Parameter, ...]
    dialect: Dialect

    @property
    def names(self):
        return [parameter.name for parameter in self.parameters]

    @property
    def precisions(self):
        """The precisions of the arrays whose type another parameter tells."""
        if typed := re.match("cublas([SC])(gemm|syrk|herk).*Ex", self.symbol):
            return typed[1].lower()
        if re.search("Rot[gm]|GroupedBatchedEx", self.symbol):
            return "sd"
        return "sdcz" if any(parameter.item == "void" for parameter in self.parameters) else "s"


def routines(module, dialect=CUBLAS):
    """Return the functions of the ctypes module that compute or copy, from the C prototypes in their docstrings."""
    found = []
    for name, function in inspect.getmembers(module, inspect.isfunction):
        prototype = re.search(r"_t (\w+)\((.*)\)", " ".join((function.__doc__ or "").split()))
        if prototype and not re.search("blas(Create|Destroy|Logger|[GS]et(?!Vector|Matrix))", prototype[1]):
            declared = [re.fullmatch(r"(.*?)(\w+)", each.strip()) for each in prototype[2].split(",")]
            pairs = zip(declared, inspect.signature(function).parameters, strict=True)
            parameters = tuple(_parameter(prototype[1], each[2], keyword, each[1].strip()) for each, keyword in pairs)
            found.append(Routine(name, prototype[1], parameters, dialect))
    return found


def _parameter(symbol, name, keyword, type):
    if re.search("hipblas(?!Gemm).*(?<!Strided)BatchedEx", symbol) and name in ("x", "y", "A", "B", "invA"):
        type = "void **"  # as the header says in words
    return Parameter(_USUAL_NAMES.get(name, name) if symbol.startswith("hipblas") else name, keyword, type)


@functools.cache
def every_routine():
    return routines(support.import_copy(freshness.generated("cublas") / "ctypes", "cublas"))


class Call:
    """One valid call of a routine. With `may_be_empty`, some dimensions are zero."""

    def __init__(self, routine, precision, seed, may_be_empty):
        self.routine = routine
        self.precision = precision
        self.seed = seed
        self.may_be_empty = may_be_empty
        self.random = random.Random(f"{routine.name.removesuffix('_64')} {precision} {seed}")
        self.is_device_mode = "group_size" not in routine.names and self.random.random() < 0.3
        self.pointers = [each for each in routine.parameters if each.is_pointer and not each.is_list]
        self.arrays, self.counts = {}, {}  # by the names of the pointers
        self.behind = []  # the matrices that the tables point to
        self.numbers = {}
        for parameter in sorted(routine.parameters, key=lambda each: each.name != "group_count"):
            if parameter.is_list:
                name = parameter.name.removesuffix("_array")
                self.numbers[parameter.name] = [self._number(name) for _ in range(self.numbers["group_count"])]
            elif not parameter.is_pointer:
                self.numbers[parameter.name] = self._number(parameter.name)
        if re.match("cublas.gels", routine.symbol):  # it solves only systems that are not underdetermined
            self.numbers |= {"trans": 0, "m": max(self.numbers["m"], self.numbers["n"])}

    def __repr__(self):
        return f"{self.routine.name} {self.numbers}"

    def _number(self, name):
        choose, between, symbol = self.random.choice, self.random.randint, self.routine.symbol
        dialect = self.routine.dialect
        first, _ = dialect.letters_of(name) or (0, "")
        if name in ("m", "n", "k", "nrhs", "rows", "cols", "batchCount", "batchSize", "group_count", "group_size"):
            return 0 if self.may_be_empty and self.random.random() < 0.2 else between(1, _LARGEST)
        if name.startswith("trans"):
            is_conjugate, is_plain = re.search("her|[CZ]gels", symbol), re.search("syr|gels", symbol)
            return first + choose((0, 2) if is_conjugate else (0, 1) if is_plain else (0, 1, 2))
        if name in ("uplo", "side", "diag", "mode", "kl", "ku"):
            return first + between(0, 2 if name.startswith("k") else 1)
        if name.startswith("ld"):
            return _LARGEST + between(1, 9)
        if name.startswith("inc"):
            return self._increment(name[-1])
        if name.startswith("stride"):
            return 0 if name[-1] in "ABx" and self.random.random() < 0.2 else between(_ROOMY // 2, _ROOMY)
        if name == "computeType" and "Trsm" not in symbol:
            return dialect.compute_types[self.precision]
        if name.lower().endswith("type"):
            is_result = name.startswith(("result", "execution")) and re.search("Nrm2|Asum", symbol)
            return dialect.data_types[REAL[self.precision] if is_result or name == "csType" else self.precision]
        if name == "elemSize":
            return np.dtype(PRECISIONS[self.precision]).itemsize
        return {"alpha": 1.5, "beta": 0.5, "algo": -1, "C_mult": 1, "invAsize": 9}.get(name, 0)

    def _increment(self, vector):
        if "Vector" in self.routine.symbol:
            return self.random.randint(1, 3)
        may_repeat = vector == "x" and re.search("(?i)axpy|dot|copy", self.routine.symbol)
        return self.random.choice((-3, -1, 1, 1, 2, 4, 0 if may_repeat else 3))

    def dtype(self, parameter):
        """Return the type of a pointer's items, or of those behind a table."""
        if parameter.item != "void":
            return np.dtype(_ITEMS[parameter.item])
        told = {"result": "resultType", "c": "csType", "s": "csType"}.get(parameter.name)
        is_real = told and self.numbers[told] != self.routine.dialect.data_types[self.precision]
        return np.dtype(PRECISIONS[REAL[self.precision] if is_real else self.precision])

    def item_size(self, parameter):
        return 8 if parameter.is_table else self.dtype(parameter).itemsize

    def is_on_device(self, parameter):
        if parameter.name in _SCALARS:
            return self.is_device_mode
        on_host = (names.split() for family, names in _ON_HOST.items() if family in self.routine.symbol)
        return parameter.name not in next(on_host, ())

    def values(self, parameter, count):
        """Return a pointer's items. None is zero, and an integer is a valid pivot."""
        dtype = self.dtype(parameter)
        if dtype.kind in "iu":
            return np.full(count, _BFLOAT16_ONE if dtype == np.uint16 else 1, dtype)
        start = (self.seed * 31 + self.routine.parameters.index(parameter) * 7) % _ROOMY
        values = _noise()[start : start + count].astype(dtype)
        if parameter.name == "param" and count:
            values[0] = -1  # the flag of a full rotation matrix
        return values

    def arguments(self, handle, pointers):
        given = self.numbers | pointers | {"handle": handle}
        return [given[name] for name in self.routine.names]

    def make(self, module, handle, place):
        """Make the call with the shortest arrays that the bindings take. They are then in `arrays`.

        `place(values, is_on_device)` returns an argument that holds the values. Each array starts empty, and grows to
        what the refusal asks for.
        """

        def array(parameter, count):
            if not parameter.is_table:
                return place(self.values(parameter, count), self.is_on_device(parameter))
            matrices = [place(self.values(parameter, _ROOMY), True) for _ in range(count)]
            self.behind += matrices
            addresses = [each.__cuda_array_interface__["data"][0] for each in matrices]
            return place(np.array(addresses, np.uint64), self.is_on_device(parameter))

        self.counts = {parameter.name: 0 for parameter in self.pointers}
        self.arrays = {parameter.name: array(parameter, 0) for parameter in self.pointers}
        module.set_pointer_mode(handle, int(self.is_device_mode))
        while True:
            try:
                return getattr(module, self.routine.name)(*self.arguments(handle, self.arrays))
            except ValueError as error:
                refusal = re.search(r"(\w+) has 0 bytes, and the call uses (\d+)", str(error))
                assert refusal, (self, error)
            parameter = next(each for each in self.pointers if each.keyword == refusal[1])
            count, rest = divmod(int(refusal[2]), self.item_size(parameter))
            assert not rest, (self, refusal[0])
            self.counts[parameter.name], self.arrays[parameter.name] = count, array(parameter, count)


@functools.cache
def _noise():
    return np.random.default_rng(0).uniform(1, 2, 100 * _ROOMY)
