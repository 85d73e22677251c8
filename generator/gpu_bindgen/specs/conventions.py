"""The habits that a vendor's libraries share, from `specs/conventions/`. None applies unless a spec names them."""

from dataclasses import dataclass, field
from typing import Annotated

from gpu_bindgen.files import data_dir
from gpu_bindgen.specs import document
from gpu_bindgen.specs.document import Node
from gpu_bindgen.specs.records import Key, Texts, decode
from gpu_bindgen.specs.style import Style, read_style

OF_SCHEMA_1 = "cuda"
"""A `library.yaml` of schema 1 had these without asking."""


@dataclass(frozen=True)
class Subfolders:
    """Where an installation keeps its libraries."""

    linux: Texts = ()
    windows: Texts = ()


@dataclass(frozen=True)
class Conventions:
    style: Annotated[Style, Key(lambda node: read_style(node).style)] = field(default_factory=Style)
    markup: Texts = ()  # regular expressions for what to drop from the headers' comments
    subfolders: Annotated[Subfolders, Key(lambda node: decode(node, Subfolders))] = Subfolders()


def load(name: str) -> Conventions:
    return decode(document.parse(data_dir("specs") / "conventions" / f"{name}.yaml"), Conventions, ["schema"])


def read_conventions(node: Node) -> Conventions:
    return load(node.text(sorted(file.stem for file in data_dir("specs").glob("conventions/*.yaml"))))
