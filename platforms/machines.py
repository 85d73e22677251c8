"""The platforms, and what each tool calls them."""

from dataclasses import dataclass
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent
BUILD = ROOT / "build" / "platforms"


@dataclass(frozen=True)
class Machine:
    name: str
    cc: tuple[str, ...]
    rust: str
    conda: str
    wheel_tags: tuple[str, ...]
    qemu: tuple[str, ...] = ()
    is_windows: bool = False

    @property
    def stage(self) -> Path:
        """Return the folder that holds all that is compiled for this platform."""
        return BUILD / self.name


WINDOWS = Machine(
    "windows-x86_64",
    cc=("x86_64-w64-mingw32-gcc", "-mlong-double-64", "-DMS_WIN64"),  # Microsoft's `long double`, and CPython's macro
    rust="x86_64-pc-windows-msvc",
    conda="win-64",
    wheel_tags=("win_amd64",),
    is_windows=True,
)
ARM = Machine(
    "linux-aarch64",
    cc=("aarch64-linux-gnu-gcc",),
    rust="aarch64-unknown-linux-gnu",
    conda="linux-aarch64",
    wheel_tags=("manylinux2014_aarch64", "manylinux_2_28_aarch64"),
    qemu=("qemu-aarch64", "-L", "/usr/aarch64-linux-gnu"),
)
LINUX = Machine(
    "linux-x86_64",
    cc=("cc",),
    rust="x86_64-unknown-linux-gnu",
    conda="linux-64",
    wheel_tags=("manylinux2014_x86_64", *(f"manylinux_2_{glibc}_x86_64" for glibc in range(17, 29))),
)
MACHINES = {machine.name: machine for machine in (WINDOWS, ARM, LINUX)}
