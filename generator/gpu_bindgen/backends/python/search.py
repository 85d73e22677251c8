"""The table with which a Python module finds its library. `Search` in `runtime/python/core/tables.py` explains it."""

from gpu_bindgen.model.api import Api
from gpu_bindgen.model.search import file_releases, subfolders


def search_table(api: Api) -> dict[str, object]:
    loader = api.spec.loader
    return {
        "linux": loader.linux,
        "windows": loader.windows,
        "file_releases": {name: api.span(releases) for name, releases in file_releases(api).items()},
        "needs": loader.needs,
        "from_system": loader.from_system,
        "wheels": loader.wheels,
        "homes": loader.homes,
        "folders": loader.folders,
        "linux_subfolders": subfolders(api).linux,
        "windows_subfolders": subfolders(api).windows,
        "install": loader.install,
    }
