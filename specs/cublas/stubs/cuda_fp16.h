/* The real header is a C++ class library. This is its storage; tests/test_stub_calls.py checks it. */
#pragma once
typedef struct __half { unsigned short x; } __half;
