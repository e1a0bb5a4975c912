//go:build peers

#include <cstdlib>
#include <cstring>
#include <opencv2/imgproc.hpp>

#include "peers.h"

int opencv_fill(uint8_t *pixels, int width, int height, int x, int y, int connectivity, int value) {
    try {
        cv::Mat image(height, width, CV_8UC1, pixels);
        cv::floodFill(image, cv::Point(x, y), cv::Scalar(value), nullptr, cv::Scalar(), cv::Scalar(), connectivity);
        return 0;
    } catch (const std::exception &) {
        return -1;
    }
}

painted opencv_paint(uint8_t *pixels, int width, int height, int stride, int x, int y, int connectivity, int value, int below, int above) {
    try {
        cv::Mat image(height, width, CV_8UC1, pixels, stride);
        cv::Rect box;
        const int size = cv::floodFill(image, cv::Point(x, y), cv::Scalar(value), &box, cv::Scalar(below), cv::Scalar(above),
                                       connectivity | cv::FLOODFILL_FIXED_RANGE);
        return {box.x, box.y, box.width, box.height, size};
    } catch (const std::exception &) {
        return {0, 0, 0, 0, -1};
    }
}

int opencv_label(uint8_t *pixels, int width, int height, int32_t *labels, painted **stats) {
    try {
        if (cv::getNumThreads() != 1) cv::setNumThreads(1);
        cv::Mat image(height, width, CV_8UC1, pixels), out(height, width, CV_32S, labels), table, centroids;
        if (!stats) return cv::connectedComponents(image, out, 8, CV_32S, cv::CCL_SPAGHETTI) - 1;
        const int count = cv::connectedComponentsWithStats(image, out, table, centroids, 8, CV_32S, cv::CCL_SPAGHETTI);
        *stats = static_cast<painted *>(std::malloc(count * sizeof(painted)));
        if (!*stats) return -1;
        std::memcpy(*stats, table.data, count * sizeof(painted));
        return count - 1;
    } catch (const std::exception &) {
        return -1;
    }
}
