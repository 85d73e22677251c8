"""Getting headers: only what is needed, from wherever pip would look, into a cache that heals."""

import os
import pty
import shutil
import ssl
import threading

import pytest
import support
from loopback import ALL_NAMES, BALLAST, HEADERS, NAMES, NAMES_TEMPLATE, Index, lock, tree, wheel, wheel_name, write

import gpu_bindgen
from gpu_bindgen.fetch import index as fetch_index

LOGIN, LOGIN_IN_URL = "mé:s3cr@t/", "m%C3%A9:s3cr%40t%2F"


def with_login(url):
    return url.replace("://", f"://{LOGIN_IN_URL}@")


def needs_login(request):
    return request.serve() if request.login == LOGIN else request.answer(401)


def use_pip_conf(project, monkeypatch, text):
    project.write({"pip.conf": text})
    monkeypatch.setenv("PIP_CONFIG_FILE", str(project.root / "pip.conf"))
    monkeypatch.delenv("PIP_INDEX_URL")
    for name in ("PIP_EXTRA_INDEX_URL", "PIP_FIND_LINKS"):  # over whatever the system's pip.conf adds
        monkeypatch.setenv(name, " ")


@pytest.mark.parametrize("json", [False, True])
def test_only_the_chosen_releases_headers_are_downloaded(project, json):
    project.index.json = json
    assert project.names("--versions", "1.9") == NAMES["1.9"]
    assert {request.path for request in project.index.requests} == {"/simple/toy-dev/", f"/files/{wheel_name('1.9')}"}
    assert sum(project.index.sent) < len(BALLAST) / 10


def test_a_build_script_is_told_of_each_wheel_that_arrives(project):
    told = []
    for _ in range(2):  # the second run downloads nothing
        gpu_bindgen.generate(config=project.root / "bindgen.yaml", progress=lambda *counts: told.append(counts))
    assert told == [(0, 2), (1, 2), (2, 2)]


def test_neighbouring_headers_come_in_one_request(project):
    headers = {**HEADERS["1.9"], **{f"{n}.h": f"// {BALLAST[n * 99 :][:99].hex()}" for n in range(1500)}}
    project.index.wheels[wheel_name("1.9")] = wheel(headers)
    project.write({"releases.lock.yaml": lock({"1.9": headers})})
    assert project.names() == NAMES["1.9"]
    assert len(project.index.requests) < 10


def test_downloads_overlap(project):
    both = threading.Barrier(2, timeout=60)

    def respond(request):
        if request.headers.get("Range") == "bytes=0-0":
            both.wait()
        request.serve()

    project.index.respond = respond
    assert project.names() == ALL_NAMES
    assert not both.broken


@pytest.mark.parametrize("way", ["ignored", "ignored later", "another range", 400, 403, 405, 416, 501])
def test_an_index_without_ranges_gets_a_whole_download(project, way):
    def respond(request):
        asked = request.headers.get("Range")
        if asked and isinstance(way, int):
            request.answer(way)
        elif asked and way == "another range":
            request.answer(206, b"PK", {"Content-Range": "bytes 0-1/2"})
        else:
            request.serve(ranges=way == "ignored later" and asked == "bytes=0-0")

    project.index.respond = respond
    assert project.names() == ALL_NAMES


def test_offline_uses_the_cache_alone(project):
    assert "toy-dev 1.9.0" in project.refused("--offline", status=3)
    assert project.index.requests == []
    project.generate("--versions", "1.10")
    project.index.requests.clear()
    shutil.rmtree(project.cache / "rendered")
    assert project.names("--offline", "--versions", "latest") == NAMES["1.10"]
    assert project.index.requests == []


@pytest.mark.parametrize("folder", ["toolkit", "toolkit/include"])
@pytest.mark.parametrize("release", ["1.9", "7.5"])
def test_local_headers_replace_any_download(project, folder, release):
    project.write({"toolkit/include/toy.h": "int toy_local(void);\n"})
    assert project.names("--include", f"{release}={folder}") == f"toy_local {release}\n"
    assert project.index.requests == []


