"""Each parameter and field takes a value of every type that its stub allows."""

import ast
import ctypes
import enum
import pathlib
import re

import fakes
import numpy as np
import pytest

# A type cannot say how large a buffer is, where it lies, or whether it is writable.
ABOUT_THE_VALUE = r"has \d+ (bytes|items?)|read-only|fields beside it|must be (on the GPU|in host)|needs \d+ bytes"


def samples(pen, hint):
    """Return values of a type, with one for each member of a union."""
    if isinstance(hint, ast.BinOp):
        return samples(pen, hint.left) + samples(pen, hint.right)
    if isinstance(hint, ast.Subscript):
        return containers(pen, ast.unparse(hint.value), hint.slice)
    handle = [0, np.uint64(0), fakes.Index(0), ctypes.c_void_p(), None]
    host = [0, fakes.Index(0), None, bytearray(64), np.zeros(64), pen.Box(), fakes.Tensor(64, 64, False)]
    device = [*handle, fakes.DeviceArray(64, (64,)), fakes.Tensor(64, 64)]
    simple = {
        "None": [None],
        "bool": [True, np.True_],
        "int": [1, True],
        "float": [1.5, 1, np.float32(1)],
        "str": ["a"],
        "bytes": [b"\xff"],
        "bytearray": [bytearray(b"\xff")],
        "_t.Any": [],
        "_h.Int": [1, True],
        "_h.Handle": handle,
        "_h.Untyped": [0, np.uint64(0), ctypes.c_void_p(), None],
        "_h.HasStream": [fakes.Stream(0)],
        "_h.Stream": [*handle, fakes.Stream(0)],
        "_h.Host": host,
        "_h.Device": device,
        "_h.Address": [*host, fakes.DeviceArray(64, (64,))],
        "_h.HostArray": [np.zeros(0, np.uint8)],
        "_h.Text": ["a", b"a", bytearray(b"a"), pathlib.Path("a")],
        "_h.Arguments": [*handle, pen.pack(""), [np.int32(1), ctypes.c_int(), pen.Point(), fakes.Tensor(64, 1)]],
    }
    name = ast.unparse(hint)
    if name in simple:
        return simple[name]
    cls = getattr(pen, name)
    return [next(iter(cls))] if issubclass(cls, enum.Enum) else [cls()]


def containers(pen, name, inside):
    if name == "_h.Callable":
        return [lambda *arguments: 0, print]
    if name == "_h.Field":
        return samples(pen, inside.elts[1])
    items = samples(pen, inside.elts[0] if name == "tuple" else inside)
    makers = {"list": [list], "tuple": [tuple], "_h.Sequence": [list, tuple]}[name]
    return [make([item]) for make in makers for item in items]


def refusal(action):
    try:
        action()
    except (TypeError, ValueError) as error:
        return None if re.search(ABOUT_THE_VALUE, str(error)) else error
    return None


@pytest.fixture
def stub(inert_pen):
    return ast.parse(pathlib.Path(inert_pen.__file__).with_name("pen.pyi").read_text()).body


def test_every_parameter(inert_pen, stub):
    refused, tried = [], 0
    for function in (node for node in stub if isinstance(node, ast.FunctionDef)):
        if function.name in ("pack", "address_of", "check_status", "pythonic_name") or function.name.endswith("_value"):
            continue
        choices = [samples(inert_pen, argument.annotation) for argument in function.args.args]
        usual = [each[0] for each in choices]
        for position, values in enumerate(choices):
            for value in values:
                arguments = [*usual[:position], value, *usual[position + 1 :]]
                tried += 1
                if error := refusal(lambda: getattr(inert_pen, function.name)(*arguments)):  # noqa: B023
                    refused.append(f"{function.name}{arguments}: {error}")
    assert not refused and tried > 300, "\n".join(refused)


def test_every_field(inert_pen, stub):
    refused, tried = [], 0
    for cls in (node for node in stub if isinstance(node, ast.ClassDef)):
        for field in (node for node in cls.body if isinstance(node, ast.AnnAssign)):
            for value in samples(inert_pen, field.annotation):
                tried += 1
                if error := refusal(lambda: getattr(inert_pen, cls.name)(**{field.target.id: value})):  # noqa: B023
                    refused.append(f"{cls.name}.{field.target.id} = {value!r}: {error}")
    assert not refused and tried > 100, "\n".join(refused)


def test_bytes_are_a_sequence_of_small_ints(pen):
    assert pen.name("ab", b"\1\xff") == pen.name(bytearray(b"ab"), bytearray(b"\1\xff")) == 258
    with pytest.raises(TypeError, match="expected a sequence, not bytes"):  # these may be the bytes of wider items
        pen.sum(b"\1\0\0\0", [1])
