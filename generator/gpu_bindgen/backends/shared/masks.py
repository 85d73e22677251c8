"""Encodes the table of versions for the compiled loaders, which compare letters of a symbol's mask."""

from gpu_bindgen.model.api import Version
from gpu_bindgen.model.resolve import Model
from gpu_bindgen.model.versions import Identity, VersionTable


class Masks:
    """Gives each identity a column, and each symbol a letter in each. Get it with `model.derive(Masks)`.

    Identities that serve the same calls share a column, so most libraries have few.
    """

    def __init__(self, model: Model) -> None:
        table = model.derive(VersionTable)
        symbols = list(model.api.symbols)
        own = map(table.own, model.api.releases)
        listed = (row.identity for row in table.rows if row.identity and row.identity != table.silent)
        self.identities: list[Identity] = list(dict.fromkeys((*own, *listed, table.silent)))
        """First each release of the range, and last the library that does not tell its version."""
        self.rows: list[tuple[Version, int | None]] = [
            (row.since, self.identities.index(row.identity) if row.identity else None) for row in table.rows
        ]
        """The lowest version of each row, and the index of its identity."""
        letters = [tuple(table.letter(link_name, identity) for link_name in symbols) for identity in self.identities]
        distinct = list(dict.fromkeys(letters))
        self.columns = [distinct.index(column) for column in letters]
        """The column of each identity."""
        self.of_symbol = dict(zip(symbols, map("".join, zip(*distinct, strict=True)), strict=True))
