/* A made-up library, on which docs/contracts.md shows each kind of contract. */
#include <stddef.h>

typedef enum { ZOO_SUCCESS, ZOO_ERROR_EMPTY, ZOO_ERROR_FULL } zooStatus_t;
typedef struct zooPen_st *zooPen_t;

zooStatus_t zooGetVersion(int *version);

zooStatus_t zooAverage(const double *weights, int count, double *average);

zooStatus_t zooFill(void *trough, size_t count, size_t itemSize);

zooStatus_t zooOpen(zooPen_t *pen, char *log, size_t logSize);
zooStatus_t zooClose(zooPen_t pen);

typedef struct { const int *stops; int stopCount; } zooTour_t;
zooStatus_t zooGetLastStop(const zooTour_t *tour, int *stop);

typedef enum { ZOO_PEN_AREA, ZOO_PEN_GATES } zooPenAttribute_t;
zooStatus_t zooGetAttribute(zooPen_t pen, zooPenAttribute_t attribute, void *value);

zooStatus_t zooGetHeadCount(zooPen_t pen, int *count);
zooStatus_t zooWeighAll(zooPen_t pen, float *weights);
