#pragma once
/* Inline bodies and the C loader's constants use these; they matter only when `bindgen verify` compiles a header. */
#define fabs __builtin_fabs
#define fabsf __builtin_fabsf
#define sqrt __builtin_sqrt
#define sqrtf __builtin_sqrtf
#define INFINITY (__builtin_inff())
#define NAN (__builtin_nanf(""))
