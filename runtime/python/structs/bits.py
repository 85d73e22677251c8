"""The codec of a bit-field. The compiled engine uses it too."""

from __future__ import annotations

from ..calls.values import boolean, checked, limits
from ..memory.codecs import Codec

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..calls.builder import Builder
    from ..cnames.layouts import BitField
    from ..memory.references import Block


class Bits(Codec):
    def __init__(self, field: BitField) -> None:
        self.field = field
        self.size = field.size
        self.low, self.high = limits(field.width, field.signed)

    def read(self, root: Block, address: int) -> int:
        return self.field.read(address)

    def write(self, root: Block, address: int, value: object) -> None:
        is_flag = (self.low, self.high) == (0, 1)
        self.field.write(address, boolean(value) if is_flag else checked(value, self.low, self.high))


def bits(builder: Builder, label: str, key: str, c_name: str) -> Codec:
    return builder.engine.interpreted(Bits(getattr(builder.classes.ctype(key), c_name)))
