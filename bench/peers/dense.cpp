//go:build peers

#include <algorithm>
#include <cstdlib>
#include <vector>

#include "peers.h"

dense_closure dense_grow(const int64_t *seeds, size_t n, int64_t max_cells) {
    // The closure stays inside the octagon of the seeds' extremes.
    int64_t low[4] = {}, high[4] = {};
    for (size_t i = 0; i < n; i++) {
        const int64_t x = seeds[2 * i], y = seeds[2 * i + 1];
        const int64_t along[4] = {2 * x + y, 2 * x - y, 2 * y + x, 2 * y - x};
        for (int k = 0; k < 4; k++) {
            low[k] = i ? std::min(low[k], along[k]) : along[k];
            high[k] = i ? std::max(high[k], along[k]) : along[k];
        }
    }
    dense_closure result = {};
    result.left = ((low[0] + low[1]) >> 2) - 2;
    result.top = ((low[2] + low[3]) >> 2) - 2;
    result.width = ((high[0] + high[1]) >> 2) + 3 - result.left;
    result.height = ((high[2] + high[3]) >> 2) + 3 - result.top;
    if (result.width > max_cells / result.height) return result;
    uint8_t *const cells = static_cast<uint8_t *>(std::calloc(result.width, result.height));
    if (!cells) return result;

    const ptrdiff_t w = result.width;
    std::vector<uint32_t> stack(n + 64);
    size_t size = 0;
    for (size_t i = 0; i < n; i++) {
        const ptrdiff_t at = (seeds[2 * i + 1] - result.top) * w + seeds[2 * i] - result.left;
        if (!cells[at]) {
            cells[at] = DENSE_FILLED;
            stack[size++] = at;
        }
    }
    const ptrdiff_t moves[8] = {-2 * w - 1, -2 * w + 1, -w - 2, -w + 2, w - 2, w + 2, 2 * w - 1, 2 * w + 1};
    uint32_t *pending = stack.data();
    size_t room = stack.size();
    int64_t count = 0;
    for (; size; count++) {
        if (size + 8 > room) {
            stack.resize(room *= 2);
            pending = stack.data();
        }
        const ptrdiff_t at = pending[--size];
        for (const ptrdiff_t move : moves) {
            if (++cells[at + move] == DENSE_FILLED) pending[size++] = at + move;
        }
    }
    result.cells = cells;
    result.count = count;
    return result;
}
