"""The GitHub workflows, those in the docs, and the make targets that they call."""

import os
import re
import shlex

import manual
import pytest
import yaml
from support import ROOT, run, tool

from gpu_bindgen.cli.program import program

WORKFLOWS = {path.name: path.read_text() for path in sorted((ROOT / ".github" / "workflows").glob("*.yml"))}
WORKFLOWS["consumer"] = next(block.text for block in manual.blocks("docs/vendoring.md") if "jobs:" in block.text)
MANUAL = "".join((ROOT / page).read_text(encoding="utf-8") for page in ("README.md", "CONTRIBUTING.md"))


def dry_run(*targets):
    """Return the commands that make would run."""
    environment = {key: value for key, value in os.environ.items() if not key.startswith(("MAKE", "MFLAGS"))}
    return run(tool("make"), "-n", *targets, cwd=ROOT, env=environment)


def steps_of_workflows():
    for text in WORKFLOWS.values():
        for job in yaml.safe_load(text)["jobs"].values():
            yield from job["steps"]


@pytest.mark.parametrize("name", WORKFLOWS)
def test_actionlint(name):
    run(tool("actionlint"), "-", input=WORKFLOWS[name])


def test_only_the_job_that_opens_the_pull_request_can_write():
    writers = []
    for name, text in WORKFLOWS.items():
        workflow = yaml.safe_load(text)
        for job, settings in workflow["jobs"].items():
            if "write" in settings.get("permissions", workflow["permissions"]).values():
                writers.append((name, job))
                assert not re.search(r"\b(make|pip|bindgen)\b", yaml.safe_dump(settings["steps"]))
    assert writers == [("weekly.yml", "pull-request")]


def test_make_has_the_targets_that_workflows_and_docs_name_and_bindgen_takes_their_flags():
    scripts = [step.get("run", "") for step in steps_of_workflows()]
    in_workflows = re.findall(r"^make ([\w-]+)", "\n".join(scripts), re.MULTILINE)
    in_docs = re.findall(r"(?m)(?:`|^)make ([\w-]+)", MANUAL)
    commands = re.findall(r"/bin/(bindgen .*)", dry_run(*in_workflows, *in_docs))
    assert in_workflows and in_docs and commands
    for command in commands:
        _, name, *arguments = shlex.split(command)
        program.get_command(None, name).make_context(name, arguments)  # it parses them, and runs nothing


def test_the_whole_check_runs_the_linters_and_every_test():
    targets = " ".join(re.findall(r"(?m)^make ([a-z -]+)", (ROOT / ".ci" / "run").read_text()))
    commands = dry_run(*targets.split())
    assert re.findall(r"/bin/pytest .*-m (.*)", commands) == ['"not large"', "large"]
    for command in ("ruff check .", "ruff format --check .", "/mypy", "other-python oldest", "other-python newest"):
        assert f"{command}\n" in commands
