"""`bindgen verify`: checks the bindings against the real headers, in two steps.

A C compiler checks each fact of the model against the headers (`model`, `functions`). Then each output's own tool
reports what its files declare, and that must equal those facts (`outputs`).
"""

from gpu_bindgen.reports.verify.model import Verdict, check

__all__ = ["Verdict", "check"]
