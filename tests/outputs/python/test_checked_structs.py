"""What a struct's pointers keep and are checked against, on tests/data/pen. Each test runs against both layers."""

import copy
import ctypes
import gc
import pickle
import weakref

import numpy as np
import pytest
import support


def points(pen, *xs):
    return [pen.Point(x=x) for x in xs]


def test_a_list_sets_its_count_and_reads_back(pen):
    path = pen.Path(points=points(pen, 1, 2, 4))
    assert path.count == 3 and pen.draw(path) == 7
    assert path.points == tuple(points(pen, 1, 2, 4))
    path.points[0].x = 8
    assert pen.draw(path) == 14
    assert ctypes.string_at(pen.address_of(path, "points"), 4) == b"\10\0\0\0"
    assert pen.draw(pen.Path(points=path.points)) == 14 and pen.Path(points=()).count == 0
    assert pen.draw(pen.Path(count=1, points=points(pen, 1, 2))) == 1
    assert pen.Path().points == () and pen.Path(points=64).points == 64
    assert pen.Box(cells=[1, 2]).count == 2


def test_counts_and_sizes_are_checked_however_deep_they_are(pen):
    for bad in (
        pen.Path(points=points(pen, 1), count=2),
        pen.Path(count=1),
        pen.Path(out=bytearray(3), out_size=4),
        pen.Path(points=pen.Point(), count=2),
    ):
        for call, argument in (
            (pen.draw, bad),
            (pen.draw, [bad]),
            (pen.show, pen.Shape(as_=pen.ShapeAs(path=bad))),
            (pen.walk, pen.Link(more=[pen.Path(), bad])),
            (pen.walk, pen.Link(next=pen.Link(next=pen.Link(path=bad)))),
        ):
            with pytest.raises(ValueError, match="the fields beside it say"):
                call(argument)
    with pytest.raises(ValueError, match=r"Box\.cells has 16 bytes"):
        pen.open_box(pen.Box(count=5))
    circle = pen.Link()
    circle.next = circle
    pen.walk(circle)


def test_the_librarys_array_is_copied_only_from_the_member_in_use(pen):
    shape = pen.Shape(kind=1)
    pen.show(shape)
    assert [point.y for point in shape.as_.fresh.made] == [2, 4]
    shape = pen.Shape(kind=0)
    shape.as_.path.points = points(pen, 5)  # its count lies where the other member has a pointer
    pen.show(shape)
    assert shape.as_.fresh.made == 1


def test_characters_in_a_struct(pen, pen_folder):
    text = b"loose"
    box = pen.open_box(pen.Box(loose=text, bits=7))
    assert (box.id, box.name, box.bits, text) == (b"a\0b\0", "named", 7, b"loose")
    assert ctypes.string_at(box.loose) == b"!oose" and ctypes.string_at(pen.address_of(box, "name")) == b"named"
    assert type(box.name) is str and pen.Box().name == "" and pen.Box(name=memoryview(b"abc")[:2]).name == "ab"
    with pytest.raises(OverflowError):
        box.bits = 8
    raw = support.import_copy(pen_folder / "generated" / "ctypes", "c_pen").penBox(id=b"a\0b")
    assert raw.id == b"a\0b\0"


def carriers(pen):
    """Ways to move a path, each of which must take along what it points to."""
    return [
        copy.copy,
        copy.deepcopy,
        lambda path: pen.Link(path=path).path,
        lambda path: pen.Link(more=[pen.Path(), path]).more[1],
        lambda path: copy.copy(pen.Shape(as_=pen.ShapeAs(path=path)).as_.path),
        lambda path: copy.deepcopy(pen.Link(path=path)).path,
    ]


def test_what_a_struct_points_to_lives_as_long_as_any_copy(pen):
    for carry in carriers(pen):
        out = np.zeros(2, np.uint8)
        alive = weakref.ref(out)
        path = carry(pen.Path(points=points(pen, 3, 4), out=out, out_size=2))
        del out
        gc.collect()
        assert pen.draw(path) == 7 and bytes(alive()) == b"xx"
        path.out = None
        gc.collect()
        assert alive() is None


def test_a_buffer_cannot_be_resized_under_a_struct(pen):
    out = bytearray(2)
    link = pen.Link(path=pen.Path(out=out))
    with pytest.raises(BufferError):
        out += bytes(1000)
    link.path = pen.Path()
    out += bytes(1000)


def test_assigning_a_struct_to_itself_keeps_all(pen):
    link = pen.Link(more=[pen.Path(points=points(pen, 1)), pen.Path(points=points(pen, 2))])
    link.path = link.more[0]
    link.path = link.path
    link.more = link.more[::-1]
    gc.collect()
    assert [path.points[0].x for path in (link.path, *link.more)] == [1, 2, 1]


def test_only_a_deep_copy_has_its_own_lists(pen):
    path = pen.Path(points=points(pen, 1))
    shallow, deep = copy.copy(path), copy.deepcopy(path)
    path.points[0].x = 2
    assert (pen.draw(shallow), pen.draw(deep)) == (2, 1)


def test_only_a_struct_without_objects_is_pickled(pen):
    plain = pen.Path(points=64, count=3)
    assert pickle.loads(pickle.dumps(plain)) == plain
    for path in (pen.Path(points=points(pen, 1)), pen.Link(path=pen.Path(out=bytearray(1)))):
        with pytest.raises(TypeError, match="cannot pickle"):
            pickle.dumps(path)


def test_a_result_is_the_callers_own(pen):
    """The compiled layer uses a result again once nobody has it."""
    first, view = pen.open_box(), memoryview(pen.open_box()).cast("B")
    first.count = view[0] = 3
    assert pen.open_box().count == 0 and (first.count, view[0]) == (3, 3)
    pen.open_box().count = 2
    assert pen.open_box().count == 0
    out = bytearray(1)
    pen.open_box().loose = out
    out += bytes(1000)
