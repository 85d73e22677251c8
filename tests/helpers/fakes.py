"""Stand-ins for other libraries' arrays and streams."""


class DeviceArray:
    def __init__(self, address, shape, strides=None, read_only=False, typestr="<f4"):
        self.__cuda_array_interface__ = {
            "data": (address, read_only),
            "shape": shape,
            "strides": strides,
            "typestr": typestr,
            "version": 3,
        }


class Tensor:
    """A stand-in for a PyTorch parameter or fp8 tensor, whose `__cuda_array_interface__` raises."""

    def __init__(self, address, nbytes, is_cuda=True, pinned=False, stride=1):
        self.address, self.nbytes, self.is_cuda, self.pinned, self.step = address, nbytes, is_cuda, pinned, stride
        self.shape = (nbytes,)

    @property
    def __cuda_array_interface__(self):
        raise RuntimeError("there is no interface for this tensor")

    def data_ptr(self):
        return self.address

    def is_contiguous(self):
        return self.step == 1

    def is_pinned(self):
        return self.pinned

    def element_size(self):
        return 1

    def stride(self):
        return (self.step,)

    def __index__(self):
        return 41


class Stream:
    def __init__(self, handle):
        self.handle = handle

    def __cuda_stream__(self):
        return 0, self.handle


class Index:
    def __init__(self, number):
        self.number = number

    def __index__(self):
        return self.number
