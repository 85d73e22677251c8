"""What a library keeps, and when that is let go, on tests/data/pen. Each test runs against both layers."""

import contextlib
import gc
import sys
import tracemalloc
import weakref

import numpy as np
import pytest
from fakes import DeviceArray, Tensor


class Task:
    def __init__(self, result=None):
        self.runs, self.result = [], result

    def __call__(self, *arguments):
        self.runs.append(arguments)
        return self.result


def is_alive(reference):
    gc.collect()
    return reference() is not None


def test_options_are_kept_and_refreshed_until_the_handle_is_destroyed(pen):
    log = np.zeros(8, np.uint8)
    values, alive = [log, 8], weakref.ref(log)
    it = pen.create([pen.Option.LOG, pen.Option.LOG_SIZE], values)
    pen.finish(it)
    assert bytes(log[:4]) == b"done" and values[0] is log and values[1] == 4
    del log, values
    with pytest.raises(pen.Error):
        pen.destroy(0)
    assert is_alive(alive)
    pen.destroy(it)
    assert not is_alive(alive)
    with pytest.raises(ValueError, match=r"values\[0\] has 8 bytes, and the call uses 9"):
        pen.create([pen.Option.LOG, pen.Option.LOG_SIZE], [bytearray(8), 9])
    with pytest.raises(TypeError, match="read-only"):
        pen.create([pen.Option.LOG, pen.Option.LOG_SIZE], [bytes(8), 8])


def test_a_callback_is_kept_until_the_handle_is_destroyed(pen):
    watcher = Task(5)
    runs, alive = watcher.runs, weakref.ref(watcher)
    pen.watch(8, watcher)
    del watcher
    assert is_alive(alive) and pen.poke(8) == 5 and runs == [(pen.Ink.BLUE, "poke")]
    pen.destroy(8)
    assert not is_alive(alive)


def test_an_attributes_array_is_kept_until_it_is_replaced(pen):
    first, second = Tensor(64, 8), Tensor(128, 8)
    alive = [weakref.ref(first), weakref.ref(second)]
    pen.set_attribute_value(8, pen.Attribute.NIB, first)
    del first
    assert is_alive(alive[0])
    pen.set_attribute_value(8, pen.Attribute.NIB, second)
    del second
    assert [is_alive(reference) for reference in alive] == [False, True]
    pen.destroy(8)
    assert not is_alive(alive[1])


@pytest.mark.parametrize(("stream", "runs", "kept"), [(0, 1, False), (1, 2, True), (2, 0, False)])
def test_a_callback_is_let_go_once_it_has_run_unless_it_was_recorded(stream, runs, kept, pen):
    task, data = Task(), np.zeros(1)
    seen, alive, address = task.runs, [weakref.ref(task), weakref.ref(data)], data.ctypes.data
    pen.later(stream, task, data)
    del task, data
    for _ in range(runs):
        assert all(map(is_alive, alive))
        pen.run_task()
    assert seen == [(address,)] * max(runs, 1)
    assert [is_alive(reference) for reference in alive] == [kept, kept]


@pytest.mark.parametrize("watcher", [lambda *_: 1 / 0, lambda *_: None, lambda *_: 2**32 + 5, lambda *_: sys.exit()])
def test_a_callback_that_fails_gives_zero_and_is_reported(watcher, pen, monkeypatch):
    reported = []
    monkeypatch.setattr(sys, "unraisablehook", lambda event: reported.append(event.exc_type))
    pen.watch(8, watcher)
    assert pen.poke(8) == 0 and len(reported) == 1
    pen.destroy(8)


def mixed_calls(pen):
    """A function that makes one call of each kind that a loop would."""
    link, out, arguments = pen.Link(), bytearray(8), pen.pack("Pi", 1, 2)
    array, width = DeviceArray(64, (2,)), pen.Attribute.WIDTH

    def calls():
        link.path = pen.Path(points=[pen.Point(x=1), (2, 3)], out=out, out_size=8)
        link.more = [link.path, link.more[0]]
        arguments[1] = pen.draw(link.path) + len(link.path.points) + pen.points()[0].x
        pen.launch(arguments, [8, 4])
        pen.launch(pen.pack("Ps", array, link.path), [8, 4])
        pen.launch([array, np.int32(1)], [8, 4])
        pen.copy(out, b"12", 2)
        pen.send(array, 8, None)
        pen.set_attribute_value(8, width, 3)
        return pen.get_attribute_value(8, width), pen.states(), pen.sum([1], [2])

    return calls


def test_calls_grow_no_memory(pen):
    hot = mixed_calls(pen)

    def allocated(rounds):
        for _ in range(rounds):
            hot()
            pen.later(2, lambda data: None, bytearray(1))
            pen.watch(pen.create([pen.Option.TIME], [0]), lambda *_: 0)
            pen.destroy(8)
            pen.list_points()
            with contextlib.suppress(pen.Error):
                pen.check()
        gc.collect()
        return tracemalloc.get_traced_memory()[0]

    if sys.version_info < (3, 11):  # Python 3.10 allocates a cache for a function when it has run 1,024 times
        allocated(1024)
    tracemalloc.start()
    try:
        before = allocated(50)
        assert allocated(500) - before < 2000
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize("pen", ["cython"], indirect=True)
def test_the_compiled_layer_runs_no_python_frame(pen):
    hot, frames = mixed_calls(pen), []
    hot()
    sys.setprofile(lambda frame, event, _: event == "call" and frames.append(frame.f_code.co_name))
    try:
        hot()
    finally:
        sys.setprofile(None)
    assert frames == ["calls"]
