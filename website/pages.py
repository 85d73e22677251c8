"""Gathers the site's pages, each at its path in the repository, so that no link has to be rewritten."""

import posixpath
import shutil
import subprocess
from collections.abc import Iterator
from pathlib import Path, PurePosixPath
from urllib.parse import unquote, urlsplit

from markdown_it import MarkdownIt
from markdown_it.token import Token

from gpu_bindgen.backends.shared import markdown

HOME = "README.md"
_MANUAL = (HOME, "CONTRIBUTING.md", "CHANGELOG.md", "docs/*.md")
_IMAGES = (".svg", ".png")
_MOST_BYTES = 200_000  # of a source file that is shown
_MOST_SHOWN = 12  # a folder with more entries only lists them
_PARSER = MarkdownIt("commonmark").enable("table")


class BrokenManual(Exception):
    pass


class Pages:
    """Writes pages into `folder`, and keeps mdBook's table of contents for them."""

    def __init__(self, repository: Path, folder: Path) -> None:
        self.repository = repository
        self.folder = folder
        self.manual: list[str] = []
        self._summary: list[str] = []
        command = ["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard"]
        listed = subprocess.run(command, cwd=repository, check=True, capture_output=True, text=True).stdout
        self._files = {name for name in listed.split("\0") if (repository / name).is_file()}

    def add_manual(self) -> None:
        """Add the pages in the README's last table. Bold text there starts a part of the navigation."""
        self._add_manual_page("Overview", HOME)
        tokens = _PARSER.parse(self._read(HOME))
        start = max((at for at, token in enumerate(tokens) if token.type == "table_open"), default=len(tokens))
        end = next((at for at in range(start, len(tokens)) if tokens[at].type == "table_close"), start)
        for title, target in _titles(tokens[start:end]):
            if not target:
                self._summary.append(f"# {markdown.text(title)}")
            elif target.endswith(".md") and target in self._files and target not in self.manual:
                self._add_manual_page(title, target)
        wanted = (
            file.relative_to(self.repository).as_posix() for glob in _MANUAL for file in self.repository.glob(glob)
        )
        if unlisted := sorted(set(wanted) - set(self.manual)):
            raise BrokenManual(f"{HOME}: its last table, which is the site's navigation, lacks {', '.join(unlisted)}")

    def _add_manual_page(self, title: str, path: str) -> None:
        self.manual.append(path)
        self._add(title, path, self._read(path))

    def add_reference(self, generated: Path) -> None:
        """Add the output of the `reference` back end. Each library's first page lists its others."""
        self._summary.append("# Library reference")
        for index in sorted(generated.glob("*/README.md")):
            library = index.parent.name
            text = index.read_text(encoding="utf-8")
            listed = {target: title for title, target in _titles(_PARSER.parse(text)) if target.endswith(".md")}
            for name, title in {index.name: library, **listed}.items():
                page = (index.parent / name).read_text(encoding="utf-8")
                wrapped = f'<div class="reference">\n\n{page}\n</div>\n'  # for the style sheet and the search index
                self._add(title, f"reference/{library}/{name}", wrapped, depth=int(name != index.name))

    def add_linked_files(self) -> None:
        """Add each file and folder of the repository that a page links to, as GitHub would show it."""
        pages: dict[str, tuple[str, str]] = {}  # the path and the text, by what is shown
        pending = [(path, self._read(path)) for path in self.manual]
        while pending:
            page, text = pending.pop()
            for target in _targets(page, text):
                if target in pages or target in self.manual or target == ".":
                    continue
                if target in self._files and target.endswith(_IMAGES):
                    (self.folder / target).parent.mkdir(parents=True, exist_ok=True)
                    shutil.copyfile(self.repository / target, self.folder / target)
                else:
                    pages[target] = self._showing(target, page)
                    pending.append(pages[target])
        if pages:
            self._summary += ["# Source", "- [Linked files]()"]
        for target, (path, text) in sorted(pages.items()):
            self._add(target, path, text, depth=1)

    def _showing(self, target: str, linked_from: str) -> tuple[str, str]:
        """Return the path and the text of the page that shows a file or a folder.

        The page of `a/b.c` is `a/b.c/index.html`, which a server gives for the link as it is.
        """
        if target in self._files and target.endswith(".md"):
            return target, self._read(target)
        heading = f"# {markdown.code(target)}\n\n"
        if target in self._files:
            is_small = (self.repository / target).stat().st_size <= _MOST_BYTES
            language = PurePosixPath(target).suffix.lstrip(".") or "text"
            body = markdown.block(self._read(target), language) if is_small else "This file is too large to show."
            return f"{target}/index.md", f"{heading}{body}\n"
        inside = (name.removeprefix(f"{target}/") for name in self._files if name.startswith(f"{target}/"))
        entries = sorted({"".join(name.partition("/")[:2]) for name in inside})
        if not entries:
            raise BrokenManual(f"{linked_from}: it links to {target}, which is not in the repository")
        shown = [name for name in entries if not name.endswith("/")] if len(entries) <= _MOST_SHOWN else []
        items = (f"[{markdown.code(name)}](<{name}>)" if name in shown else markdown.code(name) for name in entries)
        return f"{target}/index.md", heading + "".join(f"- {item}\n" for item in items)

    def write_summary(self) -> None:
        (self.folder / "SUMMARY.md").write_text("\n".join(["# Summary", *self._summary, ""]), encoding="utf-8")

    def _read(self, path: str) -> str:
        return (self.repository / path).read_text(encoding="utf-8", errors="replace")

    def _add(self, title: str, path: str, text: str, depth: int = 0) -> None:
        (self.folder / path).parent.mkdir(parents=True, exist_ok=True)
        (self.folder / path).write_text(text, encoding="utf-8")
        self._summary.append(f"{'  ' * depth}- [{markdown.text(title)}](<{path}>)")


def _titles(tokens: list[Token]) -> Iterator[tuple[str, str]]:
    """Yield the text of each link with its target, and each bold text with an empty one."""
    for token in tokens:
        title = target = ""
        for child in token.children or ():
            if child.type in ("link_open", "strong_open"):
                title, target = "", str(child.attrs.get("href", ""))
            elif child.type in ("link_close", "strong_close"):
                yield title, target
            else:
                title += child.content


def _targets(page: str, text: str) -> Iterator[str]:
    """Yield the path in the repository of each link and image of a page, unless it leads to another site."""
    for token in _PARSER.parse(text):
        for child in token.children or ():
            url = urlsplit(str(child.attrs.get("href") or child.attrs.get("src") or ""))
            if url.path and not url.scheme and not url.netloc:
                yield posixpath.normpath(posixpath.join(posixpath.dirname(page), unquote(url.path)))
