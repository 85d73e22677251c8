"""Users' own objects in calls: none is judged by its `==`, hash or truth, read twice, or kept by a failure."""

import copy
import ctypes
import dataclasses
import gc
import json
import mmap
import pickle
import sys

import fakes
import pytest
import support


class Changing:
    """A number that is another one each time that it is read."""

    def __init__(self, *numbers):
        self.numbers = list(numbers)

    def __index__(self):
        return self.numbers.pop(0)

    def __cuda_stream__(self):
        return 0, self.numbers.pop(0)


def test_a_number_or_a_handle_is_read_once(pen, variable):
    whole = bytearray(16)
    pen.copy(memoryview(whole)[:4], b"x" * 16, Changing(4))
    assert whole == b"xxxx" + bytes(12)
    assert pen.next(Changing(5)) == 6 and len(pen.points(Changing(3))) == 3
    assert pen.states(Changing(8)) == [pen.Ink.BLUE] and variable("seen").value == 8
    pen.set_attribute_value(Changing(8), Changing(0), Changing(11))
    assert pen.get_attribute_value(Changing(8), Changing(0)) == 11
    pen.later(Changing(2), lambda data: None, None)
    pen.destroy(Changing(8))
    assert pen.Point(x=Changing(3)).x == 3 and len(pen.pack("iP", Changing(1), Changing(2))) == 2


def test_an_argument_is_not_read_again_to_word_an_error(pen):
    with pytest.raises(TypeError, match="echo: wide: "):
        pen.echo(True, 1, 1, Changing(1), "x", 1)
    with pytest.raises(OverflowError, match="echo: tiny: "):
        pen.echo(True, 1, 1, Changing(999), 1, 1)


def test_a_float_is_read_once_and_needs_only_a_conversion(pen):
    class Once:
        def __float__(self):
            del Once.__float__
            return 1.5

    class Plain:
        def __float__(self):
            return 2.5

    assert pen.echo(True, Once(), 0, 0, 0, 0).scale == 1.5
    assert pen.echo(True, Plain(), Plain(), 0, 0, 0).scale == pen.Mixed(scale=Plain()).scale == 2.5


@dataclasses.dataclass(frozen=True)
class Equal:
    """All instances are equal, and none can be hashed."""

    answer: int = dataclasses.field(compare=False)
    unhashable: list = dataclasses.field(default_factory=list)

    def __call__(self, ink, text):
        return self.answer

    method = __call__

    def __bool__(self):
        return False


def test_equal_callables_are_told_apart(pen):
    for callable_of in (lambda it: it, lambda it: it.method):
        for answer in (1, 2):
            pen.watch(8, callable_of(Equal(answer)))
            assert pen.poke(8) == answer
    pen.destroy(8)


def test_a_method_that_is_passed_again_is_kept_once(pen):
    owner = Equal(1)
    pen.watch(8, owner.method)
    references = sys.getrefcount(owner)
    for _ in range(5):
        pen.watch(8, owner.method)
    assert sys.getrefcount(owner) == references
    pen.destroy(8)


def test_a_falsy_subclass_keeps_what_it_points_to(pen):
    class Empty(pen.Link):
        def __len__(self):
            return 0

    link, out = Empty(), bytearray(2)
    link.path.out = out
    link.path.points = [pen.Point(x=3)]
    path = copy.copy(link.path)
    link.path = pen.Path()
    gc.collect()
    assert path.points == (pen.Point(x=3),)
    with pytest.raises(BufferError):
        out.append(0)


def test_a_list_gets_changes_without_its_items_being_compared(pen):
    class Touchy(fakes.Index):
        def __eq__(self, other):
            return True

        def __bool__(self):
            raise AssertionError("its truth was asked")

    zero = Touchy(0)
    values = [Touchy(2), zero]
    pen.double_(values)
    assert type(values[0]) is int and values[0] == 4 and values[1] is zero


def failures(pen):
    """Calls that fail in each of the ways that there are, each given a view of a buffer of 8 bytes."""
    return [
        lambda view: pen.get_attribute(8, pen.Attribute.LABEL, view(), 7),  # the library fails
        lambda view: pen.copy(view(), b"x" * 9, 9),  # the buffer is too short
        lambda view: pen.copy(view(), 1.5, 1),  # a later argument is wrong
        lambda view: pen.copy(view()[::2], b"x", 1),
        lambda view: pen.copy(view().toreadonly(), b"x", 1),
        lambda view: pen.scatter([view()], [9]),
        lambda view: pen.scatter([view(), 1.5], [1, 1]),
        lambda view: pen.open_box(pen.Box(count=9, loose=view())),
        lambda view: pen.draw((None, 0, view(), 9)),
        lambda view: pen.draw(pen.Path(out=view(), out_size=9)),
    ]


def test_a_failed_call_lets_go_of_its_buffers(pen):
    for failure in failures(pen):
        with mmap.mmap(-1, 8) as mapped:
            with pytest.raises((pen.Error, TypeError, ValueError)) as caught:
                failure(lambda mapped=mapped: memoryview(mapped))
            mapped.close()  # it raises BufferError while a view is left
            assert caught.value.__traceback__ is not None


