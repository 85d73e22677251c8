"""The program's entry point: it runs the chosen command, and turns each outcome into an exit status."""

import atexit
import gc
import importlib
import io
import os
import re
import sys
from collections.abc import Sequence

import click

from gpu_bindgen.errors import BindgenError, EnvironmentFailure, InputError, depth_limit

COMMANDS = ("generate", "list", "show", "diff", "verify", "update")
"""The names of the commands. Each is a module of this package that defines `command`."""

_COMPLETION_VARIABLES = {"bindgen": "_BINDGEN_COMPLETE", "gpu-bindgen": "_GPU_BINDGEN_COMPLETE"}
_INTERRUPTED = 130  # what a shell reports for SIGINT
_BROKEN_PIPE = 141  # and for SIGPIPE


class _LazyGroup(click.Group):
    """A group of commands that imports only the one that runs."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = importlib.import_module(f"{__package__}.{cmd_name}").command
        return command

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        if args[0] not in COMMANDS and not ctx.resilient_parsing:
            ctx.fail(f"unknown command {args[0]!r}; known: {', '.join(COMMANDS)}")
        return super().resolve_command(ctx, args)


@click.group(cls=_LazyGroup, no_args_is_help=False, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="gpu-bindgen", message="bindgen %(version)s")
def program() -> None:
    """Exact bindings for GPU libraries."""


def main(argv: Sequence[str] | None = None) -> int:
    """Run bindgen and return its exit status.

    It is 0 when done, 1 if a check found a difference, 2 for bad input, 3 if the environment failed, 130 after Ctrl-C,
    and 141 if the reader of the output closed the pipe.
    """
    gc.set_threshold(1_000_000)  # nearly all that a run allocates lives to its end, so collecting often finds nothing
    atexit.register(gc.freeze)  # or Python would free it all, object by object, just before the system does
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        status = _run(sys.argv[1:] if argv is None else argv)
        sys.stdout.flush()
        return status
    except BindgenError as error:
        return _report(error)
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or the flush at exit fails again
        return _BROKEN_PIPE
    except OSError as error:
        return _report(EnvironmentFailure(str(error)))
    except KeyboardInterrupt:
        print("bindgen: interrupted", file=sys.stderr)
        return _INTERRUPTED


def _run(argv: Sequence[str]) -> int:
    """Parse the arguments and run the command.

    This avoids `program.main`, which would end a broken pipe with status 1 even outside its standalone mode.
    """
    for name, variable in _COMPLETION_VARIABLES.items():
        if os.environ.get(variable):
            return _complete(name, variable)
    try:
        with program.make_context("bindgen", list(argv), obj=tuple(argv)) as ctx, depth_limit():
            return int(program.invoke(ctx))
    except click.exceptions.Exit as done:  # --help or --version
        return done.exit_code
    except click.UsageError as error:
        raise _as_input_error(error) from None


def _complete(name: str, variable: str) -> int:
    """Answer a shell that asks for completions, or for the script that sets them up."""
    from click.shell_completion import shell_complete

    instruction = os.environ[variable]
    if shell_complete(program, {}, name, variable, instruction) != 0:
        hint = "use bash_source, zsh_source or fish_source"
        raise InputError(f"{variable}={instruction} is not understood", hint=hint)
    return 0


def _as_input_error(error: click.UsageError) -> InputError:
    command = error.ctx.command_path if error.ctx else "bindgen"
    # click quotes what it does not understand, and that can be an index URL with its password.
    return InputError(re.sub(r"//\S*@", "//", error.format_message()), hint=f"see `{command} --help`")


def _report(error: BindgenError) -> int:
    print(f"bindgen: error: {error}", file=sys.stderr)
    return error.exit_status
