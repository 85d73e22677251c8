/* The EGL types that the driver uses. */
#pragma once
typedef int EGLint;
