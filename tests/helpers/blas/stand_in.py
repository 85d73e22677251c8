"""A libcublas or libhipblas whose device memory is the host's, and whose routines are reference BLAS and LAPACK.

Both take BLAS's arguments in BLAS's order, so a routine is forwarded from its prototype alone.
"""

import re

import support
from guard import pages

_START = """
static int pointer_mode;
static void *current_stream;
int API(Create)(void **handle) { static size_t last = 1 << 20; *handle = (void *)(last += 16); return 0; }
int API(Destroy)(void *handle) { return pointer_mode = 0; }
int API(SetPointerMode)(void *handle, int mode) { pointer_mode = mode; return 0; }
int API(GetPointerMode)(void *handle, int *mode) { *mode = pointer_mode; return 0; }
int API(SetStream)(void *handle, void *stream) { current_stream = stream; return 0; }
int API(GetStream)(void *handle, void **stream) { *stream = current_stream; return 0; }
int API(SetWorkspace)(void *handle, void *workspace, size_t size) { return 0; }
typedef float _Complex cuComplex, hipComplex, hipblasComplex;
typedef double _Complex cuDoubleComplex, hipDoubleComplex, hipblasDoubleComplex;
#define INT(value) &(int){value}
#define ONE (size_t)1
static double work[2000];
"""
_ITEM_SIZES = {"s": 4, "d": 8, "c": 8, "z": 16}
_TYPED = {  # the routine that an `Ex` one is, where that is not its name after the precision
    "dot": {"c": "cdotu", "z": "zdotu"},
    "dotc": {"s": "sdot", "d": "ddot"},
    "nrm2": {"c": "scnrm2", "z": "dznrm2"},
    "asum": {"c": "scasum", "z": "dzasum"},
    "rot": {"c": "csrot", "z": "zdrot"},
    "iamax": {precision: f"i{precision}amax" for precision in "sdcz"},
}
_LAPACK = {  # {0} and so on are a call's arrays for the matrix of number `i`, and `ld` their leading dimensions
    "getrf": "{name}(INT(n), INT(n), {0}, {ld[0]}, {1}, (int *)info + i);",
    "getrs": "{name}({trans}, INT(n), INT(nrhs), {0}, {ld[0]}, {1}, {2}, {ld[1]}, info, ONE);",
    "geqrf": "{name}(INT(m), INT(n), {0}, {ld[0]}, {1}, work, INT(500), info);",
    "getri": '{copy}("A", INT(n), INT(n), {0}, {ld[0]}, {2}, {ld[1]}, ONE);'
    "{name}(INT(n), {2}, {ld[1]}, {1}, work, INT(500), (int *)info + i);",
    "gels": "*(int *)info = 0;"
    "{name}({trans}, INT(m), INT(n), INT(nrhs), {0}, {ld[0]}, {1}, {ld[1]}, work, INT(500), (int *){3} + i, ONE);",
    "trtri": '{copy}("A", INT(n), INT(n), {0}, {ld[0]}, {1}, {ld[1]}, ONE);'
    "{name}({uplo}, {diag}, INT(n), {1}, {ld[1]}, INT(0), ONE, ONE);",
}


