"""The `reference` back end: Markdown pages with every name of a library, its spelling in each output, and its history.

`topics` sorts the names into entries and pages; `functions`, `types` and `constants` write the entries, and `history`
what changed. Every string in a view is Markdown already.
"""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from gpu_bindgen.backends.plan import Backend, File, Plan
from gpu_bindgen.backends.reference import constants, functions, types
from gpu_bindgen.backends.reference.entries import Context, Entry
from gpu_bindgen.backends.reference.topics import Topic
from gpu_bindgen.backends.shared.markdown import code, text
from gpu_bindgen.model.resolve import Model

_WRITERS: dict[str, Callable[[Context, Topic], Entry]] = {
    "functions": functions.entry,
    "variables": functions.entry,
    "types": types.entry,
    "constants": constants.entry,
}


def plan(outputs: Sequence[Backend], model: Model, options: Mapping[str, str]) -> Plan:
    context = Context(model, outputs)
    spec, pages = model.api.spec, context.contents.pages
    releases = context.history.pages()
    left_out = context.outputs.left_out_rows(context.contents)
    common = {"title": text(spec.title), "toolkit": text(spec.toolkit or spec.title), "module": code(spec.name)}

    def file(template: str, name: str, **view: object) -> File:
        return File(f"reference/{template}.md.j2", f"{spec.name}/{name}", common | view)

    files = [
        file("index", "README.md", pages=pages, releases=releases, left_out=left_out),
        *(
            file("entries", page.file, page=page, entries=[_WRITERS[page.kind](context, each) for each in page.topics])
            for page in pages
        ),
        *(file("release", release.file, page=release) for release in releases),
    ]
    return Plan([*files, file("left-out", "left-out.md", left_out=left_out)] if left_out else files)


def backend(outputs: Sequence[Backend]) -> Backend:
    """Return the back end. It describes the `outputs` that can spell a name, and so imports none of them."""
    return Backend("reference", partial(plan, [output for output in outputs if output.spell]))
