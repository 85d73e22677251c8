#include "zoo.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct zooPen_st {
    char *log;
    size_t logSize;
    int heads;
};

zooStatus_t zooGetVersion(int *version) {
    *version = 100;
    return ZOO_SUCCESS;
}

zooStatus_t zooAverage(const double *weights, int count, double *average) {
    if (count == 0) return ZOO_ERROR_EMPTY;
    *average = 0;
    for (int i = 0; i < count; i++) *average += weights[i] / count;
    return ZOO_SUCCESS;
}

zooStatus_t zooFill(void *trough, size_t count, size_t itemSize) {
    memset(trough, '#', count * itemSize);
    return ZOO_SUCCESS;
}

zooStatus_t zooOpen(zooPen_t *pen, char *log, size_t logSize) {
    *pen = malloc(sizeof **pen);
    if (!*pen) return ZOO_ERROR_FULL;
    **pen = (struct zooPen_st){log, logSize, 3};
    return ZOO_SUCCESS;
}

zooStatus_t zooClose(zooPen_t pen) {
    snprintf(pen->log, pen->logSize, "closed");
    free(pen);
    return ZOO_SUCCESS;
}

zooStatus_t zooGetLastStop(const zooTour_t *tour, int *stop) {
    if (tour->stopCount == 0) return ZOO_ERROR_EMPTY;
    *stop = tour->stops[tour->stopCount - 1];
    return ZOO_SUCCESS;
}

zooStatus_t zooGetAttribute(zooPen_t pen, zooPenAttribute_t attribute, void *value) {
    if (attribute == ZOO_PEN_AREA) *(double *)value = 2.5 * pen->heads;
    else *(int *)value = 2;
    return ZOO_SUCCESS;
}

zooStatus_t zooGetHeadCount(zooPen_t pen, int *count) {
    *count = pen->heads;
    return ZOO_SUCCESS;
}

zooStatus_t zooWeighAll(zooPen_t pen, float *weights) {
    for (int i = 0; i < pen->heads; i++) weights[i] = 10.0f * (i + 1);
    return ZOO_SUCCESS;
}
