// What the manual's code takes for granted.
#pragma once

#include <cuimg/cuimg.hpp>
#include <cuimg/opencv.hpp>
#include <opencv2/core/cuda.hpp>

extern cuimg::Image src, dst, image, photo, result, gray, mask, luma, chroma, rgb, inputs[3], outputs[3];
extern cuimg::Image frame, dark_frame, gain_frame;
extern cuimg::Scratch scratch;
extern cuimg::Stream stream, first, second;
extern cuimg::Pipeline edges;
extern cuimg::YuvEncoding video;
extern cuimg::Rect crop;
extern cv::Mat cv_mat;
extern cv::cuda::GpuMat gpu_mat;
extern void *pointer, *buffer;
extern int width, height;
extern std::size_t pitch_in_bytes;

extern struct Camera { bool read(cuimg::ImageView frame); } camera;

extern struct Box { double left, top; } box;

void show(cuimg::ImageView frame);
void track(double x, double y);
