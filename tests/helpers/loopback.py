"""A package index on loopback that can misbehave, and a small project whose library is pinned there."""

import base64
import contextlib
import hashlib
import io
import json
import os
import random
import re
import subprocess
import sys
import threading
import zipfile
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pypi_simple
import support

HEADERS = {
    "1.9": {
        "toy.h": '#include "sub/kinds.h"\nint toy_open(toy_kind kind);\n',
        "sub/kinds.h": "typedef int toy_kind;\n",
    },
    "1.10": {"toy.h": "int toy_open(int kind);\nint toy_close(int handle);\n"},
}
NAMES = {"1.9": "toy_open 1.9\n", "1.10": "toy_open 1.10\ntoy_close 1.10\n"}
ALL_NAMES = "toy_open 1.9-1.10\ntoy_close 1.10\n"
NAMES_TEMPLATE = """\
{% for name, variants in api.symbols.items() %}
{{ name }} {{ api.span(variants | sum("releases", ())) }}
{% endfor %}
"""
SPEC = "title: Toy\ntoolkit: Toy\npackages: [toy-dev]\nheaders:\n  include: [toy.h]\n"
CONFIG = "specs: specs\ntemplates: templates\nbackends: [names]\nlibraries: [toy]\n"
BALLAST = random.Random(0).randbytes(1 << 20)


def write(root, files):
    for name, content in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_bytes(content.encode() if isinstance(content, str) else content)


def tree(root):
    """Return the bytes of every file under `root`, hidden ones too, by relative path."""
    return {path.relative_to(root).as_posix(): path.read_bytes() for path in sorted(root.rglob("*")) if path.is_file()}


def wheel(headers):
    """Return a wheel that holds the first header, then a large library, then the other headers."""
    first, *others = ((f"toy/include/{name}", text) for name, text in headers.items())
    with zipfile.ZipFile(buffer := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(*first)
        archive.writestr("toy/lib/libtoy.so", BALLAST, zipfile.ZIP_STORED)
        for member in others:
            archive.writestr(*member)
    return buffer.getvalue()


def wheel_name(release):
    return f"toy_dev-{release}.0-py3-none-manylinux2014_x86_64.whl"


def lock(releases):
    def pin(release, headers):
        lines = (f"{hashlib.sha256(text.encode()).hexdigest()}  {name}\n" for name, text in sorted(headers.items()))
        digest = hashlib.sha256("".join(lines).encode()).hexdigest()
        fields = f"package: toy-dev, version: {release}.0, folder: toy/include, sha256: {digest}"
        return f"    {release}:\n      toy-dev: {{{fields}}}\n"

    return "toolkits:\n  toy:\n" + "".join(pin(*item) for item in releases.items())


class _Handler(BaseHTTPRequestHandler):
    def log_message(self, *_):
        pass

    def answer(self, status, body=b"", headers=(), cut=False):
        self.send_response(status)
        for header in {"Content-Length": len(body), **dict(headers)}.items():
            self.send_header(*header)
        self.end_headers()
        self.server.sent.append(len(body))
        self.wfile.write(body[: len(body) // 2] if cut else body)

    def serve(self, cut=False, ranges=True):
        index = self.server
        if self.path == "/simple/toy-dev/":
            links = {name: index.link + name for name in index.wheels}
            if index.json:
                files = [{"filename": name, "url": url, "hashes": {}} for name, url in links.items()]
                page = json.dumps({"meta": {"api-version": "1.0"}, "name": "toy-dev", "files": files})
                return self.answer(200, page.encode(), {"Content-Type": "application/vnd.pypi.simple.v1+json"}, cut)
            page = "".join(f'<a href="{url}#sha256=00">{name}</a>\n' for name, url in links.items())
            return self.answer(200, page.encode(), {"Content-Type": "text/html"}, cut)
        if (data := index.wheels.get(self.path.removeprefix("/files/"))) is None:
            return self.answer(404)
        if not (ranges and (span := re.fullmatch(r"bytes=(\d+)-(\d+)", self.headers.get("Range", "")))):
            return self.answer(200, data, cut=cut)
        content_range = {"Content-Range": f"bytes {span[1]}-{span[2]}/{len(data)}"}
        return self.answer(206, data[int(span[1]) : int(span[2]) + 1], content_range, cut)

    def do_GET(self):  # HEAD is answered with 501
        login = self.headers.get("Authorization")
        self.login = login and base64.b64decode(login.split()[1]).decode()
        self.server.requests.append(self)
        with contextlib.suppress(OSError):
            self.server.respond(self)


class Index(ThreadingHTTPServer):
    """A package index on loopback. Replace `respond` to make it misbehave."""

    def __init__(self, tls=None):
        super().__init__(("127.0.0.1", 0), _Handler)
        if tls:
            self.socket = tls.wrap_socket(self.socket, server_side=True)
        self.root = f"{'https' if tls else 'http'}://127.0.0.1:{self.server_port}"
        self.url, self.link, self.json = f"{self.root}/simple", "../../files/", False
        self.wheels = {wheel_name(release): wheel(headers) for release, headers in HEADERS.items()}
        self.requests, self.sent, self.closing = [], [], threading.Event()
        self.respond = lambda request: request.serve()
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    def __exit__(self, *_):
        self.closing.set()
        self.shutdown()
        self.server_close()


class Project:
    """A folder with its own config, spec, lock, back end and cache, and pip set to `index` alone."""

    def __init__(self, tmp_path, monkeypatch, index):
        self.root, self.cache, self.index = tmp_path / "project", tmp_path / "cache", index
        self.out = self.root / "generated"
        for name in [name for name in os.environ if name.startswith("PIP_") or name.lower().endswith("_proxy")]:
            monkeypatch.delenv(name)
        monkeypatch.setenv("PIP_CONFIG_FILE", os.devnull)
        monkeypatch.setenv("PIP_INDEX_URL", index.url)
        monkeypatch.setenv("BINDGEN_CACHE_DIR", str(self.cache))
        monkeypatch.setattr(pypi_simple, "PYPI_SIMPLE_ENDPOINT", f"{index.root}/default")
        self.write({"bindgen.yaml": CONFIG, "releases.lock.yaml": lock(HEADERS), "specs/toy/library.yaml": SPEC})
        self.write({"templates/names/{lib}.txt.j2": NAMES_TEMPLATE})

    def write(self, files):
        write(self.root, files)

    def generate(self, *args, status=0):
        return support.bindgen("generate", *args, cwd=self.root, status=status)

    def names(self, *args):
        """Generate, and return the `names` back end's output."""
        self.generate(*args)
        return (self.out / "names" / "toy.txt").read_text()

    def refused(self, *args, status=2):
        """Check that `generate` fails with one error and changes no file, and return the message."""
        before = tree(self.root), self.out.exists()
        outcome = self.generate(*args, status=status)
        assert (tree(self.root), self.out.exists()) == before
        assert outcome.out == "" and outcome.err.startswith("bindgen: error: ") and outcome.err.count("bindgen: ") == 1
        return outcome.err

    def start(self, *args, prelude="", **options):
        """Start `bindgen generate` in a process of its own, which first runs the statements in `prelude`."""
        program = f"import sys\nfrom gpu_bindgen.cli import main\n{prelude}\nsys.exit(main())"
        options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True, **options}
        return subprocess.Popen([sys.executable, "-c", program, "generate", *args], cwd=self.root, **options)
