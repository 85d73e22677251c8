/* VERSION is the numbers of its version struct, in their order. */
#include <string.h>

int meterGetVersion(void *version) {
    const unsigned numbers[] = {VERSION};
    return memcpy(version, numbers, sizeof numbers), 0;
}
