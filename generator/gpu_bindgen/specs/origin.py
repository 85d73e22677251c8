"""The origin of an override: where it was written, and which releases it is for."""

from dataclasses import dataclass

from gpu_bindgen.ir.releases import Release, Span, covers


@dataclass(frozen=True)
class Origin:
    """The file and line of an override, and the releases that it is for."""

    where: str
    spans: tuple[Span, ...] = ((None, None),)

    def applies(self, release: Release) -> bool:
        return covers(self.spans, release)
