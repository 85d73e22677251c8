"""Every function, through each Python layer, into a stub that is compiled against the vendor's header."""

import ctypes
import random
import struct
import sys

import packages
import pytest
import support

from gpu_bindgen import ir
from gpu_bindgen.ir.abi import leaves
from gpu_bindgen.ir.targets import TARGETS
from gpu_bindgen.model.categories import category, pointee
from gpu_bindgen.model.contracts import kinds
from gpu_bindgen.model.contracts.extents import bare_index, terms
from gpu_bindgen.pythonic.classes import classes
from gpu_bindgen.pythonic.plan import wrappers

NEWEST = [support.case(name, support.committed(name)[1]) for name in support.LIBRARIES]
RELEASES = [*NEWEST, ("cudart", "11.8"), ("cudart", "12.9")]
BEYOND_CTYPES = ("cusparseZcsr2csr_compress", "cusparseZnnz_compress")  # they pass a record aligned to 16 bytes
FLOATS = {"float": "f", "double": "d"}
CELL = (ctypes.c_int64 * 4096)()


def number(scalar, rng):
    """A value that uses the type's top bits, and its bytes."""
    if scalar in FLOATS:
        value = rng.randrange(1, 999) / 8
        return value, struct.pack(FLOATS[scalar], value)
    scalar = {"enum": "int", "pointer": "intptr_t"}.get(scalar, scalar)
    size, signed = TARGETS[0].size(scalar), TARGETS[0].signed(scalar)
    value = 1 if scalar == "_Bool" else rng.getrandbits(8 * size - signed) | 1 << (8 * size - signed - 1)
    return value, value.to_bytes(size, "little")


def scalar_of(type, unit):
    found = unit.canonical(type)
    if category(type, unit) == "enum" and unit.extent(type, TARGETS[0]).size == 8:
        return "int64_t"
    return found.name if isinstance(found, ir.Scalar) else category(type, unit)


def field_bytes(data, record, unit):
    """A record's bytes without its padding."""
    return [data[leaf.offset : leaf.offset + leaf.size] for leaf in leaves(record, unit, TARGETS[0])]


@pytest.mark.parametrize(("name", "release"), RELEASES)
def test_c_names_through_ctypes(name, release, stub):
    module, recorder, rng = packages.raw(name), stub(name, release), random.Random(1)
    module.library.use(recorder.path, release)
    (unit,) = support.api(name, release).units.values()
    symbols = [symbol for symbol in unit.symbols if symbol not in BEYOND_CTYPES]
    calls = [(symbol, module.library.symbol(symbol)) for symbol in symbols]
    calls += [(symbol, getattr(module, c_name)) for c_name, symbol in unit.names.items() if symbol in symbols]
    probes = recorder.calls  # looking a name up may ask the library for its version
    for symbol, function in calls:
        types, values, expected = unit.symbols[symbol].type.params, [], []
        for type in types:
            if (scalar := scalar_of(type, unit)) == "record":
                record = getattr(module, type.key.rpartition(" ")[2])
                data = rng.randbytes(ctypes.sizeof(record))
                value = record.from_buffer_copy(data)
            else:
                value, data = number(scalar, rng)
            is_string = function.argtypes[len(values)] is ctypes.c_char_p
            values.append(ctypes.c_char_p(value) if is_string else value)
            expected.append(data)
        function(*values)
        assert recorder.last.name == symbol
        for type, got, sent in zip(types, recorder.last.args, expected, strict=True):
            assert field_bytes(got, type, unit) == field_bytes(sent, type, unit), symbol
    assert recorder.calls - probes == len(calls) >= len(unit.symbols) > 10


class Trial:
    """Arguments for one Pythonic function, and the bytes that C must then receive."""

    def __init__(self, module, model, wrapper, rng):
        self.module, self.rng = module, rng
        (self.unit,) = model.api.units.values()
        self.class_names = model.derive(classes).primary
        self.parameters = wrapper.choices[0].contract.parameters
        self.has_effects = bool(wrapper.choices[0].contract.effects)
        self.counts = set()
        for parameter in self.parameters:
            extents = (getattr(parameter.kind, name, None) for name in ("length", "size"))
            self.counts.update(bare_index(operand) for extent in extents for operand in terms(extent))
        self.given, self.expected = {}, {}
        for index, (name, parameter) in enumerate(zip(wrapper.parameters, self.parameters, strict=True)):
            if parameter.kind.is_taken and not parameter.kind.is_extra:
                self.given[name] = self.value(index, parameter)

    def value(self, index, parameter):
        kind = parameter.kind
        if isinstance(kind, kinds.OutParameter) and kind.abi_type.scalar == "_Bool":
            return 1
        if (index in self.counts and not isinstance(kind, kinds.Address)) or isinstance(kind, kinds.OutParameter):
            return 2
        if isinstance(kind, kinds.ArrayIn):
            item = pointee(parameter.type, self.unit)
            count = kind.length if isinstance(kind.length, int) else 2
            return [self.struct(item)() if category(item, self.unit) == "record" else 1] * count
        is_written_on_the_host = isinstance(kind, kinds.Address) and kind.writes and kind.memory == "host"
        is_read_back = parameter.remembers or (self.has_effects and is_written_on_the_host)
        if isinstance(kind, kinds.Address) and is_read_back:  # a new handle, or what has finished
            self.expected[index] = struct.pack("P", ctypes.addressof(CELL))
            return ctypes.addressof(CELL)
        if isinstance(kind, kinds.StructValue):
            cls = self.struct(parameter.type)
            self.expected[index] = self.rng.randbytes(len(bytes(cls())))
            return cls.from_bytes(self.expected[index])
        value, self.expected[index] = number(getattr(kind, "abi_type", kinds.POINTER).scalar, self.rng)
        return value

    def struct(self, type):
        return getattr(self.module, self.class_names[self.unit.canonical(type).key])


