int cusparseGetProperty(int part, int *value) {
    *value = (int[]){VERSION}[part];
    return 0;
}
