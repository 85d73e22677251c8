"""The `trace` back end: one C file that passes each call on to the real library, and logs it."""

from collections.abc import Mapping

from gpu_bindgen.backends.plan import Backend, File, Plan
from gpu_bindgen.backends.shared.c_descriptors import descriptors_view
from gpu_bindgen.model.descriptors.calls import undescribed
from gpu_bindgen.model.resolve import Model, with_probe


def plan(model: Model, options: Mapping[str, str]) -> Plan:
    model = model.derive(with_probe)
    left_out = undescribed(model)
    file = File("trace/trace.c.j2", f"{model.api.spec.name}_trace.c", model.derive(descriptors_view))
    return Plan([file], left_out, uncallable=list(left_out))


BACKEND = Backend("trace", plan)
