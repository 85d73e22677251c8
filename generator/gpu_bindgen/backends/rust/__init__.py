"""The Rust back end: a crate in which each release is a feature and a module."""

import re
from collections.abc import Iterator, Mapping

from gpu_bindgen.backends.plan import SWITCH, Backend, CName, File, Plan, is_on
from gpu_bindgen.backends.rust import listings, literals, sharing
from gpu_bindgen.backends.rust.constants import constant_items, flags
from gpu_bindgen.backends.rust.crate import Crate, TypesPath
from gpu_bindgen.backends.rust.declarations import TYPE_PATHS, declaration_files
from gpu_bindgen.backends.rust.items import grouped
from gpu_bindgen.backends.rust.members import enumerations
from gpu_bindgen.backends.rust.names import Names
from gpu_bindgen.backends.rust.own_types import closed_enums, status_enums
from gpu_bindgen.backends.rust.proc_table import proc_table
from gpu_bindgen.backends.rust.release import release_view, status_types
from gpu_bindgen.backends.rust.revisions import refusals
from gpu_bindgen.backends.rust.search import search_view
from gpu_bindgen.backends.rust.symbols import declarations
from gpu_bindgen.backends.rust.types import type_items
from gpu_bindgen.errors import InputError
from gpu_bindgen.model.resolve import Model

OPTIONS = {
    "types_path": r"(?a)(?!self\b)(::)?[A-Za-z]\w*(::[A-Za-z]\w*)*",
    "crate_name": r"(?a)([A-Za-z]|\{lib\})([\w-]|\{lib\})*",
    "version": r"(?a)(0|[1-9]\d*)(\.(0|[1-9]\d*)){2}(-[0-9A-Za-z.-]+)?(\+[0-9A-Za-z.-]+)?",
    "license": r"[0-9A-Za-z(][0-9A-Za-z .:+()-]*",
    "repository": r"(?a)https?://[\w.~:/?#@!$&*+,;=%-]+",
    "share_types": SWITCH,
    "spelling": "rust|rust-bindgen",
    "declarations": TYPE_PATHS,
}
_LOADER = ("mod", "error", "file", "guard", "lazy", "needs", "probe", "search", "source", "system", "table")
_COPIED = ("macros.rs", "support.rs", *(f"loader/{module}.rs" for module in _LOADER))


def plan(model: Model, options: Mapping[str, str]) -> Plan:
    shares_types = is_on(options, "share_types")
    if shares_types:
        model = sharing.with_shared_types(model)
    as_rust_bindgen = options.get("spelling") == "rust-bindgen"
    crate = Crate.of(model, TypesPath(options.get("types_path", "crate")), shares_types, as_rust_bindgen)
    spec = model.api.spec
    symbols = declarations(crate)
    types = grouped(crate, model.types, type_items)
    constants = grouped(crate, model.constants, constant_items)
    shared = sharing.shared_types(crate) if shares_types else []
    release_gates = [crate.gates.of((release,)) for release in model.api.releases]
    views: dict[str, Mapping[str, object]] = {
        "lib.rs": {
            "release_gates": release_gates,
            "flags_module": crate.names.flags_module,
            "shared_types": shared,
            "alias": crate.types_path.crate_alias,
            "modules": crate.types_path.extra_modules,
            "link": literals.string(_library_name(spec.loader.linux[0])),
        },
        "contents.rs": {
            "type_groups": types.groups,
            "constant_groups": constants.groups,
            "flags_module": crate.names.flags_module,
            "flags": flags(crate),
            "status_types": status_types(crate),
            "addresses": listings.address_macros(crate),
            "reexports": listings.reexports(symbols.declarations, crate),
        },
        "types.rs": {"groups": types.groups, "has_shared_types": bool(shared)},
        "members.rs": {"enumerations": enumerations(crate), "has_shared_types": bool(shared)},
        "constants.rs": {"groups": constants.groups},
        "exports.rs": {"extern_blocks": listings.extern_blocks(symbols.declarations)},
        "list.rs": {
            "release_gates": release_gates,
            "symbol_groups": listings.symbol_groups(symbols.declarations, crate),
            "status_field": crate.names.of_fields([spec.status.field])[spec.status.field] if spec.status else "",
        },
        "own_types.rs": {
            "status_enums": status_enums(crate),
            "closed_enums": closed_enums(crate) if as_rust_bindgen else [],
        },
        "places.rs": search_view(model.api),
        "release.rs": {"release_gates": release_gates, **release_view(crate)},
    }

    copied = list(_COPIED)
    if spec.proc_address:
        views["proc_table.rs"] = {"runs": proc_table(crate)}
        copied.append("proc_address.rs")

    folder = spec.name
    owners = sharing.owners(crate)
    files = [File("rust/Cargo.toml.j2", f"{folder}/Cargo.toml", _manifest(folder, owners, options))]
    files += [File(f"rust/{name}.j2", f"{folder}/src/{name}", view) for name, view in views.items()]
    files.append(File("rust/revisions.rs.j2", f"{folder}/src/loader/revisions.rs", {"revisions": refusals(model)}))
    files += [File(f"rust/{name}", f"{folder}/src/{name}", shared=True) for name in copied]
    if "declarations" in options:
        files += declaration_files(crate, symbols.declarations, options["declarations"])
    uncallable = sorted(symbols.left_out.keys() - {each.link_name for each in symbols.declarations})
    return Plan(files, symbols.left_out | types.left_out | constants.left_out, needs=owners, uncallable=uncallable)


def _manifest(library: str, owners: list[str], options: Mapping[str, str]) -> dict[str, object]:
    """Build the view of Cargo.toml. The sibling crates in `owners` are assumed to have the same options."""
    pattern = options.get("crate_name", "{lib}")
    if owners and "{lib}" not in pattern:
        problem = f"{library} takes types from {owners[0]}, and `rust.crate_name={pattern}` does not name that crate"
        raise InputError(problem, hint="put {lib} in the name, as in {lib}-sys")
    return {
        "name": pattern.replace("{lib}", library),
        "version": options.get("version"),
        "license": options.get("license"),
        "repository": options.get("repository"),
        "dependencies": {owner: pattern.replace("{lib}", owner) for owner in owners},
    }


def _library_name(path: str) -> str:
    """Return the name under which a library file is linked: `foo` for `/opt/libfoo.so.1`."""
    file_name = path.rpartition("/")[2]
    return re.sub(r"\.so\b.*", "", file_name.removeprefix("lib"))


def _default_names(model: Model) -> Names:
    return Names(model.api)


def spell(model: Model, name: CName) -> Iterator[str]:
    crate = model.api.spec.name
    names = model.derive(_default_names)
    if name.is_value:
        yield f"{crate}::{names.values[name.text]}"
    for key in name.type_keys:
        yield f"{crate}::{names.types[key]}"


BACKEND = Backend("rust", plan, spell, OPTIONS)
