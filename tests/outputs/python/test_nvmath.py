"""The maths libraries beside nvmath-python 1.0.0: code moves by changing an import."""

import ast
import re
import sys

import freshness
import pytest
import support

from gpu_bindgen.fetch.index import Index

MODULES = {"cufft": "cufft", "curand": "curand", "cusolverDn": "cusolverdn", "cusparse": "cusparse"}
DIFFERENT = {
    "nvmath-python has it for its own use": ["_xt_set_jit_callback", "_xt_set_jit_callback_12_7"],
    "it makes two functions of sp_gemm_estimate_memory": [f"sp_gemm_estimate_memory_buffersize{n}" for n in (2, 3)],
    "we take an address, and no sequence": [
        "xt_set_jit_callback",
        *(f"{precision}{name}_batched" for precision in "sdcz" for name in ("potrf", "potrs")),
    ],
    "we take a struct for the complex number": [
        f"{precision}{name}_compress" for precision in "cz" for name in ("nnz", "csr2csr")
    ],
}
"""docs/compat.md lists them too."""
WORK_SIZES = re.compile(r"(xt_)?(make_plan|get_size).*")
"""These return an int as nvmath-python's do, unless the plan has several GPUs."""


@pytest.fixture(scope="module")
def theirs():
    wanted = tuple(f"nvmath/bindings/{name}.p" for name in (*MODULES, "cusolver"))
    files = Index().read("nvmath-python", "1.0.0", lambda name: name.startswith(wanted))
    return {name.rpartition("/")[2]: data.decode() for name, data in files.items()}


def python_type(c_type):
    """What a Python caller passes or gets. A function with no declared result returns None or a tuple."""
    if c_type in ("", "object", "tuple"):
        return "object"
    return {"float": "float", "double": "float", "complex": "complex", "str": "str"}.get(c_type, "int")


def signatures(pxd):
    found = {}
    for result, name, parameters in re.findall(r"(?m)^cpdef (?:(.*?) )?(\w+)\((.*?)\)", pxd):
        declared = (parameter.rpartition(" ") for parameter in parameters.split(", ") if parameter)
        found[name] = python_type(result), [(name, python_type(type)) for type, _, name in declared]
    return found


def serves(ours, theirs):
    """Where we take any object, an int is an address as it is there."""
    if ours is None or ours[0] != theirs[0] or len(ours[1]) != len(theirs[1]):
        return False
    pairs = zip(ours[1], theirs[1], strict=True)
    return all(own == other or (own, other[1]) == ((other[0], "object"), "int") for own, other in pairs)


def test_nearly_every_function_has_the_same_signature(theirs):
    total, different = 0, []
    for their_name, our_name in MODULES.items():
        ours = signatures((freshness.generated(our_name) / "cython" / f"{our_name}.pxd").read_text())
        expected = signatures(theirs[f"{their_name}.pxd"])
        expected |= {name: ("object", expected[name][1]) for name in filter(WORK_SIZES.fullmatch, expected)}
        total += len(expected)
        different += [name for name, signature in expected.items() if not serves(ours.get(name), signature)]
    assert sorted(different) == sorted(name for names in DIFFERENT.values() for name in names)
    assert total == 931 and len(different) <= 0.02 * total


def classes(stub):
    found = {}
    for node in ast.parse(stub).body:
        if isinstance(node, ast.ClassDef):
            members = (each for each in node.body if isinstance(each, ast.Assign | ast.AnnAssign))
            names = (re.match(r"\w+", ast.unparse(each))[0] for each in members)
            found[node.name] = {name for name in names if not name.startswith("_")}
    return found


@pytest.mark.parametrize(("their_name", "our_name"), [*MODULES.items(), ("cusolver", "cusolverdn")])
def test_enums_and_errors_have_the_same_names(their_name, our_name, theirs):
    ours = classes((freshness.generated(our_name) / "ctypes" / f"{our_name}.pyi").read_text())
    expected = classes(theirs[f"{their_name}.pyi"])
    assert expected and expected.keys() - ours.keys() == set()
    assert {name: members - ours[name] for name, members in expected.items() if members - ours[name]} == {}


def test_numpy_is_imported_only_when_a_dtype_is_asked_for():
    program = """if True:
        import sys
        from generated.ctypes import cusparse
        cusparse.library.use(version="13.0")
        attribute, dtype_of = cusparse.SpMatAttribute.FILL_MODE, cusparse.get_sp_mat_attribute_dtype
        print("numpy" in sys.modules, dtype_of(attribute) == sys.modules["numpy"].int32)
    """
    assert support.run(sys.executable, "-c", program, cwd=freshness.generated("cusparse").parent) == "False True\n"
