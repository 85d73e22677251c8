"""The table with which a Python module finds its library. `Search` in `runtime/python/core/tables.py` explains it."""

from gpu_bindgen.model.api import Api
from gpu_bindgen.model.search import driver, file_releases, homes, subfolders


def search_table(api: Api) -> dict[str, object]:
    loader, asked = api.spec.loader, driver(api)
    return {
        "linux": loader.linux,
        "windows": loader.windows,
        "file_releases": {name: api.span(releases) for name, releases in file_releases(api).items()},
        "needs": loader.needs,
        "from_system": loader.from_system,
        "wheels": loader.wheels,
        "homes": homes(api),
        "folders": loader.folders,
        "linux_subfolders": subfolders(api).linux,
        "windows_subfolders": subfolders(api).windows,
        "driver": asked and (asked.variable, asked.linux, asked.windows, asked.symbol, asked.scale),
        "install": loader.install,
    }


def search_parts(api: Api) -> dict[str, object]:
    """Return each optional part of the runtime that takes part in the search, with a true value if it is needed."""
    loader = api.spec.loader
    return {"core.bundled": not loader.from_system, "core.driver": driver(api), "core.needs": loader.needs}
