#ifndef VERSION
#define VERSION 11, 7, 5
#endif

int cusolverGetProperty(int part, int *value) {
    *value = (int[]){VERSION}[part];
    return 0;
}
