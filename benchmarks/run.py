"""`make bench`. Name sections to run only those:

generating, calling, hot, tracing, or gpu (which needs no generator).
"""

import sys
import tempfile
from pathlib import Path

sys.stdout.reconfigure(line_buffering=True)
for section in sys.argv[1:] or ("calling", "hot", "generating", "tracing"):
    with tempfile.TemporaryDirectory() as scratch:
        if section == "generating":
            import generating

            generating.main(Path(scratch))
        elif section in ("calling", "gpu"):
            import calling

            calling.main(Path(scratch), gpu_only=section == "gpu")
        elif section == "hot":
            import calling
            import hot_calls

            hot_calls.main(["--keep", scratch, *([] if calling.has_gpu() else ["--stand-in"])])
        elif section == "tracing":
            import tracing

            tracing.main(Path(scratch))
        else:
            sys.exit(__doc__)
