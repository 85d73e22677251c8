"""`gpu_bindgen.generate`, as a build script uses it."""

import sys
from pathlib import Path

import pytest
import support
from loopback import tree

import gpu_bindgen


def test_it_does_what_the_command_does_and_prints_nothing(project, capsys):
    project.write({"wanted.txt": "toy_c*"})
    project.generate("--lib", "toy", "--versions", "1.10", "--symbols", "wanted.txt")
    for number, symbols in enumerate((["toy_c*"], project.root / "wanted.txt")):
        out = project.root / str(number)
        result = gpu_bindgen.generate(
            "toy", versions="1.10", symbols=symbols, out=out, config=project.root / "bindgen.yaml"
        )
        assert tree(out) == tree(project.out)
        expected = gpu_bindgen.Generated("toy", "1.10", {"names": out / "names"}, {"names": {}}, [], {"names": []})
        assert result.libraries == [expected]
    assert capsys.readouterr() == ("", "")


def test_a_check_returns_the_differences(project, monkeypatch):
    monkeypatch.chdir(project.root)
    missing = gpu_bindgen.generate(check=True).differences
    assert (missing[0].kind, missing[0].path) == ("missing", Path("generated/names/toy.txt"))
    assert not project.out.exists()
    assert gpu_bindgen.generate().differences == missing
    assert gpu_bindgen.generate(check=True).differences == []


def test_one_value_stands_for_a_list_and_what_is_left_out_is_told(project, monkeypatch):
    monkeypatch.chdir(project.root)
    project.write(
        {"own.h": "#include <dep.h>\nint NAME(dep);\n#define OWN_CALL(x) (x)\n", "inc/dep.h": "typedef int dep;"}
    )
    result = gpu_bindgen.generate("own", header="own.h", include_dirs="inc", defines="NAME=own_a", backends="names")
    assert (project.out / "names/own.txt").read_text() == "own_a 1.0\n"
    assert list(result.libraries[0].left_out["names"]) == ["OWN_CALL"]


def test_errors_are_raised_with_their_parts(project, monkeypatch):
    monkeypatch.chdir(project.root)
    with pytest.raises(gpu_bindgen.EnvironmentFailure, match="the cache lacks"):
        gpu_bindgen.generate(offline=True)
    with pytest.raises(gpu_bindgen.InputError, match="empty"):
        gpu_bindgen.generate(symbols=[])
    project.write({"bindgen.yaml": "\nlibraries: [cublass]"})
    with pytest.raises(gpu_bindgen.InputError) as caught:
        gpu_bindgen.generate()
    assert caught.value.where == "bindgen.yaml:2" and caught.value.hint.startswith("did you mean cublas")


def test_it_is_typed(tmp_path):
    script = "import gpu_bindgen\n\nname: str = gpu_bindgen.generate('cublas').libraries[0].library\n"
    (tmp_path / "script.py").write_text(script + "gpu_bindgen.generate(versions=12.4)  # type: ignore[arg-type]\n")
    assert "Success" in support.run(sys.executable, "-m", "mypy", "--strict", "script.py", cwd=tmp_path)
