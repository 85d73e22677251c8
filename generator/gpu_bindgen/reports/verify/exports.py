"""Reads the names that a shared library exports from its file, without loading it, for `verify --library`."""

import mmap
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO

from gpu_bindgen.errors import InputError
from gpu_bindgen.ir import Unit
from gpu_bindgen.ir.releases import Release

_ELF_64_LITTLE_ENDIAN = b"\x7fELF\x02\x01"
_NOT_DEFINED_HERE = ("SHN_UNDEF", "SHN_ABS")  # an import, and the name of a symbol version


@dataclass(frozen=True)
class Match:
    """How a file's exports compare with the release that is closest to them."""

    release: Release
    bound: int  # how many symbols the release has
    missing: list[str]
    unbound: list[str]


def closest_release(units: Mapping[Release, Unit], exported: set[str], excused: Collection[str]) -> Match:
    """Find the release whose symbols differ least from `exported`, preferring the newest.

    `excused` are the symbols that a file for this platform is known to lack.
    """
    newest_first = sorted(units, reverse=True)
    release = min(newest_first, key=lambda release: len(exported ^ units[release].symbols.keys()))
    bound = units[release].symbols.keys() - (set(excused) - exported)
    return Match(release, len(bound), missing=sorted(bound - exported), unbound=sorted(exported - bound))


def exports(path: Path) -> set[str]:
    try:
        file = path.open("rb")
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}", hint="give the path of a .so or .dll") from None
    with file:
        try:
            names = _read(file)
        except Exception:  # a damaged file makes both readers raise errors of many kinds
            names = set()
    if not names:
        raise InputError(f"{path} is not a 64-bit shared library with exports", hint="give a whole .so or .dll")
    return names


def is_dll(path: Path) -> bool:
    """Return True for a DLL and False for an ELF file. `exports` must have accepted the file."""
    with path.open("rb") as file:
        return not _is_elf(file)


def _is_elf(file: BinaryIO) -> bool:
    return file.read(len(_ELF_64_LITTLE_ENDIAN)) == _ELF_64_LITTLE_ENDIAN


def _read(file: BinaryIO) -> set[str]:
    return _elf_exports(file) if _is_elf(file) else _pe_exports(file)


def _elf_exports(file: BinaryIO) -> set[str]:
    from elftools.elf.elffile import ELFFile  # imported late, like pefile: only --library needs them

    names = set()
    for section in ELFFile(file).iter_sections("SHT_DYNSYM"):
        for symbol in section.iter_symbols():
            if symbol["st_info"]["bind"] != "STB_LOCAL" and symbol["st_shndx"] not in _NOT_DEFINED_HERE:
                names.add(symbol.name)
    return names


def _pe_exports(file: BinaryIO) -> set[str]:
    import pefile

    with mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as data:
        image = pefile.PE(data=data, fast_load=True, max_symbol_exports=1 << 16)  # as many as there are ordinals
        if image.PE_TYPE != pefile.OPTIONAL_HEADER_MAGIC_PE_PLUS:
            return set()
        image.parse_data_directories([pefile.DIRECTORY_ENTRY["IMAGE_DIRECTORY_ENTRY_EXPORT"]])
        return {symbol.name.decode("latin-1") for symbol in image.DIRECTORY_ENTRY_EXPORT.symbols if symbol.name}