def test_local_headers_replace_the_derivation(project):
    project.write(
        {"old/cublas_v2.h": "typedef enum { OK } cublasStatus_t;\ncublasStatus_t cublasSetSmCountTarget(int);"}
    )
    project.generate("--lib", "cublas", "--versions", "11.2", "--include", "11.2=old")
    assert (project.out / "names/cublas.txt").read_text() == "cublasSetSmCountTarget 11.2\n"
    assert project.index.requests == []


def test_the_real_range_from_derived_to_latest(tmp_path):
    write(tmp_path, {"bindgen.yaml": "templates: t", "t/names/{lib}.txt.j2": NAMES_TEMPLATE})
    support.bindgen("generate", "--lib", "cublas", "--versions", "11.0-latest", "--backend", "names", cwd=tmp_path)
    spans = dict(map(str.split, (tmp_path / "generated/names/cublas.txt").read_text().splitlines()))
    latest = max(support.catalog().lock["cuda"])
    assert latest >= (13, 5)
    first = {"Create_v2": "11.0", "SetSmCountTarget": "11.3", "GetStatusName": "11.4", "SgemvBatched": "11.6"}
    for name, release in {**first, "Sgemm_v2_64": "12.0"}.items():
        assert spans[f"cublas{name}"] == f"{release}-{latest}"


def test_the_flag_beats_the_environment_which_beats_pip_conf(project, monkeypatch):
    def asked(*args):
        project.refused(*args, "--versions", "1.9", status=3)
        return project.index.requests[-1].path.removesuffix("/toy-dev/")

    root = project.index.root
    monkeypatch.delenv("PIP_INDEX_URL")
    assert asked() == "/default"
    monkeypatch.setenv("PIP_INDEX_URL", root)
    use_pip_conf(project, monkeypatch, f"[global]\nindex_url = {root}/global\n")
    assert asked() == "/global"
    project.write({"pip.conf": f"[install]\nindex-url = {root}/install\n[global]\nindex-url = {root}/global\n"})
    assert asked() == "/install"
    monkeypatch.setenv("PIP_INDEX_URL", f"{root}/environment/")
    assert asked() == "/environment"
    assert asked("--index-url", f"{root}/flag") == "/flag"


@pytest.mark.parametrize("status", [404, 401])
def test_an_extra_index_serves_what_the_first_cannot(project, monkeypatch, status):
    project.index.respond = lambda request: request.answer(status)
    with Index() as extra:
        monkeypatch.setenv("PIP_EXTRA_INDEX_URL", f"{project.root.as_uri()}/absent {extra.url}")
        assert project.names() == ALL_NAMES


@pytest.mark.parametrize("form", ["folder", "file URL", "pages", "find-links", "remote find-links"])
def test_an_index_can_be_a_folder_or_a_list_of_links(project, monkeypatch, tmp_path, form):
    mirror, wheels = tmp_path / ("links" if "links" in form else "mön mirror"), project.index.wheels
    write(mirror / ("toy-dev" if form in ("folder", "file URL") else ""), wheels)
    if form == "pages":
        write(mirror, {"toy-dev/index.html": "".join(f'<a href="../{name}">{name}</a>' for name in wheels)})
    if "links" in form:
        monkeypatch.setenv("PIP_NO_INDEX", "1")
        monkeypatch.setenv("PIP_INDEX_URL", f"{project.index.root}/unused")
        monkeypatch.setenv("PIP_FIND_LINKS", f"{project.index.url}/toy-dev/" if "remote" in form else str(mirror))
    else:
        monkeypatch.setenv("PIP_INDEX_URL", str(mirror) if form == "folder" else mirror.as_uri())
    assert project.names() == ALL_NAMES
    assert bool(project.index.requests) == ("remote" in form)
    assert not any("unused" in request.path for request in project.index.requests)


