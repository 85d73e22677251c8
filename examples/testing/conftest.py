"""A fixture that runs each test against a fake NVML of three releases."""

import os
import subprocess
from pathlib import Path

import pytest

import gpu_bindgen

ANSWERS = Path(__file__).with_name("answers.yaml")


@pytest.fixture(scope="session")
def fake_source(tmp_path_factory):
    out = tmp_path_factory.mktemp("fake")
    gpu_bindgen.generate("nvml", backends="fake", options={"fake.answers": str(ANSWERS)}, out=out)
    return out / "fake" / "nvml_fake.c"


@pytest.fixture(scope="session", params=[11008, 12004, 13002])
def with_nvml(request, fake_source, tmp_path_factory):
    """The environment in which a program finds the fake."""
    fake = str(tmp_path_factory.mktemp("nvml") / "fake.so")
    flags = ["-shared", "-fPIC", f"-DNVML_RELEASE={request.param}", "-Wl,-soname,libnvidia-ml.so.1"]
    subprocess.run(["cc", *flags, fake_source, "-o", fake], check=True)
    return {**os.environ, "LD_PRELOAD": fake, "BINDGEN_NVML_LIBRARY": fake}
