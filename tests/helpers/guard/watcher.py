"""Makes the calls, in a process whose `malloc` is AddressSanitizer's, and lists their faults.

The stand-in asks before it touches a range, so one run finds every overrun and survives them.
"""

import contextlib
import ctypes
import gc
import json
import pickle
import struct
import sys
from ctypes import c_char_p, c_int, c_size_t
from dataclasses import dataclass
from pathlib import Path

import support

from guard.arguments import Attempt, raw_address

_LOWEST_ADDRESS = 1 << 16
_GETTER_ROOM = 512  # what docs/overrides.md promises each output of a getter that a contract asks
_SCALARS = {2: "e", 4: "f", 8: "d", 16: "d8x"}  # `struct`'s format of a real number, by the size of its type
_first_poisoned = ctypes.CFUNCTYPE(c_size_t, c_size_t, c_size_t)(("__asan_region_is_poisoned", ctypes.CDLL(None)))


@dataclass(frozen=True)
class Touch:
    label: str
    address: int
    count: int
    size: int
    writes: bool
    fits: bool
    function: str
    content: bytes  # if it is no larger than a scalar


@dataclass(frozen=True)
class Outcome:
    attempt: Attempt
    is_called: bool
    touches: list[Touch]
    error: Exception | None
    overrun_in_getters: set[str]  # which the bindings called, to learn about the arguments

    def overruns(self):
        return {touch.label for touch in self.touches if not touch.fits} | self.overrun_in_getters

    def uses(self, label):
        return any(self.attempt.buffers.get(touch.address) == label for touch in self.touches)

    def is_refused(self, label):
        return isinstance(self.error, ValueError) and not self.uses(label) and not self.overruns()


def _overruns_its_object(address, size):
    """Both layers keep a few bytes inside a Python object, with spare room that the sanitizer knows nothing of."""
    for value in gc.get_objects():
        if id(value) < address < id(value) + type(value).__basicsize__:
            return 0 <= _own_size(value) < size  # packed kernel arguments do not tell theirs
    return False


def _own_size(value):
    if hasattr(value, "_record_"):
        return value._record_.size
    return value.size if hasattr(value, "_address_") else ctypes.sizeof(value)


