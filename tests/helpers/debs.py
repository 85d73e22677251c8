"""Debian's packages from any suite, unpacked into the cache. Only large tests have a mirror."""

import functools
import sysconfig

import support

from gpu_bindgen.fetch.debian import Mirror, upstream

LIB = f"usr/lib/{sysconfig.get_config_var('MULTIARCH')}"


@functools.cache
def _mirror():
    return Mirror(is_checked=False)


def unpacked(package, start=""):
    """Return the root of the version that begins with `start`, or else of the unstable suite's."""

    def fill(folder):
        mirror = _mirror()
        listed = mirror.listed(package, start) if start else mirror.in_suite("unstable", package)
        url = mirror.url_of(next(listed).path)
        folder.mkdir(exist_ok=True)
        (folder / "package.deb").write_bytes(mirror.client.fetch(package, url, {}, lambda reply: reply.content))
        support.run(support.tool("dpkg-deb"), "-x", folder / "package.deb", folder)

    return support.filled_once(f"test-debs/{package}-{start or 'unstable'}", fill)


def of_release(package, library, release):
    """Return the root of a package, in the version whose headers are pinned for a library's release."""
    return unpacked(package, upstream(support.inputs(library, release).pins[0].version))
