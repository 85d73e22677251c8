"""Runs the steps: generate the reference, gather the pages, render them, index them, and check every link."""

import argparse
import shutil
import subprocess
import sys
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from pathlib import Path

from gpu_bindgen import cli
from gpu_bindgen.specs import project
from website.pages import BrokenManual, Pages

_HERE = Path(__file__).parent
_CHECK_LINKS = ("lychee", "--offline", "--include-fragments", "--no-progress")
_NOT_INDEXED = ".reference pre, .reference th, .reference h1 + p, .reference a:not(.header)"
"""In the reference, a name is to be found where it is defined, and not in each prototype and link that mentions it."""


def generate_reference(config: Path, out: Path) -> None:
    """Generate the reference of each library of a config, on all cores."""
    flags = ["--config", str(config), "--backend", "reference", "--out", str(out)]
    commands = [["generate", "--lib", name, *flags] for name in project.load(config).libraries]
    with ProcessPoolExecutor() as pool:
        if status := max(pool.map(cli.main, commands), default=0):
            sys.exit(status)


def build(repository: Path, has_reference: bool) -> Path:
    """Build the site of a repository, and return its folder."""
    book, site = repository / "build" / "book", repository / "build" / "site"
    for folder in (book, site):
        shutil.rmtree(folder, ignore_errors=True)
    shutil.copytree(_HERE / "theme", book / "theme")
    shutil.copy(_HERE / "book.toml", book)

    pages = Pages(repository, book / "src")
    pages.add_manual()
    _run(*_CHECK_LINKS, *pages.manual, cwd=repository)  # with the anchors that GitHub makes
    if has_reference:
        generate_reference(repository / "bindgen.yaml", book)
        pages.add_reference(book / "reference")
    pages.add_linked_files()
    pages.write_summary()

    _run("mdbook", "build", "--dest-dir", str(site), cwd=book)
    with ThreadPoolExecutor() as pool:
        for step in (pool.submit(_index, site, pages.manual), pool.submit(_check_site, site)):
            step.result()
    return site


def _index(site: Path, manual: list[str]) -> None:
    """Index the manual and the reference, and not the source files that they link to."""
    globs = ",".join([*(f"{page.removesuffix('.md')}.html" for page in manual), "reference/*/*.html"])
    selectors = ("--root-selector", "main", "--exclude-selectors", _NOT_INDEXED)
    _run(sys.executable, "-m", "pagefind", "--site", ".", "--glob", f"{{{globs}}}", *selectors, cwd=site)


def _check_site(site: Path) -> None:
    as_served = ("--index-files", "index.html", "--root-dir", str(site))
    _run(*_CHECK_LINKS, *as_served, "--no-ignore", "--hidden", ".", cwd=site)


def _run(*command: str, cwd: Path) -> None:
    """Run a tool, and show what it printed only if it fails."""
    if not shutil.which(command[0]):
        sys.exit(f"{command[0]} is not on PATH; `make docs` installs it")
    done = subprocess.run(command, cwd=cwd, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
    if done.returncode:
        sys.exit(f"{done.stdout}\nThis failed in {cwd}: {' '.join(command)}")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m website", description="Build the site in build/site.")
    parser.add_argument("--manual-only", action="store_true", help="leave out the libraries' reference")
    try:
        site = build(Path.cwd(), has_reference=not parser.parse_args().manual_only)
    except BrokenManual as error:
        sys.exit(str(error))
    print(f"To read the site: python -m http.server -d {site.relative_to(Path.cwd())}")


if __name__ == "__main__":
    main()
