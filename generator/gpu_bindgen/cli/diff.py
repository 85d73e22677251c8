"""The command `bindgen diff`, which compares two releases of a library."""

import click

from gpu_bindgen.cli import options
from gpu_bindgen.pipeline.catalog import Catalog
from gpu_bindgen.reports.diff_formats import FORMATS
from gpu_bindgen.reports.release_diff import compare_releases
from gpu_bindgen.specs.settings import Settings


@options.command("diff")
@click.argument("old")
@click.argument("new")
@options.one_library
@click.option("--format", "format_name", type=click.Choice(FORMATS), default="text", help="Default: text.")
@click.option("--fail-on-break", is_flag=True, help="Exit 1 if there is an ABI break.")
@options.settings("diff")
@options.catalog
def command(
    old: str, new: str, library: str, format_name: str, fail_on_break: bool, settings: Settings, catalog: Catalog
) -> int:
    """List what changed between two releases.

    OLD and NEW are each a release, such as 12.9, or latest.
    """
    job = catalog.job(library, settings)
    comparison = compare_releases(job, catalog, old, new)
    print(FORMATS[format_name](comparison), end="")
    has_break = any(change.breaks for change in comparison.changes)
    return 1 if fail_on_break and has_break else 0
