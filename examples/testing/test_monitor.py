import subprocess
import sys
from pathlib import Path

MONITOR = Path(__file__).with_name("monitor.py")


def test_a_lost_gpu_does_not_stop_the_monitor(with_nvml):
    output = subprocess.check_output([sys.executable, MONITOR], env=with_nvml, text=True)
    assert output.splitlines()[1:] == ["Example 9000: 70 W, 70 W, 70 W", "Example 9000: 250 W, 250 W, lost"]
