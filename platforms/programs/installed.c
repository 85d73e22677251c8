/* `installed LIBRARY [FILE]` loads the file, searches for the library, prints its release and its path, and waits for
 * its input to end. `wheels.h` includes the loaders, and lists them as `LIBRARIES`. */
#include "wheels.h"

#define LIBRARY(name) \
    if (!strcmp(arguments[1], #name)) { \
        static struct name##_library library; \
        if (name##_load(&library, NULL)) return puts(library.error), 1; \
        printf("%d.%d\n%s\n", library.release / 1000, library.release % 1000, library.path); \
    }

int main(int count, char **arguments) {
#ifdef _WIN32
    if (count > 2 && !LoadLibraryA(arguments[2])) return 1;
#else
    if (count > 2 && !dlopen(arguments[2], RTLD_NOW)) return 1;
#endif
    LIBRARIES
    fflush(stdout);
    return getchar() != EOF;
}
