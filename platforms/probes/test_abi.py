"""Scalars, long argument lists and records by value, on programs/abi. The platform's C compiler is the judge."""

import ctypes
import re
import sysconfig
from pathlib import Path

import pytest
import stage

HEADER = (Path(__file__).parents[1] / "programs" / "abi" / "abi.h").read_text()
INTEGERS = re.findall(r"X\((\w+), [\w ]+\)", HEADER)
RECORDS = re.findall(r"X\((\w+), (?:struct|union)", HEADER)
MANY = [-1, 2.5, 65535, 4.5, -5, 6.5, -(7 << 32), 8.5, 0xF0000009, 10.5, -11, 12.5, 255, 14.5, -15, 16.5]
MANY += [17 << 32, 18.5, -19, 20.5]


def limits(abi, name):
    return getattr(abi, f"{name}_lowest")(), getattr(abi, f"{name}_highest")()


def class_of(abi, name):
    return getattr(abi, name.title().replace("_", ""))


def test_this_is_the_platform_that_was_asked_for(abi):
    expected = {  # and the highest `char`, `wchar_t` and `long`
        "windows-x86_64": ("win-amd64", 2**7 - 1, 2**16 - 1, 2**31 - 1),
        "linux-aarch64": ("linux-aarch64", 2**8 - 1, 2**32 - 1, 2**63 - 1),
        "linux-x86_64": ("linux-x86_64", 2**7 - 1, 2**31 - 1, 2**63 - 1),
    }
    found = sysconfig.get_platform(), abi.char_highest(), abi.wchar_highest(), abi.long_highest()
    assert found == expected[stage.PLATFORM]


@pytest.mark.parametrize("name", INTEGERS)
def test_an_integer_is_passed_returned_and_stored(name, abi):
    echo = getattr(abi, f"{name}_echo")
    lowest, highest = limits(abi, name)
    for value in (lowest, highest):
        assert echo(value) == (value, value)
        assert abi.seen() == float(value)
    for value in (lowest - 1, highest + 1):
        with pytest.raises(OverflowError):
            echo(value)


@pytest.mark.parametrize("name", INTEGERS)
def test_an_integer_goes_through_a_callback(name, abi):
    call_back = getattr(abi, f"{name}_call_back")
    lowest, highest = limits(abi, name)
    other_end = {lowest: highest, highest: lowest}
    assert [call_back(other_end.get, value) for value in other_end] == [highest, lowest]


@pytest.mark.parametrize("name", INTEGERS)
def test_an_integer_is_a_field_and_a_bit_field(name, abi):
    lowest, highest = limits(abi, name)
    box = class_of(abi, f"{name}_box")(before=1, one=highest, after=2)
    getattr(abi, f"{name}_turn_box")(box)
    assert abi.seen() == float(highest)
    assert (box.before, box.one, box.bits, box.after) == (1, lowest, -1 if lowest else 31, 2)
    for value in (lowest - 1, highest + 1):
        with pytest.raises(OverflowError):
            box.one = value


@pytest.mark.parametrize("name", ["long", "wchar"])
def test_integers_are_an_array(name, abi):
    reverse = getattr(abi, f"{name}_reverse")
    lowest, highest = limits(abi, name)
    items = [lowest, 1, highest]
    reverse(items)
    assert items == [highest, 1, lowest]
    with pytest.raises(OverflowError):
        reverse([highest + 1])


def test_a_long_double(abi, c_abi):
    assert abi.halve(5.0) == c_abi.halve(5.0) == 2.5


def test_packed_integers_have_the_platforms_widths(abi):
    assert abi.read_kernel_arguments(abi.pack("lLN", -5, 2**32 - 1, 2**40)) == -5 + 2**32 - 1 + 2**40
    for code, name in (("l", "long"), ("L", "ulong"), ("N", "size")):
        _, highest = limits(abi, name)
        abi.pack(code, highest)
        with pytest.raises(OverflowError):
            abi.pack(code, highest + 1)


def test_many_arguments(abi):
    received = [0] * len(MANY)
    abi.take_many(*MANY, received)
    assert received == MANY
    calls = []
    abi.give_many(lambda *arguments: calls.append(list(arguments)))
    assert calls == [MANY]


def test_many_arguments_under_c_names(c_abi):
    received = (ctypes.c_double * len(MANY))()
    c_abi.take_many(*MANY, received, len(MANY))
    assert list(received) == MANY


def pattern(size):
    """Return `size` bytes that all differ, and that make no float in a record a NaN."""
    return bytes(range(1, size + 1))


def check_by_value(module, name, value):
    before = bytes(value)
    alone = getattr(module, f"{name}_alone")(value)
    crowded = getattr(module, f"{name}_crowded")(*range(1, 14), value, 14, 15)
    assert bytes(value) == before
    is_same = getattr(module, f"{name}_is_same")
    assert is_same(alone, value)
    assert is_same(crowded, value)


@pytest.mark.parametrize("name", RECORDS)
def test_a_record_by_value(name, abi):
    record = class_of(abi, name)
    check_by_value(abi, name, record.from_bytes(pattern(len(bytes(record())))))


@pytest.mark.parametrize("name", RECORDS)
def test_a_record_by_value_under_c_names(name, c_abi):
    record = getattr(c_abi, name)
    check_by_value(c_abi, name, record.from_buffer_copy(pattern(ctypes.sizeof(record))))


def test_a_callback_takes_records_by_value(abi):
    calls = []
    abi.give_records(lambda *records: calls.append(records))
    (records,) = calls
    fields = [getattr(record, name) for record in records for name in "abc" if hasattr(record, name)]
    assert fields == list(range(1, 16))
