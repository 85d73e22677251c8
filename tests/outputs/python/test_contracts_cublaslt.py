"""cuBLASLt's contracts. Descriptors work without a GPU, so the real library judges their attributes."""

import array
import ctypes
import enum
import gc
import weakref

import pytest
import support

RELEASE = "13.2"


@pytest.fixture
def lt(load):
    cublaslt = load("cublaslt")
    cublaslt.library.use(support.real_library("cublaslt", RELEASE))
    return cublaslt


@pytest.fixture
def stand_in(load, tmp_path):
    """`stand_in(code)` is the module, with a library that has only the functions in `code`."""

    def start(code):
        flags = support.headers("cublaslt", RELEASE).flags(0)
        cublaslt = load("cublaslt")
        cublaslt.library.use(support.shared_library(tmp_path / "liblt.so", code, *flags), RELEASE)
        return cublaslt

    return start


class OnDevice:
    def __init__(self, size, address=4096):
        self.__cuda_array_interface__ = {"data": (address, False), "shape": (size,), "typestr": "|u1"}


def is_alive(reference):
    gc.collect()
    return reference() is not None


def matmul_desc(lt):
    return lt.matmul_desc_create(lt.ComputeType.COMPUTE_32F, lt.DataType.R_32F)


def grouped_layout(lt):
    return lt.grouped_matrix_layout_create(lt.DataType.R_32F, 2, OnDevice(8), OnDevice(8), OnDevice(8))


OWNERS = {
    "matmul_desc": ("MatmulDescAttributes", matmul_desc),
    "matrix_layout": ("MatrixLayoutAttribute", grouped_layout),
    "matmul_preference": ("MatmulPreferenceAttributes", lambda lt: lt.matmul_preference_create()),
    "matrix_transform_desc": (
        "MatrixTransformDescAttributes",
        lambda lt: lt.matrix_transform_desc_create(lt.DataType.R_32F),
    ),
    "emulation_desc": ("EmulationDescAttributes", lambda lt: lt.emulation_desc_create()),
    "matmul_algo_config": ("MatmulAlgoConfigAttributes", lambda lt: lt.MatmulAlgo()),
}


def members(lt, enum_name):
    """Those that the real library's release has."""
    unit = next(iter(support.api("cublaslt", RELEASE).units.values()))
    values = {constant.value for constant in unit.constants.values() if f"Lt{enum_name}_t" in (constant.enum or "")}
    assert values
    return [getattr(lt, enum_name)(value) for value in sorted(values)]


def another(value):
    if isinstance(value, enum.Enum):
        return next(member for member in type(value) if member != value)
    return type(value)(2 if value == 1 else 1)


@pytest.mark.parametrize("owner", OWNERS)
def test_every_attribute_goes_through_the_real_library_and_back(lt, owner):
    """It refuses a value of the wrong size."""
    enum_name, create = OWNERS[owner]
    get_value = getattr(lt, f"{owner}_get_attribute_value")
    set_value = getattr(lt, f"{owner}_set_attribute_value")
    for attribute in members(lt, enum_name):
        descriptor = create(lt)
        default = get_value(descriptor, attribute)
        if attribute is lt.MatmulAlgoConfigAttributes.ID:  # it is read-only
            continue
        value = another(default)
        set_value(descriptor, attribute, value)
        assert get_value(descriptor, attribute) == value, attribute


def test_values_come_back_with_their_types(lt):
    desc = matmul_desc(lt)
    keys = lt.MatmulDescAttributes
    lt.matmul_desc_set_attribute_value(desc, keys.EPILOGUE, lt.Epilogue.RELU_BIAS)
    lt.matmul_desc_set_attribute_value(desc, keys.TRANSA, lt.Operation.T)
    assert lt.matmul_desc_get_attribute_value(desc, keys.EPILOGUE) is lt.Epilogue.RELU_BIAS
    assert lt.matmul_desc_get_attribute_value(desc, keys.TRANSA) is lt.Operation.T
    assert lt.matmul_desc_get_attribute_value(desc, keys.COMPUTE_TYPE) is lt.ComputeType.COMPUTE_32F
    assert lt.matmul_desc_get_attribute_value(desc, keys.BIAS_DATA_TYPE) == -1


def test_the_untyped_functions_check_their_buffers(lt):
    desc = matmul_desc(lt)
    stride = lt.MatmulDescAttributes.BIAS_BATCH_STRIDE
    lt.matmul_desc_set_attribute(desc, stride, ctypes.c_int64(1 << 40), 8)
    assert lt.matmul_desc_get_attribute_value(desc, stride) == 1 << 40
    assert lt.matmul_desc_get_attribute(desc, stride, None, 0) == 8
    for call in (lt.matmul_desc_get_attribute, lt.matmul_desc_set_attribute):
        with pytest.raises(ValueError, match="buf"):
            call(desc, stride, bytearray(4), 8)
    with pytest.raises(TypeError, match="matmul_desc_set_attribute_value"):
        lt.matmul_desc_set_attribute(desc, lt.MatmulDescAttributes.EPILOGUE, lt.Epilogue.RELU_BIAS, 4)


