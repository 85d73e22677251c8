/* VERSION is the numbers of its version struct. It aborts if asking for them opened a device, or left it running. */
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

static int is_running;

int amdsmi_init(uint64_t processors) {
    if (processors) abort();
    return is_running = 1, 0;
}

int amdsmi_shut_down(void) { return is_running = 0; }

__attribute__((destructor)) static void check_stopped(void) {
    if (is_running) abort();
}

int amdsmi_get_lib_version(void *version) {
    const unsigned numbers[] = {VERSION};
#ifdef MUST_RUN
    if (!is_running) return 32;
#endif
    return memcpy(version, numbers, sizeof numbers), 0;
}
