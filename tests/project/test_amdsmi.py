"""AMD SMI beside what AMD and Debian made of it: the real library, AMD's Python package, and its declarations."""

import json
import os
import shutil
import sys
from pathlib import Path

import amdsmi_peer
import debs
import faking
import freshness
import packages
import pytest
import support

from gpu_bindgen.ir.releases import Release

pytestmark = pytest.mark.large
DEBIAN = {"6.1": ("libamd-smi0", (24, 5, 2)), "10.1": ("libamd-smi27", (27, 1, 0))}
"""By release: the package with the real library, and the version that it reports."""
NEEDED = ("libc6", "libgcc-s1", "libstdc++6", "libe-smi64-1", "libmnl0", "libnl-3-200", "libnl-genl-3-200")


def real_library(release):
    return next((debs.of_release(DEBIAN[release][0], "amdsmi", release) / debs.LIB).glob("libamd_smi.so.*.*"))


@pytest.mark.parametrize("release", DEBIAN)
def test_the_exports_of_amdsmi_are_the_real_librarys(release, tmp_path):
    path = real_library(release)
    exported = {name.partition("@")[0] for name in support.nm_exports(path) if name.startswith("amdsmi_")}
    bound = support.api("amdsmi", release).units[Release.parse(release)].symbols.keys()
    assert exported <= bound and len(exported) > 150
    flags = ("--lib", "amdsmi", "--versions", release, "--backend", "c", "--library", path)
    assert "\n0 differences" in support.bindgen("verify", *flags, cwd=tmp_path).out


WITH_NO_DEVICE = """
import json, sys
from gpu import amdsmi
amdsmi.library.use(sys.argv[1])
release = amdsmi.library.version
amdsmi.init(0)  # no kind of processor, so that it opens no device
try:
    amdsmi.get_gpu_device_uuid(4096)
except amdsmi.AmdSmiError as error:
    failure = [error.status.name, error.text]
version = amdsmi.get_lib_version()
print(json.dumps([release, version.build, amdsmi.get_socket_handles(), *failure]))
amdsmi.shut_down()
"""


@pytest.mark.parametrize("release", DEBIAN)
def test_the_real_amdsmi_is_identified_and_answers(release, tmp_path):
    """It may need a newer libc than this machine's, so Python runs under that of Debian's unstable suite."""
    shutil.copytree(freshness.generated("amdsmi") / "ctypes", tmp_path / "gpu")
    folders = [debs.unpacked(package) / debs.LIB for package in NEEDED]
    linker = (next(folders[0].glob("ld-linux*")), "--library-path", os.pathsep.join(map(str, folders)))
    command = (*linker, Path(sys.executable).resolve(), "-c", WITH_NO_DEVICE, real_library(release))
    loaded, build, sockets, status, text = json.loads(support.run(*command, cwd=tmp_path))
    assert (loaded, sockets, status) == (release, [], "NOT_FOUND") and "NOT_FOUND" in text
    assert tuple(map(int, build.split(".")[:3])) == DEBIAN[release][1]


# By a version of AMD's Python package: what that release's library reports, and the least number of calls to serve.
REPORTS = {
    "6.0.0": ((23, 4, 0), 199),
    "6.0.2": ((23, 4, 0), 199),
    "6.1.0": ((24, 5, 0), 145),
    "6.1.1": ((24, 5, 1), 150),
    "6.1.2": ((24, 5, 2), 156),
    "6.2.0": ((24, 6, 2), 145),
    "6.2.4": ((24, 6, 3), 145),
    "6.3.0": ((24, 7, 1), 140),
    "6.3.3": ((25, 1, 0), 140),
    "6.4.0": ((25, 25, 3), 145),
    "6.4.1": ((25, 25, 4), 145),
    "6.4.4": ((25, 25, 5), 145),
    "7.0.2": ((26, 0, 2), 165),
}


@pytest.mark.parametrize("version", REPORTS)
def test_amdsmi_serves_only_the_calls_that_amds_package_declares_alike(version, tmp_path):
    reported, least = REPORTS[version]
    api = support.api("amdsmi")
    lacking = {"amdsmi_get_lib_version", *(api.spec.loader.not_exported if version.startswith("6.1") else ())}
    source = "".join(f"int {name}(void) {{ return 0; }}\n" for name in api.symbols.keys() - lacking)
    numbers = "".join(f"v[{index}] = {number}; " for index, number in enumerate(reported))
    source += f"int amdsmi_get_lib_version(unsigned *v) {{ {numbers}return 0; }}"
    raw = packages.raw("amdsmi")
    raw.library.use(support.shared_library(tmp_path / "libamd_smi.so", source))
    binding = raw._c_names.binding
    ours = amdsmi_peer.ours(api.units[Release.parse(binding.version())], binding.withholds)
    theirs = amdsmi_peer.theirs(version)

    served = [name for name in ours if binding.helper(name)]
    assert [name for name in served if name not in theirs or not amdsmi_peer.agree(ours[name], theirs[name])] == []
    assert len(served) >= least
    assert f"ROCm {version[:3]} " in binding.state() or binding.state().startswith(f"loaded {version[:3]} ")


