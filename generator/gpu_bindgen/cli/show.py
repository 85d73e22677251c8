"""The command `bindgen show`, which prints all that is known of one name."""

from collections.abc import Sequence

import click

from gpu_bindgen.cli import options
from gpu_bindgen.model.resolve import resolve
from gpu_bindgen.pipeline.build import build
from gpu_bindgen.pipeline.catalog import Catalog
from gpu_bindgen.reports.show import facts, overrides, spellings, subject
from gpu_bindgen.specs.settings import Settings

_SECTIONS = {
    "Variants": facts.variants,
    "Enumerators": facts.enumerators,
    "Declared in": facts.origins,
    "Linker symbols": facts.linker_symbols,
    "Spellings": spellings.spellings,
    "Overrides": overrides.overrides,
}


@options.command("show")
@click.argument("name")
@options.one_library
@options.settings("show")
@options.catalog
def command(name: str, library: str, settings: Settings, catalog: Catalog) -> int:
    """Show a name's releases, variants and spellings.

    NAME is a C name, or the Pythonic name of a function, a class or a constant.
    """
    inputs = catalog.inputs(catalog.job(library, settings))
    catalog.fetch(inputs)
    api = build(inputs, catalog)
    model = resolve(api)
    shown = subject.find(model, name.strip())
    releases = api.span(shown.releases) or "none"
    print(f"{shown.name}: in {releases} of {api.spec.name} {api.span(api.releases)}")
    for title, section in _SECTIONS.items():
        _print_section(title, section(model, shown))
    return 0


def _print_section(title: str, rows: Sequence[tuple[str, str]]) -> None:
    if not rows:
        return
    print(f"\n{title}")
    width = max(len(label) for label, _ in rows)
    for label, text in rows:
        print(f"  {label:{width}}  {text}")
