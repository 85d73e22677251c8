/* A made-up library with one function for each kind of contract. */
#include <stddef.h>
#include <stdint.h>

typedef enum { PEN_OK, PEN_SMALL, PEN_BAD, PEN_NOTHING } penStatus;
typedef enum { PEN_RED, PEN_BLUE = 7 } penInk;
typedef enum { PEN_WIDTH, PEN_INK, PEN_NIB, PEN_SIZES, PEN_LABEL, PEN_SECRET } penAttribute;
typedef enum { PEN_LOG, PEN_LOG_SIZE, PEN_TIME } penOption;
typedef struct penObject *pen;
typedef struct penQueue *penStream;
typedef unsigned long long penFar;

typedef struct { int x, y; } penPoint;
typedef struct { const penPoint *points; unsigned count; void *out; size_t outSize; } penPath;
typedef struct { char pad[8]; penPoint *made; int madeCount; } penFresh;
typedef struct { int kind; union { penPath path; penFresh fresh; } as; } penShape;
typedef struct penLink { struct penLink *next; penPath path; penPath more[2]; } penLink;
typedef struct { int wanted; unsigned count; penPoint *items; } penList;
typedef struct { unsigned count; int cells[4]; char id[4]; char *name; char *loose; unsigned bits : 3; } penBox;
typedef struct { size_t width, height; } penExtent;

typedef struct { _Bool on; float scale; double exact; int8_t tiny; uint64_t wide; penInk ink; const char *name; } penMixed;
typedef struct { int kind; union { const char *name; size_t number; } as; penPoint corners[2]; } penTagged;

penStatus penEcho(_Bool on, float scale, double exact, int8_t tiny, uint64_t wide, penInk ink, penMixed *mixed);
penStatus penName(const char *name, const uint8_t *key, int keyLength, int *sum);
penStatus penLabel(const penMixed *labels, int count, const penTagged *tag);
penStatus penAtExit(int (*last)(void));
penStatus penCopy(void *to, const void *from, size_t bytes);
penStatus penFill(penFar to, size_t pitch, size_t rows);
penStatus penClear(void *to, penExtent extent);
penStatus penSend(penFar from, size_t bytes, penStream stream);
penStatus penSum(const int *values, const int *weights, int count, int *sum);
penStatus penStrides(const int *sizes, const int *strides, int rank);
penStatus penDouble(int *values, int count);
penStatus penHalve(float *values, int count);
penStatus penShift(penPoint *points, char *marks, int count);
penStatus penScatter(void **targets, const size_t *sizes, int count);
penStatus penDraw(const penPath *path, int *sum);
penStatus penShow(penShape *shape);
penStatus penWalk(const penLink *link);
penStatus penOpenBox(penBox *box);
penStatus penListPoints(penList *list);
penStatus penPoints(penPoint *points, unsigned *count);
penStatus penFind(int key, int *value);
penStatus penCheck(int *line, char *log, size_t logSize);
penStatus penImage(const void **data, size_t *size);
penStatus penStates(penInk *states, unsigned bytes);
penStatus penNext(unsigned *cursor);

penStatus penCreate(int count, const penOption *options, void **values, pen *made);
penStatus penFinish(pen it);
penStatus penWatch(pen it, int (*watcher)(penInk, const char *));
penStatus penPoke(pen it, int *answer);
penStatus penDestroy(pen it);
penStatus penLater(penStream stream, void (*task)(void *), void *data);
penStatus penIsRecording(penStream stream, int *recording);
penStatus penRunTask(void);
penStatus penSetAttribute(pen it, penAttribute which, const void *buffer, size_t size);
penStatus penGetAttribute(pen it, penAttribute which, void *buffer, size_t size, size_t *written);
penStatus penPeek(void *data, penAttribute which);
penStatus penLaunch(void **arguments, const size_t *sizes, int count, char *copy);
penStatus penMeasure(int width, penExtent *extent);
penStatus penFail(void);
penStatus penTakeError(void);
