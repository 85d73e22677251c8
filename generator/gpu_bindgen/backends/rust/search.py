"""Builds the view of places.rs, which tells the loader where to look for the library."""

from gpu_bindgen.backends.rust import literals
from gpu_bindgen.model.api import Api
from gpu_bindgen.model.loading import availability_mask
from gpu_bindgen.model.search import driver, file_releases, homes, subfolders


def search_view(api: Api) -> dict[str, object]:
    loader = api.spec.loader
    return {
        "linux_files": _strings(loader.linux),
        "windows_files": _strings(loader.windows),
        "file_releases": {
            literals.string(name): availability_mask(api, having) for name, having in file_releases(api).items()
        },
        "needs": _strings(loader.needs),
        "wheels": _strings(loader.wheels),
        "homes": _strings(homes(api)),
        "folders": _strings(loader.folders),
        "linux_subfolders": _strings(subfolders(api).linux),
        "windows_subfolders": _strings(subfolders(api).windows),
        "driver": driver(api),
        "install": literals.string(loader.install),
    }


def _strings(texts: tuple[str, ...]) -> list[str]:
    return [literals.string(text) for text in texts]
