"""The program under test. It prints each GPU's power three times, and knows nothing of bindgen."""

import pynvml

pynvml.nvmlInit()
print("CUDA", pynvml.nvmlSystemGetCudaDriverVersion())
for index in range(pynvml.nvmlDeviceGetCount()):
    device = pynvml.nvmlDeviceGetHandleByIndex(index)
    readings = []
    for _ in range(3):
        try:
            readings.append(f"{pynvml.nvmlDeviceGetPowerUsage(device) // 1000} W")
        except pynvml.NVMLError_GpuIsLost:
            readings.append("lost")
    print(f"{pynvml.nvmlDeviceGetName(device)}: {', '.join(readings)}")
pynvml.nvmlShutdown()