def test_the_comparison_with_amdsmis_package_notices_each_kind_of_change():
    ours = amdsmi_peer.ours(support.api("amdsmi").units[Release(6, 1)], lambda name: False)
    theirs = amdsmi_peer.theirs("6.3.3")
    for changed in ("get_gpu_asic_info", "get_clock_info", "set_gpu_compute_partition", "get_cpucore_handles"):
        assert not amdsmi_peer.agree(ours[f"amdsmi_{changed}"], theirs[f"amdsmi_{changed}"]), changed


FREQUENCY_LIMIT = """
int amdsmi_get_cpu_socket_current_active_freq_limit(void *cpu, unsigned short *megahertz, const char **sources) {
    *megahertz = 3500, sources[0] = "PROCHOT", sources[1] = "PPT Limit";
    return 0;
}
"""


@pytest.fixture(scope="module")
def fakes(tmp_path_factory):
    """By release: a folder whose lib/libamd_smi.so is a fake with two GPUs."""
    folder = tmp_path_factory.mktemp("amdsmi")
    file = faking.generate(folder, "amdsmi", answers=support.DATA / "amdsmi/answers.yaml")
    (folder / "own.c").write_text(FREQUENCY_LIMIT)
    for release in DEBIAN:
        (folder / release / "lib").mkdir(parents=True)
        built = faking.compiled(file, release, folder / "own.c", "-Wno-unused-parameter")
        shutil.copy(built, folder / release / "lib/libamd_smi.so")
    return {release: folder / release for release in DEBIAN}


@pytest.mark.parametrize("release", DEBIAN)
def test_the_fake_of_amdsmi_serves_amds_python_package(release, fakes):
    if release == "6.1":
        package = support.installed_package("amdsmi", "6.1.2")
    else:
        package = debs.of_release("amd-smi", "amdsmi", release) / "usr/share/amd_smi"
    variables = {"ROCM_PATH": fakes[release], "AMDSMI_LIB_OVERRIDE": fakes[release] / "lib/libamd_smi.so"}
    environment = {**os.environ, **variables, "PYTHONPATH": package}
    assert support.run(sys.executable, support.DATA / "amdsmi/monitor.py", release, env=environment) == "done\n"


@pytest.mark.parametrize("backend", ["ctypes", "cython"])
@pytest.mark.parametrize("release", DEBIAN)
def test_one_program_reads_each_release_of_amdsmi(release, backend, fakes, tmp_path):
    smi = packages.pythonic(backend, tmp_path, "amdsmi")
    smi.library.use(shutil.copy(fakes[release] / "lib/libamd_smi.so", tmp_path))
    smi.init()
    sockets = smi.get_socket_handles()
    first, second = (gpu for socket in sockets for gpu in smi.get_processor_handles(socket))
    assert smi.library.version == release
    assert (type(sockets[0]), type(first)) == (smi.SocketHandle, smi.ProcessorHandle)
    with pytest.raises(TypeError, match="SocketHandle"):
        smi.get_gpu_id(sockets[0])

    assert (smi.get_socket_info(sockets[1]), smi.get_gpu_device_uuid(second)) == ("0000:04:00", "uuid-1")
    assert smi.get_gpu_asic_info(first).market_name == "Example 300"
    assert smi.get_clock_info(first, smi.ClkType.GFX).max_clk == 2100  # C has renamed these enumerators
    assert smi.get_processor_type(first) is smi.ProcessorType.AMD_GPU
    assert {"6.1": 3, "10.1": 4}[release] == smi.MemoryPartitionType.NPS4
    assert smi.topo_get_link_type(first, second)[1].name == "XGMI"
    levels = smi.get_clk_freq(first, smi.ClkType.GFX)
    assert levels.frequency[: levels.num_supported] == (500_000_000, 2_100_000_000)
    assert [(each.name, each.pid) for each in smi.get_gpu_process_list(first)] == [("trainer", 7)]
    assert smi.get_gpu_compute_process_gpus(7) == [0, 1]
    assert smi.get_cpu_socket_current_active_freq_limit(first) == (3500, ["PROCHOT", "PPT Limit"])
    for _ in range(3):  # each list is freed
        assert {each.name: each.value for each in smi.get_gpu_pm_metrics_info(first)} == {"hotspot": 51, "fan": 80}

    smi.set_power_cap(first, 0, 500_000_000)
    assert [smi.get_power_cap_info(gpu, 0).power_cap for gpu in (first, second)] == [500_000_000, 750_000_000]
    with pytest.raises(smi.AmdSmiError, match="NOT_SUPPORTED"):
        smi.get_gpu_fan_rpms(first, 0)
    smi.shut_down()
