#ifndef VERSION
#define VERSION 9, 10, 2
#endif

int cudnnGetProperty(int part, int *value) {
    *value = (int[]){VERSION}[part];
    return 0;
}