class StandIn:
    """`path` is the library, and `judged` lists the routines that it has."""

    def __init__(self, routines, folder):
        self._dialect = dialect = routines[0].dialect
        self._exports = support.nm_exports(pages.reference("blas")) | support.nm_exports(pages.reference("lapack"))
        self._plain = {_stem(routine): routine for routine in routines if not routine.name.endswith("_64")}
        bodies = {routine: self._body(routine) for routine in routines}
        self.judged = [routine for routine, body in bodies.items() if body]
        functions = (f"int {each.symbol}({_declared(each)}) GUARDED({bodies[each]})\n" for each in self.judged)
        naming = f"#define API(name) {dialect.library}##name{'##' * bool(dialect.suffix)}{dialect.suffix}"
        self.path = pages.stand_in(folder / f"lib{dialect.library}-reference.so", naming + _START + "".join(functions))

    def _body(self, routine):
        """Return the C statements of a routine, or None if there is no reference for it."""
        family, batch, is_ex = re.fullmatch(r"(.*?)((?:strided|grouped)?batched)?(ex)?", _stem(routine)).groups()
        family = family.removesuffix("3m")
        if family[1:].startswith(("etvector", "etmatrix")):
            return _copy(routine)
        if not is_ex or len(routine.precisions) == 1:
            return self._batch(routine, family, batch)
        selector = next(name for name in routine.names if name.endswith(("Type", "type")))
        typed = {each: _TYPED.get(family, {}).get(each, each + family) for each in routine.precisions}
        bodies = {self._dialect.data_types[each]: self._batch(routine, name, batch) for each, name in typed.items()}
        return all(bodies.values()) and "".join(f"if ({selector} == {t}) {{ {body} }}" for t, body in bodies.items())

    def _batch(self, routine, name, batch):
        if f"{name}_" not in self._exports:
            return None
        call = self._lapack if name[1:] in _LAPACK else self._call
        given = {each.name.removesuffix("array"): f"{each.name}[i]" for each in routine.parameters if each.is_table}
        given |= self._strided(routine, name)
        if batch != "groupedbatched":
            count = next((each for each in routine.names if each in ("batchCount", "batchSize")), 1)
            return f"for (int i = 0; i < {count}; i++) {{ {call(routine, name, given)} }}"
        for each in routine.parameters:
            if each.name.endswith("_array"):
                is_scalar, size = each.name.startswith(("alpha", "beta")), _ITEM_SIZES[name[0]]
                given[each.name[:-6]] = f"{each.name} + g * {size}" if is_scalar else f"{_typed(each)}[g]"
        loops = "for (int g = 0, i = 0; g < group_count; g++) for (int j = 0; j < {}[g]; j++, i++)"
        sizes = next(each for each in routine.parameters if each.name == "group_size")
        return f"{loops.format(_typed(sizes))} {{ {call(routine, name, given)} }}"

    def _strided(self, routine, name):
        """Return the address of member `i` of each strided array. A stride belongs to the last pointer before it."""
        sizes = {each.name: each.size for each in self._plain.get(name, routine).parameters if each.is_pointer}
        addresses, pointer = {}, None
        for each in routine.parameters:
            if each.is_pointer:
                pointer = each
            elif each.name.startswith("stride") and (size := sizes.get(pointer.name) or pointer.size):
                addresses[pointer.name] = f"({pointer.name} + i * {each.name} * {size})"
        return addresses

    def _lapack(self, routine, name, given):
        """Return the call of a solver. Pivots with no stride follow each other."""
        given = {pivots: f"(int *){pivots} + i * n" for pivots in ("P", "devIpiv", "ipiv")} | given
        pointers = [each.name for each in routine.parameters if each.is_pointer]
        arrays = [given.get(each.removesuffix("array"), given.get(each, each)) for each in pointers]
        numbers = {each.name: self._argument(each, each.name) for each in routine.parameters if not each.is_pointer}
        ld = [value for each, value in numbers.items() if each.startswith("ld")]
        return _LAPACK[name[1:]].format(*arrays, **numbers, ld=ld, name=f"{name}_", copy=f"{name[0]}lacpy_")

    def _call(self, routine, name, given):
        """Return the call of a reference routine. `given` has the expressions that replace parameters."""
        plain, before = self._plain[name], ""
        parameters = [each for each in plain.parameters[1:] if each.name != "result"]
        if "transa" in routine.names:  # some of hipBLAS's batches differ from their routine in this name
            given = {"trans": "transa"} | given
        if name.endswith("trmm"):  # BLAS's works in place
            parameters = [each for each in parameters if each.name not in ("C", "ldc")]
            if "C" in routine.names:
                source, target = given.get("B", "B"), given.get("C", "C")
                before = f'{name[0]}lacpy_("A", INT(m), INT(n), {source}, INT(ldb), {target}, INT(ldc), ONE);'
                given = given | {"B": target, "ldb": "ldc"}
        arguments = [self._argument(each, given.get(each.name, each.name)) for each in parameters]
        arguments += ["INT(0)"] * name.endswith(("tpttr", "trttp"))
        arguments += ["ONE" for each in parameters if self._dialect.letters_of(each.name)]
        if "result" not in plain.names:
            return f"{before} {name}_({', '.join(arguments)});"
        returned = plain.parameters[-1].item
        stored = routine.parameters[routine.names.index("result")].item.replace("void", returned)
        return f"extern {returned} {name}_(); (({stored} *)result)[i] = {name}_({', '.join(arguments)});"

    def _argument(self, parameter, value):
        if letters := self._dialect.letters_of(parameter.name):
            return f'&"{letters[1]}"[{value} - {letters[0]}]'
        return value if parameter.is_pointer else f"INT({value})"


def _stem(routine):
    return re.sub("^(cu|hip)blas|_v2|_64|WithFlags|Outofplace", "", routine.symbol).lower()


def _declared(routine):
    def type_of(parameter):
        if parameter.is_pointer:
            return "void **" if parameter.is_table else "char *"
        return "int64_t" if re.search("64|long|Handle|Stream|Stride", parameter.type) else "int"

    return ", ".join(f"{type_of(parameter)} {parameter.name}" for parameter in routine.parameters)


def _typed(parameter):
    return f"(({'int64_t' if parameter.item == 'int64_t' else 'int'} *){parameter.name})"


def _copy(routine):
    source, target = (parameter.name for parameter in routine.parameters if parameter.is_pointer)
    if "rows" in routine.names:
        call = f'lacpy_("A", INT(rows), INT(cols), {source}, INT(lda), {target}, INT(ldb), ONE);'
    else:
        call = f"copy_(INT(n), {source}, INT(incx), {target}, INT(incy));"
    return "".join(f"if (elemSize == {_ITEM_SIZES[precision]}) {precision}{call}" for precision in "sdz")
