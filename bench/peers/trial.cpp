//go:build peers

#include <algorithm>
#include <cstdlib>
#include <vector>

#include "peers.h"

namespace {

struct cell {
    int32_t x, y;
};

// The number of moves is a constant, so that the compiler unrolls their loop.
template <int count>
int64_t simulate(uint8_t *cells, int side, bool wrap, const int *moves, int threshold, int64_t goal, uint64_t state) {
    const uint8_t seeded = 128;
    int reach = 0;
    ptrdiff_t offsets[count];
    for (int k = 0; k < count; k++) {
        reach = std::max(reach, moves[2 * k]);
        offsets[k] = ptrdiff_t(moves[2 * k + 1]) * side + moves[2 * k];
    }
    std::vector<cell> stack;
    int64_t seeds = 0, filled = 0;
    while (filled < goal) {
        uint64_t z = state += 0x9e3779b97f4a7c15;
        z = (z ^ z >> 30) * 0xbf58476d1ce4e5b9;
        z = (z ^ z >> 27) * 0x94d049bb133111eb;
        z ^= z >> 31;
        const cell seed = {int32_t((z >> 32) * side >> 32), int32_t((z & 0xffffffff) * side >> 32)};
        uint8_t &counter = cells[ptrdiff_t(seed.y) * side + seed.x];
        if (counter < threshold) stack.push_back(seed);
        seeds += counter < seeded;
        counter = seeded;
        for (; !stack.empty() && filled < goal; filled++) {
            const cell from = stack.back();
            stack.pop_back();
            if (std::min(from.x, from.y) >= reach && std::max(from.x, from.y) < side - reach) {
                uint8_t *const here = cells + ptrdiff_t(from.y) * side + from.x;
                for (int k = 0; k < count; k++) {
                    if (++here[offsets[k]] == threshold) stack.push_back({from.x + moves[2 * k], from.y + moves[2 * k + 1]});
                }
                continue;
            }
            for (int k = 0; k < count; k++) {
                cell to = {from.x + moves[2 * k], from.y + moves[2 * k + 1]};
                if (!wrap && (std::min(to.x, to.y) < 0 || std::max(to.x, to.y) >= side)) continue;
                to = {(to.x + side) % side, (to.y + side) % side};
                if (++cells[ptrdiff_t(to.y) * side + to.x] == threshold) stack.push_back(to);
            }
        }
    }
    return seeds;
}

}  // namespace

int64_t run_trial(int side, int wrap, const int *moves, int count, int threshold, int64_t goal, uint64_t key) {
    uint8_t *const cells = static_cast<uint8_t *>(std::calloc(side, side));
    if (!cells) return -1;
    const int64_t seeds = (count == 8 ? simulate<8> : simulate<4>)(cells, side, wrap, moves, threshold, goal, key);
    std::free(cells);
    return seeds;
}
