"""The committed outputs for the driver, against the stand-in in programs/driver.c."""

import pytest
import stage
import support


@pytest.fixture
def cuda():
    module = support.import_copy(stage.COMMITTED, "cuda")
    module.library.use(stage.DRIVER)
    return module


def test_results(cuda):
    cuda.init(0)
    assert cuda.library.version == "13.0"
    assert cuda.device_get_name(0) == "caf\xe9"
    assert bytes(cuda.device_get_uuid(0)) == b"\xf0" * 16
    assert cuda.mem_alloc(1 << 33) == 0xF00200000000
    with pytest.raises(cuda.CUDAError, match="CUDA_ERROR_INVALID_VALUE"):
        cuda.init(1)


def test_callbacks(cuda):
    calls = []
    cuda.stream_add_callback(1 << 40, lambda *arguments: calls.append(arguments), 1 << 41, 0)
    assert calls == [(1 << 40, cuda.Result.NOT_READY, 1 << 41)]
    assert cuda.occupancy_max_potential_block_size(1, lambda threads: threads << 32, 0, 9) == (3, 9)


def test_records_by_value(cuda):
    cuda.mem_advise_v2(1, 2, 1, (1, -7))
    assert cuda.ipc_open_mem_handle(cuda.IpcMemHandle.from_bytes(bytes(range(64))), 1) == 64


def test_a_launch(cuda):
    sizes = (1, 2, 3, 4, 5, 6, 0xF0000007)
    cuda.launch_kernel(1, *sizes, 8 << 32, cuda.pack("Pf", 1, 2.5), None)
    with pytest.raises(cuda.CUDAError):
        cuda.launch_kernel(1, *sizes, 8 << 32, cuda.pack("Pf", 1, 3.5), None)


def test_the_c_table():
    assert stage.run(stage.program("table"), stage.DRIVER) == ["f00200000000"]
