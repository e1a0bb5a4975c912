//go:build peers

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
