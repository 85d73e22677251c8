"""The judge of extents: reference BLAS and LAPACK, given arrays that end at a guard page."""

import pytest
from guard import pages

from blas import calls

FEWEST_CALLS, MOST_CALLS = 8, 100
DIMENSIONS = ("m", "n", "k", "rows", "cols", "batchCount", "batchSize")


def place(values, is_on_device):
    guarded = pages.Guarded.holding(values)
    return guarded if is_on_device else guarded.host


def items_of(array):
    return getattr(array, "host", array)


def refill(call):
    """Undo what a call has written, since the values can decide which items the next one touches."""
    for parameter in (each for each in call.pointers if not each.is_table):
        items_of(call.arrays[parameter.name])[:] = call.values(parameter, call.counts[parameter.name])


def status_of(error_class, function, *arguments):
    try:
        function(*arguments)
    except error_class as error:
        return error.status
    return 0


def faults(module, routine, precision):
    """Yield what is wrong with a routine's extents. Calls are made until each array's last item has been needed."""
    function, handle = getattr(module, routine.name), module.create()
    error_class = getattr(module, routine.dialect.error)
    unneeded = {parameter.name for parameter in calls.Call(routine, precision, 0, False).pointers}
    if "getri" in routine.name:  # LAPACK documents n pivots, and has no use for the last
        unneeded -= {"P", "ipiv"}
    if "Trsm" in routine.symbol:  # BLAS has no use for the inverses of the diagonal blocks
        unneeded.remove("invA")
    for seed in range(MOST_CALLS):
        call = calls.Call(routine, precision, seed, may_be_empty=seed % 2)
        if status := status_of(error_class, call.make, module, handle, place):
            yield f"{call} {'overruns' if status == pages.FAULTED else 'is invalid with'} {call.counts}"
            return
        is_degenerate = any(call.numbers.get(name) == 1 for name in DIMENSIONS)  # many wrong formulas are right then
        for parameter in (each for each in call.pointers if call.counts[each.name]):
            short = pages.Guarded.holding(items_of(call.arrays[parameter.name])[:-1])
            refused = short if call.is_on_device(parameter) else short.host
            with pytest.raises(ValueError, match=f"{parameter.keyword} has {short.host.nbytes} bytes"):
                function(*call.arguments(handle, call.arrays | {parameter.name: refused}))
            if parameter.name in unneeded and not is_degenerate:
                refill(call)
                unchecked = call.arguments(handle, call.arrays | {parameter.name: short.address})
                if status_of(error_class, function, *unchecked) == pages.FAULTED:
                    unneeded.remove(parameter.name)
        if not unneeded and seed + 1 >= FEWEST_CALLS:
            return
    yield from (f"{routine.name} never needs the last item of {name}" for name in unneeded)
