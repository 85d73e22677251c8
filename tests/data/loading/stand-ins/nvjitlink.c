#ifdef VERSION
int nvJitLinkVersion(unsigned *major, unsigned *minor) {
    *major = (unsigned[]){VERSION}[0];
    *minor = (unsigned[]){VERSION}[1];
    return 0;
}
#endif
