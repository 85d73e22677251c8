#include <stddef.h>

typedef enum { KITE_OK, KITE_NO_WIND, KITE_UNSUPPORTED } kiteStatus;
typedef struct { int span; } kiteShape;

kiteStatus kiteGetHeight(int kite, int *metres);
kiteStatus kiteGetHeight_v2(int kite, int *metres);
kiteStatus kiteGetShape(int kite, kiteShape *shape);
kiteStatus kiteGetPicture(int kite, const void **data, size_t *size);
kiteStatus kiteLand(int kite);
#define KITE_MAX_LINE 100
