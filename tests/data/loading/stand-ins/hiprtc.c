int hiprtcVersion(int *major, int *minor) {
    *major = 9;
    *minor = 0;
    return 0;
}
