"""Warns about selected names that the C table has under another name, or only if a macro is defined."""

from collections.abc import Iterator

from gpu_bindgen.backends.c.guards import Guards
from gpu_bindgen.model.resolve import Model


def warnings(model: Model, guards: Guards) -> Iterator[str]:
    api = model.api
    renamed = []
    needing: dict[str, list[str]] = {}
    for name in model.named:
        for meaning in api.names.get(name, ()):
            if meaning.value != name:
                renamed.append(f"{name} ({meaning.value})")
            for macros, releases in guards.macros_needed(meaning.value, meaning.releases).items():
                when = "" if releases == list(api.releases) else f" in {api.span(releases)}"
                needing.setdefault(macros, []).append(name + when)
    if renamed:
        yield f"the C table has these under the name that the header's macros give them: {', '.join(renamed)}"
    for macros, names in needing.items():
        yield f"the C table has rows for these only if {macros} is defined: {', '.join(names)}"
