#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include "pen.h"

static penPoint ours[3] = {{1, 2}, {3, 4}, {5, 6}};
static void **kept_values, *task_data;
static int (*kept_watcher)(penInk, const char *);
static void (*kept_task)(void *);
static char attributes[6][16];
static size_t attribute_sizes[6];
static penStatus last_error;
unsigned point_count = 3;
unsigned long long seen;

penStatus penEcho(_Bool on, float scale, double exact, int8_t tiny, uint64_t wide, penInk ink, penMixed *mixed) {
    return *mixed = (penMixed){on, scale, exact, tiny, wide, ink, "echo"}, PEN_OK;
}
penStatus penName(const char *name, const uint8_t *key, int keyLength, int *sum) {
    for (*sum = strlen(name); keyLength--;) *sum += key[keyLength];
    return PEN_OK;
}
penStatus penLabel(const penMixed *labels, int count, const penTagged *tag) {
    for (seen = 0; count--;) seen += strlen(labels[count].name);
    return PEN_OK;
}
static int (*kept_last)(void);
static void call_last(void) { printf("the callback gave %d\n", kept_last()); }
penStatus penAtExit(int (*last)(void)) { return kept_last = last, atexit(call_last), PEN_OK; }
penStatus penCopy(void *to, const void *from, size_t bytes) { return memcpy(to, from, bytes), PEN_OK; }
penStatus penFill(penFar to, size_t pitch, size_t rows) { return seen = to, PEN_OK; }
penStatus penClear(void *to, penExtent e) { return memset(to, 0, e.width * e.height), PEN_OK; }
penStatus penSend(penFar from, size_t bytes, penStream stream) { return seen = from + (size_t)stream, PEN_OK; }
penStatus penSum(const int *values, const int *weights, int count, int *sum) {
    while (count--) *sum += values[count] * weights[count];
    return PEN_OK;
}
penStatus penStrides(const int *sizes, const int *strides, int rank) { return PEN_OK; }
penStatus penDouble(int *values, int count) { while (count--) values[count] *= 2; return PEN_OK; }
penStatus penHalve(float *values, int count) { while (count--) values[count] /= 2; return PEN_OK; }
penStatus penShift(penPoint *points, char *marks, int count) {
    while (count--) points[count].x++, marks[count] = '\xe9';
    return PEN_OK;
}
penStatus penScatter(void **targets, const size_t *sizes, int count) {
    while (count--) memset(targets[count], 'x', sizes[count]);
    return PEN_OK;
}
penStatus penDraw(const penPath *path, int *sum) {
    for (unsigned i = 0; i < path->count; i++) *sum += path->points[i].x;
    if (path->out) memset(path->out, 'x', path->outSize);
    return PEN_OK;
}
penStatus penShow(penShape *shape) {
    int sum = 0;
    if (shape->kind == 0) penDraw(&shape->as.path, &sum), seen = sum;
    else shape->as.fresh.made = ours, shape->as.fresh.madeCount = 2;
    return PEN_OK;
}
penStatus penWalk(const penLink *link) { return PEN_OK; }
penStatus penOpenBox(penBox *box) {
    if (box->loose) box->loose[0] = '!';
    return memcpy(box->id, "a\0b", 4), box->name = "named", PEN_OK;
}
penStatus penListPoints(penList *list) { return penPoints(list->items, &list->count); }
penStatus penPoints(penPoint *points, unsigned *count) {
    unsigned room = *count;
    if (!point_count) return PEN_NOTHING;
    *count = point_count;
    if (room < point_count) return PEN_SMALL;
    return memcpy(points, ours, point_count * sizeof *ours), PEN_OK;
}
penStatus penFind(int key, int *value) { return *value = 2 * key, key ? PEN_OK : PEN_NOTHING; }
penStatus penCheck(int *line, char *log, size_t size) { return *line = 12, memset(log, 'e', size), PEN_BAD; }
penStatus penImage(const void **data, size_t *size) { return *data = "a\0b", *size = 3, PEN_OK; }
penStatus penStates(penInk *states, unsigned bytes) { return seen = bytes, states[0] = PEN_BLUE, PEN_OK; }
penStatus penNext(unsigned *cursor) { return cursor ? ++*cursor : 0, PEN_OK; }

penStatus penCreate(int count, const penOption *options, void **values, pen *made) {
    return kept_values = values, *made = (pen)8, PEN_OK;
}
penStatus penFinish(pen it) { return strcpy(kept_values[0], "done"), kept_values[1] = (void *)4, PEN_OK; }
penStatus penWatch(pen it, int (*watcher)(penInk, const char *)) { return kept_watcher = watcher, PEN_OK; }
penStatus penPoke(pen it, int *answer) { return *answer = kept_watcher(PEN_BLUE, "poke"), PEN_OK; }
penStatus penDestroy(pen it) { return it ? PEN_OK : PEN_BAD; }
penStatus penLater(penStream stream, void (*task)(void *), void *data) {
    kept_task = task, task_data = data;
    return stream == (penStream)2 ? penRunTask() : PEN_OK; /* stream 2 runs it at once */
}
penStatus penIsRecording(penStream stream, int *recording) { return *recording = stream == (penStream)1, PEN_OK; }
penStatus penRunTask(void) { return kept_task(task_data), PEN_OK; }
penStatus penSetAttribute(pen it, penAttribute which, const void *buffer, size_t size) {
    return memcpy(attributes[which], buffer, attribute_sizes[which] = size), PEN_OK;
}
penStatus penGetAttribute(pen it, penAttribute which, void *buffer, size_t size, size_t *written) {
    *written = attribute_sizes[which];
    if (size && size != *written) return PEN_BAD;
    return memcpy(buffer, attributes[which], size), PEN_OK;
}
penStatus penPeek(void *data, penAttribute which) { return memcpy(data, attributes[which], attribute_sizes[which]), PEN_OK; }
penStatus penLaunch(void **arguments, const size_t *sizes, int count, char *copy) {
    for (int i = 0; i < count; copy += sizes[i++]) memcpy(copy, arguments[i], sizes[i]);
    return PEN_OK;
}
penStatus penMeasure(int width, penExtent *extent) { return extent->width = width, PEN_OK; }
penStatus penFail(void) { return last_error = PEN_BAD; }
penStatus penTakeError(void) { penStatus error = last_error; return last_error = PEN_OK, error; }
