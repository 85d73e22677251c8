"""A made-up library of two releases, whose every text tries to become markup."""

from loopback import write

HOSTILE = "a|b `c` <script>alert(1)</script> {{#include x}} {% y %} [l](u) *e* _f_ & \\| $m$ www.x.org"

_BOTH = """
/** VENDOR_TEXT {hostile}
 * # no heading
 * - no item
 *
 * |---|---|
 * ``` */
int kite_fly(struct kite_frame *frame, const float *winds, int count, int *height);
int kite_log(const char *format, ...);
#define KITE_TWICE(x) (2 * (x))
"""
_OLD = """
#define KITE_MOTTO "`"
struct kite_frame { char mark; int spars; };
typedef enum { KITE_RED, KITE_BLUE } kite_colour_t;
int kite_land(void);
int kite_reel(void);
"""
_NEW = """
#define KITE_MOTTO "{escaped}\\n```\\n# x"
struct kite_frame {{ char mark; long tail; /**< FIELD_TEXT {hostile} */ int spars; unsigned flags : 3; }};
typedef enum {{ KITE_RED, KITE_GREEN, KITE_BLUE }} kite_colour_t;
__attribute__((deprecated("DEPRECATION_TEXT {escaped}"))) int kite_reel(void);
int kite_tug(void);
int kite_secret(void);
"""


def project(folder):
    """Write the library's headers, its spec and a config into a folder."""
    texts = {"hostile": HOSTILE, "escaped": HOSTILE.replace("\\", "\\\\")}
    both = _BOTH.format(**texts)
    overrides = f"""
schema: 1
style: {{prefixes: [kite_, KITE_]}}
functions:
  kite_fly: {{params: {{winds: {{length: count}}, height: {{direction: out}}}}}}
absent:
  - {{names: [kite_secret], releases: 2.0, reason: 'ABSENT {HOSTILE}'}}
results:
  - {{function: kite_tug, type: long, releases: 2.0, reason: 'PATCHED {HOSTILE}'}}
"""
    files = {
        "bindgen.yaml": "specs: [kite]\nbackends: [reference]\nlibraries: {kite: {include: {1.0: old, 2.0: new}}}\n",
        "kite/library.yaml": "title: '1. _Kite_ www.x.org'\nheaders: {include: [kite.h], owns: [kite.h]}\n",
        "kite/overrides.yaml": overrides,
        "old/kite.h": _OLD + both,
        "new/kite.h": _NEW.format(**texts) + both,
    }
    write(folder, files)
    return folder
