"""`make bench`. Name sections to run only those: generating, calling, or gpu (which needs no generator)."""

import sys
import tempfile
from pathlib import Path

for section in sys.argv[1:] or ("calling", "generating"):
    sys.stdout.reconfigure(line_buffering=True)
    with tempfile.TemporaryDirectory() as scratch:
        if section == "generating":
            import generating

            generating.main(Path(scratch))
        elif section in ("calling", "gpu"):
            import calling

            calling.main(Path(scratch), gpu_only=section == "gpu")
        else:
            sys.exit(__doc__)