class Watcher:
    def __init__(self, module, path):
        self.module = module
        self.entered = []
        self.touches = []
        self.buffers = {}
        self.symbol = ""
        self.hooks = {
            "on_entry": ctypes.CFUNCTYPE(None, c_char_p)(lambda name: self.entered.append(name.decode())),
            "may_touch": ctypes.CFUNCTYPE(c_int, c_char_p, c_size_t, c_size_t, c_size_t, c_int, c_int)(self._may_touch),
        }
        self.library = ctypes.CDLL(path)
        for name, hook in self.hooks.items():
            ctypes.c_void_p.in_dll(self.library, name).value = ctypes.cast(hook, ctypes.c_void_p).value

    def _may_touch(self, label, address, count, item, writes, is_on_stack):
        size = count * item
        if is_on_stack:  # a variable of the compiled layer, which has no red zone
            # A getter may be asked about its own arguments. It is then not given the caller's buffer.
            is_asked = self.entered[-1] != self.symbol or label.decode() in self.buffers.values()
            is_asked = is_asked or not any(ctypes.string_at(address, _GETTER_ROOM))  # no variable has such room
            is_untyped_pointer = (count, item) == (ctypes.sizeof(c_size_t), 1)  # a result behind a `void *`
            fits = count <= 1 or is_untyped_pointer or size <= (_GETTER_ROOM if is_asked else ctypes.sizeof(c_int))
        elif address < _LOWEST_ADDRESS:
            fits = not size
        else:
            fits = not _first_poisoned(address, size)
            fits = fits and (address in self.buffers or not _overruns_its_object(address, size))
        content = ctypes.string_at(address, size) if fits and size in _SCALARS else b""
        self.touches.append(Touch(label.decode(), address, count, size, bool(writes), fits, self.entered[-1], content))
        return fits

    def attempt(self, call, attempt):
        self.entered, self.touches, self.buffers, self.symbol = [], [], attempt.buffers, call.symbol
        gc.freeze()  # `gc.get_objects` then lists only what this attempt makes
        error = None
        try:
            given = {name: recipe.make(self.module, attempt) for name, recipe in call.arguments.items()}
            with self._state(call.state):
                getattr(self.module, call.function)(**given)
        except Exception as raised:
            error = raised
        own = [touch for touch in self.touches if touch.function == call.symbol]
        others = {f"{t.function}'s {t.label}" for t in self.touches if t.function != call.symbol and not t.fits}
        return Outcome(attempt, call.symbol in self.entered, own, error, others)

    @contextlib.contextmanager
    def _state(self, state):
        variables = {name: ctypes.c_longlong.in_dll(self.library, name) for name in state}
        before = {name: variable.value for name, variable in variables.items()}
        for name, variable in variables.items():
            variable.value = state[name]
        try:
            yield
        finally:
            for name, variable in variables.items():
                variable.value = before[name]

    def faults(self, call, on_device=False):
        roomy = self.attempt(call, Attempt(on_device))
        is_refused = not roomy.is_called and isinstance(roomy.error, TypeError | ValueError)
        if call.is_refused and not is_refused:
            yield "the call is not refused"
        if call.is_refused or (call.may_be_refused and is_refused):
            return
        if roomy.error or not roomy.is_called:
            yield f"the call fails: {roomy.error!r}"
            return
        yield from (f"{label} is overrun" for label in roomy.overruns())
        unreached = call.reaches - {touch.label for touch in roomy.touches}
        yield from (f"{label} is always null" for label in unreached)
        for touch in roomy.touches:
            if touch.label in call.on_device and touch.address not in (*roomy.attempt.buffers, raw_address()):
                yield f"{touch.label} is the bindings' own memory, and not the device's"
        if not roomy.overruns():
            yield from self._at_the_limits(call, roomy)
            yield from self._numbers(call)
        if roomy.attempt.had_choice and not on_device:
            yield from self.faults(call, on_device=True)

    def _at_the_limits(self, call, roomy):
        """The call with roomy buffers has shown how much of each the documentation allows it to use."""
        buffers = roomy.attempt.buffers
        used = {buffers[touch.address]: touch for touch in roomy.touches if touch.address in buffers}
        sizes = {label: touch.size or 1 for label, touch in used.items()}

        def attempt(**changes):
            return self.attempt(call, Attempt(roomy.attempt.on_device, **{"sizes": sizes} | changes))

        exact = attempt() if sizes else roomy
        if exact.error or exact.overruns():
            yield f"buffers of the documented sizes {sizes} fail: {exact.error or exact.overruns()!r}"
            return
        for label, touch in used.items():
            if touch.size:
                yield from _wrong_buffers(label, touch, roomy.attempt.sides[label], attempt)
        yield from _short_lists(roomy, sizes, attempt)

    def _numbers(self, call):
        """A float arrives in the type that the library reads. So does an int, unless it is refused."""
        for label in call.scalars:
            for number in (1.5, 1):
                outcome = self.attempt(call, Attempt(False, numbers={label: number}))
                seen = [touch for touch in outcome.touches if touch.label == label]
                arrives = seen and seen[-1].content == struct.pack(_SCALARS[seen[-1].size], number)
                if not arrives and not (number == 1 and not seen and isinstance(outcome.error, TypeError)):
                    yield f"{label} does not arrive as {number}"


def _wrong_buffers(label, touch, side, attempt):
    if not attempt(short=label).is_refused(label):
        yield f"{touch.label} is not refused when one byte short"
    if touch.writes and attempt(read_only=label).uses(label):
        yield f"{touch.label} is written to when read-only"
    if side and attempt(misplaced=label).uses(label):
        yield f"{touch.label} is used by the {side} when on the {'device' if side == 'host' else 'host'}"
    if side == "device" and touch.size > 2 and attempt(gapped=label).uses(label):
        yield f"{touch.label} is used between its rows"


def _short_lists(roomy, sizes, attempt):
    """A list that gives its own count may be shorter, and is then not overrun."""
    counts = {touch.label: touch.count for touch in roomy.touches}
    for label, length in roomy.attempt.lengths.items():
        documented = sizes | {label: min(length, counts.get(label, length))}
        if documented[label] < length and attempt(sizes=documented).error:
            yield f"{label} must be longer than documented"
        elif attempt(sizes=documented, short=label).overruns():
            yield f"{label} is not refused when one item short"


def main(package, library, release, stub, plan):
    module = support.import_copy(package, library)
    watcher = Watcher(module, stub)
    module.library.use(stub, release)
    faults = set()
    for call in pickle.loads(Path(plan).read_bytes()):
        name = f"{call.function} {call.case}".strip()
        print(name, file=sys.stderr)  # if the sanitizer ends the process, its report follows this
        faults.update(f"{name}: {fault}" for fault in watcher.faults(call))
    print(json.dumps(sorted(faults)))


if __name__ == "__main__":
    main(*sys.argv[1:])