def test_a_struct_that_could_not_be_built_lets_go_of_its_buffers(pen):
    buffer = bytearray(8)
    with pytest.raises(TypeError, match=r"Path\.count: ") as caught:
        pen.Path(out=buffer, count="many")
    buffer.append(0)
    assert caught.value.__traceback__ is not None


def test_a_struct_lists_its_fields(pen):
    assert pen.Point._fields == ("x", "y")
    path = pen.Path(points=[pen.Point(x=1, y=2)])
    assert json.loads(json.dumps(path._asdict())) == {"points": [{"x": 1, "y": 2}], "count": 1, "out": 0, "out_size": 0}
    assert json.dumps(pen.open_box().name) == '"named"' and pen.open_box().name in {"named"}
    tagged = pen.Tagged(kind=1, as_=pen.TaggedAs(number=8))  # as a string, that would be followed to address 8
    assert tagged._asdict() == {"kind": 1, "as_": {"name": 8, "number": 8}, "corners": ({"x": 0, "y": 0},) * 2}


def test_the_items_of_a_pointer_field_cannot_be_changed_in_vain(pen):
    path = pen.Path(points=[pen.Point()])
    assert type(path.points) is tuple
    path.points += (pen.Point(x=5),)
    assert pen.draw(path) == 5
    assert pen.Path(points=(1, 2)).points == (pen.Point(x=1, y=2),) and pen.Path(points=(1, 2)).count == 1
    with pytest.raises(ValueError, match="no pointer field 'count'"):
        pen.address_of(path, "count")


def test_a_text_field_takes_its_own_value_and_no_device_array(pen):
    box = pen.open_box()
    box.name += "!"
    assert box.name == "named!"
    with pytest.raises(TypeError, match=r"Box\.name must be an int or a buffer"):
        box.name = fakes.DeviceArray(64, (4,))


def test_copies_keep_a_subclass_and_the_shape_of_a_graph(pen):
    class Named(pen.Point):
        def __init__(self, name):
            super().__init__(x=len(name))
            self.name = name

    for twin in (copy.copy(Named("abc")), copy.deepcopy(Named("abc"))):
        assert (type(twin), twin.name, twin.x) == (Named, "abc", 3)
    first = pen.Link()
    first_copy, second_copy = copy.deepcopy([first, pen.Link(next=first)])
    assert second_copy.next == ctypes.addressof(ctypes.c_char.from_buffer(first_copy))
    for _ in range(sys.getrecursionlimit()):
        first = pen.Link(next=first)
    assert copy.deepcopy(first).next not in (0, first.next)
    assert pickle.loads(pickle.dumps(pen.Point(y=4))) == pen.Point(y=4)


def test_each_struct_of_a_long_list_keeps_its_own_string(pen, variable):
    """Past a struct's size in targets, an array looks up each item's own in place of going through all."""
    pen.label([pen.Mixed(name="x" * (number % 7)) for number in range(700)], pen.Tagged())
    assert variable("seen").value == 2100


@pytest.mark.parametrize(
    ("c_name", "pythonic"),
    [("penOpenBox", "open_box"), ("penPoint", "Point"), ("penLink", "Link"), ("PEN_BLUE", "Ink.BLUE")],
)
def test_a_c_name_is_answered_with_the_pythonic_one(pen, c_name, pythonic):
    with pytest.raises(AttributeError, match=f"that is a C name, and here it is {pythonic}$"):
        getattr(pen, c_name)
    with pytest.raises(AttributeError, match=r"has no attribute 'unheard_of'$"):
        _ = pen.unheard_of


def test_other_c_names_are_answered_too(pen):
    with pytest.raises(AttributeError, match="that is a C type, and here its values are plain numbers"):
        _ = pen.penFar
    with pytest.raises(TypeError, match="has no field outSize; here it is out_size"):
        pen.Path(outSize=1)


EXITING = """
import atexit, ctypes, sys
from gpu import pen
pen.library.use(sys.argv[1])
log = open("log.txt", "w")
log.write("flushed")
def poke():
    pen.watch(8, lambda ink, text: 7)
    print("in atexit", pen.poke(8), flush=True)
atexit.register(poke)  # this runs after the bindings' own handler
"""
LAST_CALLBACKS = [
    "pen.at_exit(lambda log=log: 9)",
    "pen.at_exit(ctypes.CFUNCTYPE(ctypes.c_int)(lambda log=log: 9))",
    "atexit.register(pen.at_exit, lambda log=log: 9)",  # the process's first callback is made as it exits
]


@pytest.mark.parametrize("backend", ["ctypes", "cython"])
def test_a_callback_after_the_interpreter_has_gone_is_dropped(backend, pen_package, pen_folder):
    folder = pen_package(backend).parent
    for last in LAST_CALLBACKS:
        printed = support.run(sys.executable, "-c", EXITING + last, pen_folder / "libpen.so", cwd=folder)
        assert printed == "in atexit 7\nthe callback gave 0\n", last
        assert (folder / "log.txt").read_text() == "flushed", last
