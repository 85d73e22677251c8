"""`rust.share_types`: each type has one owner, and the other crates re-export it."""

import re
import shutil

import pytest
import support
from loopback import write

from gpu_bindgen import ir

SHARE = ("--backend", "rust", "--option", "rust.share_types=true")


@pytest.mark.large
def test_the_five_crate_example_needs_no_cast_and_needs_the_option(tmp_path):
    ignored = shutil.ignore_patterns("generated", "target", "Cargo.lock")
    project = shutil.copytree(support.ROOT / "examples/rust-together", tmp_path / "example", ignore=ignored)
    assert not re.search(r" as \S+[,;)]|transmute", (project / "src/main.rs").read_text())
    assert "warning" not in support.bindgen("generate", cwd=project).err
    check = (support.tool("cargo"), "clippy", "--offline", "--", "-Dwarnings")
    support.run(*check, cwd=project)

    support.bindgen("generate", "--option", "rust.share_types=false", cwd=project)
    with pytest.raises(AssertionError, match="mismatched types"):
        support.run(*check, cwd=project)


def test_siblings_may_have_other_releases_names_and_selections(tmp_path):
    """cuBLAS 13 takes a type that the runtime's enabled release lacks, and that its selection does not reach."""
    manifest = """
        [package]
        name = "app"
        edition = "2021"
        [dependencies]
        cublas-sys = { path = "generated/rust/cublas", features = ["v13_0"] }
        cudart-sys = { path = "generated/rust/cudart", features = ["v12_9"] }
    """
    program = """
        pub unsafe fn attach(stream: cudart_sys::cudaStream_t) -> cublas_sys::cublasStatus_t {
            cublas_sys::cublasSetStream(std::ptr::null_mut(), stream)
        }
    """
    names = "cuInit\ncudaStreamCreate\ncublasSetStream\ncublasCgemm\ncublas*Emulation*"
    write(tmp_path, {"Cargo.toml": manifest, "src/lib.rs": program, "names.txt": names})
    libraries = ("--lib", "cuda", "--lib", "cudart", "--lib", "cublas")
    flags = (*SHARE, "--symbols", "names.txt", "--option", "rust.crate_name={lib}-sys")
    support.bindgen("generate", *libraries, "--versions", "12.9-13.0", *flags, cwd=tmp_path)
    support.run(support.tool("cargo"), "check", "--offline", cwd=tmp_path)

    (tmp_path / "names.txt").write_text("cublasSetStream\ncublasCgemm\ncublas*Emulation*")
    checked = support.bindgen("verify", "--out", "generated", "--lib", "cublas", *flags, cwd=tmp_path)
    assert re.search(r"cublas rust: \d+ facts", checked.out)


def test_a_missing_sibling_is_named(tmp_path):
    flags = ("--lib", "curand", "--versions", "13.0", *SHARE)
    warnings = support.bindgen("generate", *flags, cwd=tmp_path).err
    assert "needs that of cuda beside it" in warnings and "needs that of cudart beside it" in warnings
    assert "takes types from the crate cuda" in support.bindgen("verify", *flags, cwd=tmp_path).out


def test_a_name_without_the_librarys_cannot_name_a_sibling(tmp_path):
    flags = ("--lib", "curand", "--versions", "13.0", *SHARE, "--option", "rust.crate_name=random")
    assert "put {lib} in the name" in support.bindgen("generate", *flags, cwd=tmp_path, status=2).err


@pytest.mark.large
def test_every_type_that_two_crates_have_has_one_owner():
    owners = {}
    for library in support.LIBRARIES:
        api = support.api(library)
        family = "AMD" if library in support.FROM_DEBIAN else "NVIDIA"
        for key, variants in api.types.items():
            if not isinstance(variants[-1].value, ir.Typedef) and key != "struct FILE":
                owner = dict(api.spec.imported_types).get(ir.bare_name(key), library)
                owners.setdefault((family, key), set()).add(owner)
    assert {key: libraries for key, libraries in owners.items() if len(libraries) > 1} == {}


@pytest.mark.large
def test_every_crate_builds_with_its_siblings(tmp_path):
    support.bindgen("generate", *SHARE, "--out", tmp_path)
    (tmp_path / "rust/Cargo.toml").write_text(f'[workspace]\nresolver = "2"\nmembers = {list(support.LIBRARIES)}')
    check = ("clippy", "--offline", "--no-default-features", "--", "-Dwarnings")
    support.run(support.tool("cargo"), *check, cwd=tmp_path / "rust")