@pytest.mark.parametrize("spelling", ["y", "YES", "t", "True", "on", "1"])
def test_each_spelling_of_no_index(project, monkeypatch, spelling):
    monkeypatch.setenv("PIP_NO_INDEX", spelling)
    assert "has no wheel" in project.refused(status=3) and not project.index.requests


def test_find_links_can_name_any_page_whose_links_have_any_text(project, monkeypatch, tmp_path):
    wheels = project.index.wheels
    write(tmp_path / "links", {**wheels, "all.htm": "".join(f'<a href="{name}">download</a>' for name in wheels)})
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    monkeypatch.setenv("PIP_FIND_LINKS", str(tmp_path / "links/all.htm"))
    assert project.names() == ALL_NAMES


@pytest.mark.parametrize("form", ["path", "file URL", "remote"])
def test_find_links_can_name_a_wheel(project, monkeypatch, tmp_path, form):
    write(tmp_path, project.index.wheels)
    file = tmp_path / wheel_name("1.9")
    places = {"path": str(file), "file URL": file.as_uri(), "remote": f"{project.index.root}/files/{file.name}"}
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    monkeypatch.setenv("PIP_FIND_LINKS", places[form])
    assert project.names("--versions", "1.9") == NAMES["1.9"]


def test_a_wheel_for_aarch64_serves_where_no_source_has_one_for_x86_64(project, monkeypatch, tmp_path):
    for_arm = {"1.9": wheel(HEADERS["1.9"]), "1.10": wheel({"toy.h": "other headers"})}
    write(tmp_path / "arm", {wheel_name(name).replace("x86_64", "aarch64"): data for name, data in for_arm.items()})
    del project.index.wheels[wheel_name("1.9")]
    monkeypatch.setenv("PIP_INDEX_URL", str(tmp_path / "arm"))
    monkeypatch.setenv("PIP_EXTRA_INDEX_URL", project.index.url)
    assert project.names() == ALL_NAMES


@pytest.mark.parametrize(
    ("platforms", "status"),
    [("any", 0), ("linux_x86_64.win_amd64", 0), ("musllinux_1_2_x86_64", 0), ("macosx_11_0_x86_64", 3)],
)
def test_a_wheel_serves_if_one_of_its_tags_is_for_linux(project, platforms, status, tmp_path):
    write(tmp_path / "wheels", {f"toy_dev-1.9.0-py3-none-{platforms}.whl": wheel(HEADERS["1.9"])})
    project.generate("--versions", "1.9", "--index-url", tmp_path / "wheels", status=status)


def test_an_extra_index_that_refuses_is_passed_over(project, monkeypatch):
    with Index() as bucket:
        bucket.respond = lambda request: request.answer(403)
        monkeypatch.setenv("PIP_EXTRA_INDEX_URL", bucket.url)
        assert fetch_index.Index().versions("toy-dev") == ["1.9.0", "1.10.0"] and bucket.requests
        with pytest.raises(gpu_bindgen.EnvironmentFailure, match="403"):
            fetch_index.Index(bucket.url).versions("toy-dev")


def test_plain_http_needs_a_trusted_host(project, monkeypatch):
    def as_proxy(request):
        request.path = request.path.removeprefix("http://index.invalid")
        request.serve()

    project.index.respond = as_proxy
    monkeypatch.setenv("PIP_PROXY", project.index.root)
    monkeypatch.setenv("PIP_INDEX_URL", "http://index.invalid/simple")
    assert "PIP_TRUSTED_HOST=index.invalid" in project.refused(status=3) and not project.index.requests
    monkeypatch.setenv("PIP_TRUSTED_HOST", "other.invalid Index.invalid")
    assert project.names() == ALL_NAMES


@pytest.fixture(scope="module")
def certificate(tmp_path_factory):
    path = tmp_path_factory.mktemp("tls") / "index.pem"
    key = ("-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:prime256v1", "-nodes", "-keyout", f"{path}.key")
    names = ("-subj", "/CN=index", "-addext", "subjectAltName=IP:127.0.0.1")
    support.run(support.tool("openssl"), "req", "-x509", *key, *names, "-out", path)
    return path


