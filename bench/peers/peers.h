// The C interface of the peers that are written in C++.
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

// opencv_fill gives the region at (x,y) the new value, in place. It returns 0,
// or -1 if OpenCV threw.
int opencv_fill(uint8_t *pixels, int width, int height, int x, int y, int connectivity, int value);

// A painted is a region's box and size. Its size is -1 if OpenCV threw.
typedef struct {
    int left, top, width, height, size;
} painted;

// opencv_paint is opencv_fill with a stride and a fixed range.
painted opencv_paint(uint8_t *pixels, int width, int height, int stride, int x, int y, int connectivity, int value, int below, int above);

// opencv_label labels the 8-connected regions on one thread, and returns how many there are,
// or -1 if OpenCV threw. Unless stats is NULL, it also sets *stats to a painted for the
// background and for each region, for the caller to free.
int opencv_label(uint8_t *pixels, int width, int height, int32_t *labels, painted **stats);

// A cell of a dense_closure holds a knight if it is at least DENSE_FILLED.
#define DENSE_FILLED 4

typedef struct {
    uint8_t *cells;  // for the caller to free; NULL if the box is too large
    int64_t left, top, width, height, count;
} dense_closure;

// dense_grow closes n seeds, given as x,y pairs, under the knight rule.
dense_closure dense_grow(const int64_t *seeds, size_t n, int64_t max_cells);

// run_trial returns how many seeds it takes to fill goal cells, or -1 without the memory. moves
// holds count x,y pairs, each shorter than the side.
int64_t run_trial(int side, int wrap, const int *moves, int count, int threshold, int64_t goal, uint64_t key);

#ifdef __cplusplus
}
#endif
