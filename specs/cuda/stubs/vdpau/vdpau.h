/* The VDPAU types that the driver uses. */
#pragma once
#include <stdint.h>
typedef uint32_t VdpDevice;
typedef uint32_t VdpOutputSurface;
typedef uint32_t VdpVideoSurface;
typedef unsigned int VdpGetProcAddress(VdpDevice device, uint32_t function_id, void **function_pointer);