@pytest.mark.parametrize("trust", ["PIP_CERT", "REQUESTS_CA_BUNDLE", "SSL_CERT_FILE", "cert", "trusted-host"])
def test_pips_certificate_settings(project, monkeypatch, certificate, trust):
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(certificate, f"{certificate}.key")
    with Index(tls) as index:
        monkeypatch.setenv("PIP_RETRIES", "0")
        assert "certificate verify failed" in project.refused("--index-url", index.url, "--versions", "1.9", status=3)
        if trust.isupper():
            monkeypatch.setenv(trust, str(certificate))
        else:
            use_pip_conf(project, monkeypatch, f"[global]\n{trust} = {certificate if trust == 'cert' else '127.0.0.1'}")
        assert project.names("--index-url", index.url) == ALL_NAMES


@pytest.mark.parametrize("link", ["../../files/", "/files/", "{root}/files/", "/moved/"])
def test_the_login_is_sent_to_the_index(project, link):
    def respond(request):
        if request.path.startswith("/moved/"):
            return request.answer(302, headers={"Location": request.path.replace("moved", "files")})
        return needs_login(request)

    project.index.respond, project.index.link = respond, link.format(root=project.index.root)
    assert project.names("--index-url", with_login(project.index.url)) == ALL_NAMES
    assert sum(project.index.sent) < len(BALLAST) / 2
    assert not any(b"s3cr" in data for data in tree(project.root.parent).values())


@pytest.mark.parametrize("redirected", [False, True])
def test_the_login_is_sent_to_no_other_server(project, redirected):
    with Index() as files:

        def respond(request):
            if request.path.startswith("/files/"):
                return request.answer(307, headers={"Location": files.root + request.path})
            return needs_login(request)

        project.index.respond, project.index.link = respond, "/files/" if redirected else f"{files.root}/files/"
        assert project.names("--index-url", with_login(project.index.url)) == ALL_NAMES
        assert {request.login for request in files.requests} == {None}


@pytest.mark.parametrize("damage", ["edited", "lost", "stray", "folder for file", "file for entry"])
def test_a_damaged_entry_heals(project, damage):
    project.generate("--versions", "1.9")
    sound, (entry,) = tree(project.cache / "headers"), (project.cache / "headers").iterdir()
    if damage in ("lost", "folder for file"):
        (entry / "toy.h").unlink()
    if damage == "file for entry":
        shutil.rmtree(entry)
    name = {"edited": "toy.h", "stray": "sub/new.h", "folder for file": "toy.h/a/b", "file for entry": ""}.get(damage)
    if name is not None:
        write(entry, {name: "int toy_wrong(void);"})
    shutil.rmtree(project.cache / "rendered")
    assert "damaged" in project.refused("--versions", "1.9", "--offline", status=3)
    assert project.names("--versions", "1.9") == NAMES["1.9"]
    assert tree(project.cache / "headers") == sound


def on_a_terminal(project):
    """The exit status of `bindgen generate`, and what it showed on stderr."""
    ours, theirs = pty.openpty()
    shown = b""
    with open(ours, "rb", buffering=0) as terminal, project.start(stderr=theirs) as process:
        os.close(theirs)
        with pytest.raises(OSError):  # when the other end closes
            while chunk := terminal.read(4096):
                shown += chunk
    return process.returncode, shown.decode()


def test_a_terminal_gets_a_progress_bar_and_a_pipe_none(project):
    assert project.generate("--versions", "1.9").err == ""
    status, shown = on_a_terminal(project)
    assert status == 0
    assert "Fetching headers" in shown
    assert "100%" in shown


def test_a_failed_download_gives_the_terminal_its_cursor_back(project):
    project.index.respond = lambda request: request.answer(403)
    status, shown = on_a_terminal(project)
    show_cursor = "\x1b[?25h"
    assert status == 3
    assert f"{show_cursor}\r\nbindgen: error: " in shown