@pytest.mark.parametrize(("name", "release"), RELEASES)
def test_pythonic_functions(name, release, stub, load):
    module, recorder, rng = load(name), stub(name, release), random.Random(2)
    module.library.use(recorder.path, release)
    model = support.model(name, release)
    ((chosen, unit),) = model.api.units.items()
    for wrapper in model.derive(wrappers):
        contract = wrapper.choices[0].contract
        if any(isinstance(p.kind, kinds.AttributeIn | kinds.AttributeOut) for p in contract.parameters):
            continue  # test_guard_pages.py calls these with each enumerator
        if wrapper.newest.symbol in BEYOND_CTYPES and module.__file__.endswith(".py"):
            continue
        trial = Trial(module, model, wrapper, rng)
        recorder.watch(wrapper.choices[0].symbol)
        result = getattr(module, wrapper.name)(**trial.given)
        call = recorder.last
        assert call.name == wrapper.choices[0].symbol
        for index, (parameter, got) in enumerate(zip(contract.parameters, call.args, strict=True)):
            if index in trial.expected:
                sent = field_bytes(trial.expected[index], parameter.type, unit)
                assert field_bytes(got, parameter.type, unit) == sent, wrapper.name
            elif isinstance(parameter.kind, kinds.OutParameter | kinds.Count | kinds.ArrayIn | kinds.Characters):
                assert any(got), wrapper.name
        count = sum(parameter.kind.is_returned for parameter in contract.parameters)
        count += contract.result is not None and not contract.raises
        count += contract.answer is not None and contract.answer.gives == "false"
        assert len(result) == count if count > 1 else (result is None) == (count == 0), wrapper.name
    current = {symbol for symbol in unit.names.values() if symbol not in unit.configurations}
    current = {symbol for symbol in current if not symbol.endswith(model.style(chosen).per_thread_suffixes)}
    wrapped = {symbol for wrapper in model.derive(wrappers) for symbol in wrapper.symbols}
    assert current <= wrapped | model.contracts(chosen).left_out.keys()
    share = 0.5 if name in ("nccl", "rccl") else 0.95  # their calls have two names each
    assert len(current & wrapped) >= share * len(current)


def test_c_names_through_cimport(stub, tmp_path):
    """A module that calls every cuBLAS function without the GIL."""
    (unit,), rng = support.api("cublas", "13.2").units.values(), random.Random(3)
    lines = ["from libc.stdint cimport intptr_t", "from vendored cimport cycublas as c", "def call(int which):"]
    lines, expected = [*lines, "  with nogil:"], []
    for index, (name, symbol) in enumerate(unit.names.items()):
        scalars = [scalar_of(type, unit) for type in unit.symbols[symbol].type.params]
        values = [number(scalar, rng) for scalar in scalars]
        casts = [_cast(type, unit) for type in unit.symbols[symbol].type.params]
        spelled = ", ".join(f"{cast}{value}LL" for cast, (value, _) in zip(casts, values, strict=True))
        lines.append(f"    if which == {index}: c.{name}({spelled})")
        expected.append((symbol, [data for _, data in values]))
    (tmp_path / "caller.pyx").write_text("\n".join(lines) + "\n")
    (tmp_path / "vendored").symlink_to(packages.built("cycublas"))
    packages.cythonize("caller.pyx", cwd=tmp_path)
    script = f"""
import caller, recorder, vendored.cycublas
stub = recorder.Recorder({stub("cublas", "13.2").path!r})
vendored.cycublas.library.use(stub.path, "13.2")
print([(caller.call(index), tuple(stub.last))[1] for index in range({len(expected)})])
"""
    script = f"import sys; sys.path.append({str(support.ROOT / 'tests' / 'helpers')!r})" + script
    assert support.run(sys.executable, "-c", script, cwd=tmp_path).strip() == repr(expected)


def _cast(type, unit):
    if scalar_of(type, unit) != "pointer":
        return ""
    return f"<c.{type.key}><intptr_t>" if isinstance(type, ir.Named) else f"<{_cython_type(type)}><intptr_t>"


def _cython_type(type):
    if isinstance(type, ir.Pointer):
        return _cython_type(type.to) + "*"
    return type.name.replace("int64_t", "c.int64_t") if isinstance(type, ir.Scalar) else f"c.{type.key}"