def test_a_device_array_lives_until_it_is_replaced_or_its_descriptor_is_destroyed(lt):
    desc = matmul_desc(lt)
    pointer = lt.MatmulDescAttributes.BIAS_POINTER
    biases = [OnDevice(32, 4096), OnDevice(32, 8192)]
    first, second = map(weakref.ref, biases)
    lt.matmul_desc_set_attribute_value(desc, pointer, biases.pop(0))
    assert is_alive(first)
    lt.matmul_desc_set_attribute_value(desc, pointer, biases.pop(0))
    assert lt.matmul_desc_get_attribute_value(desc, pointer) == 8192
    assert is_alive(second) and not is_alive(first)
    lt.matmul_desc_destroy(desc)
    assert not is_alive(second)


def test_a_grouped_layout_checks_and_keeps_its_arrays(lt):
    sizes = OnDevice(8)
    watched = weakref.ref(sizes)
    with pytest.raises(ValueError, match="rows_array"):
        lt.grouped_matrix_layout_create(lt.DataType.R_32F, 3, sizes, sizes, sizes)
    layout = lt.grouped_matrix_layout_create(lt.DataType.R_32F, 2, sizes, sizes, sizes)
    del sizes
    assert is_alive(watched)
    lt.matrix_layout_destroy(layout)
    assert not is_alive(watched)


def test_a_descriptor_may_be_in_a_buffer_that_is_large_enough(lt):
    room = bytearray(112)
    lt.matrix_layout_init_internal(room, len(room), lt.DataType.R_32F, 5, 6, 7)
    assert lt.matrix_layout_get_attribute_value(room, lt.MatrixLayoutAttribute.COLS) == 6
    with pytest.raises(ValueError, match="mat_layout"):
        lt.matrix_layout_init_internal(room, 113, lt.DataType.R_32F, 5, 6, 7)
    with pytest.raises(ValueError, match="mat_layout"):
        lt.matrix_layout_get_attribute_value(bytearray(8), lt.MatrixLayoutAttribute.COLS)
    with pytest.raises(TypeError):
        lt.matrix_layout_get_attribute_value(OnDevice(112), lt.MatrixLayoutAttribute.COLS)
    with pytest.raises(TypeError):
        lt.matrix_layout_destroy(room)


def test_a_list_of_tiles_is_asked_for_its_size(stand_in):
    lt = stand_in("""
    cublasStatus_t cublasLtMatmulAlgoCapGetAttribute(
        const cublasLtMatmulAlgo_t *algo, cublasLtMatmulAlgoCapAttributes_t key, void *to, size_t room, size_t *size) {
        uint32_t tiles[] = {CUBLASLT_MATMUL_TILE_8x8, CUBLASLT_MATMUL_TILE_64x64};
        *size = key == CUBLASLT_ALGO_CAP_TILE_IDS ? sizeof tiles : 0;
        if (room && room < *size) return CUBLAS_STATUS_INVALID_VALUE;
        if (room) __builtin_memcpy(to, tiles, *size);
        return 0;
    }""")
    keys = lt.MatmulAlgoCapAttributes
    tiles = lt.matmul_algo_cap_get_attribute_value(lt.MatmulAlgo(), keys.TILE_IDS)
    assert [tile.name for tile in tiles] == ["TILE_8X8", "TILE_64X64"]
    assert lt.matmul_algo_cap_get_attribute_value(lt.MatmulAlgo(), keys.STAGES_IDS) == []


def test_matmul_checks_its_workspace_and_takes_a_stream_object(stand_in):
    lt = stand_in("""
    cublasStatus_t cublasLtMatmul(
        cublasLtHandle_t handle, cublasLtMatmulDesc_t desc, const void *alpha, const void *a, cublasLtMatrixLayout_t la,
        const void *b, cublasLtMatrixLayout_t lb, const void *beta, const void *c, cublasLtMatrixLayout_t lc, void *d,
        cublasLtMatrixLayout_t ld, const cublasLtMatmulAlgo_t *algo, void *workspace, size_t size, cudaStream_t s) {
        return *(const float *)alpha == 2 && s == (cudaStream_t)7 ? 0 : CUBLAS_STATUS_INVALID_VALUE;
    }""")

    class Stream:
        def __cuda_stream__(self):
            return 0, 7

    def matmul(workspace, size):
        scale, matrix = array.array("f", [2]), OnDevice(256)
        lt.matmul(1, 1, scale, matrix, 1, matrix, 1, scale, matrix, 1, matrix, 1, None, workspace, size, Stream())

    matmul(OnDevice(64), 64)
    matmul(None, 0)
    with pytest.raises(ValueError, match="workspace"):
        matmul(OnDevice(64), 65)
