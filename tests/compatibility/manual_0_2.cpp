// The code in the manual of release 0.2, as it stood there. It must keep compiling, and so is never edited.
// clang-format off
// NOLINTBEGIN
#include "tests/docs/context.hpp"

void manual() {
{  // filters.md
cuimg::gaussian_blur(src, dst, 15);                      // The sigma follows from the window, as in OpenCV.
cuimg::gaussian_blur(src, dst, 15, cuimg::Sigma{2.0});
cuimg::gaussian_blur(src, dst, cuimg::Sigmas{4.0, 1.5}); // The window follows from the sigmas.
}
{  // filters.md
cuimg::erode(src, dst, {31, 3});
cuimg::open(src, dst, cuimg::StructuringElement::ellipse(15));
}
{  // filters.md
cuimg::gaussian_blur(photo.roi({40, 30, 200, 100}), dst, 15, cuimg::Parent{photo});
}
{  // formulas.md
cuimg::Pipeline p({cuimg::Type::u16, 2});   // Near infrared, and red.
const auto in = p.source();
p.compute(cuimg::Type::f32, {(in[0] - in[1]) / (in[0] + in[1] + 1)});

const auto index = p.keep();
const cuimg::Expr slope = index.at(1, 0)[0] - index.at(-1, 0)[0];
p.compute(cuimg::Type::u8, {select(abs(slope) > 0.1, 255, 0)}, cuimg::Border::replicate);
}
{  // formulas.md
cuimg::Pipeline p({cuimg::Type::u8, 1});
cuimg::Expr brighter = 0;   // How many of the 5x5 pixels are brighter than the middle one.
for (int dy = -2; dy <= 2; ++dy) {
    for (int dx = -2; dx <= 2; ++dx) brighter += p.source().at(dx, dy)[0] > p.source()[0];
}
p.compute(cuimg::Type::u8, {brighter});
}
{  // geometry.md
const cuimg::AffineMatrix turn = cuimg::rotation_about({959.5, 539.5}, 15);   // Anticlockwise, in degrees.
cuimg::warp_affine(src, dst, turn, {cuimg::Interpolation::cubic, cuimg::Border::replicate}, stream);

const cuimg::Homography from_above = cuimg::homography_between({{{560, 460}, {720, 460}, {1100, 720}, {200, 720}}},
                                                               {{{0, 0}, {640, 0}, {640, 480}, {0, 480}}});
cuimg::warp_perspective(src, dst, from_above, stream);
}
{  // geometry.md
const cuimg::Calibration lens{{{{1400, 0, 960}, {0, 1400, 540}, {0, 0, 1}}}, {-0.25, 0.08, 0, 0, 0}};
cuimg::Image map(dst.size(), {cuimg::Type::f32, 2}, cuimg::Memory::device);
cuimg::undistortion_map(lens, map, stream);
cuimg::remap(src, map, dst, stream);
}
{  // measuring.md
const cuimg::MinMax range = cuimg::min_max(image, stream);   // allocates, and waits

cuimg::Pending<cuimg::Rect> box(cuimg::Memory::device);      // once, outside the loop
cuimg::bounding_box(mask, box, stream);                      // one launch, which a graph can capture
const cuimg::Rect moved = box.get();                         // waits for that stream
}
{  // measuring.md
cuimg::Image profile({gray.width(), 1}, {cuimg::Type::f32, 1}, cuimg::Memory::device);
cuimg::column_means(gray, profile, stream);
}
{  // memory-and-streams.md
cuimg::ConstImageView frame(pointer, {width, height}, pitch_in_bytes, {cuimg::Type::u8, 3}, cuimg::Memory::host);
cuimg::ConstImageView corner = frame.roi({0, 0, 64, 64});
cuimg::ImageView mat = cuimg::view_of(cv_mat);   // <cuimg/opencv.hpp>; also GpuMat and HostMem
}
{  // memory-and-streams.md
cuimg::Event ready;
ready.record(first);
second.wait(ready);
}
{  // memory-and-streams.md
cuimg::Scratch scratch(cuimg::Memory::device);
edges.run(photo, result, scratch, stream);
}
{  // memory-and-streams.md
cuimg::set_cpu_threads(4);   // For the whole process. 0 restores one for each core, or OMP_NUM_THREADS.
}
{  // objects.md
cuimg::canny(gray, dst, {50, 150}, {cuimg::Norm::l2, cuimg::UsingScratch{scratch}}, stream);
}
{  // objects.md
cuimg::keep_components(mask, dst, cuimg::AreaRange{20}, stream);   // Drops the specks of under 20 pixels.
cuimg::fill_holes(dst, result, stream);
}
{  // objects.md
cuimg::Pending<cuimg::Blobs> found(cuimg::Memory::device, cuimg::BlobRoom{1000});   // Once, outside the loop.

cuimg::find_blobs(mask, found, {cuimg::AreaRange{50, 5000}, cuimg::UsingScratch{scratch}}, stream);
const cuimg::Blobs blobs = found.get();                                              // Waits for the stream.
for (const cuimg::Blob& blob : blobs.list) track(blob.centroid.x, blob.centroid.y);
}
{  // objects.md
cuimg::equalize(gray, dst, stream);
cuimg::clahe(gray, dst, {2.0, {8, 8}}, stream);   // The clip limit, and the tiles across and down.
}
{  // opencv.md
cv::cuda::GpuMat hsv(gpu_mat.size(), CV_8UC3);
cuimg::to_hsv(cuimg::view_of(gpu_mat), cuimg::view_of(hsv), cuimg::ChannelOrder::bgr, cuimg::HueRange::half, stream);
}
{  // operations.md
cuimg::invert(src, dst, cuimg::Mask{mask}, stream);
cuimg::to_gray(src, gray, cuimg::ChannelOrder::bgr, cuimg::GrayWeights{0.3, 0.59, 0.11});
cuimg::sobel(src, dst, cuimg::Axis::x, {cuimg::Border::replicate, cuimg::Alpha::copy}, stream);
}
{  // pipelines.md
cuimg::Pipeline edges({cuimg::Type::u8, 3});
edges.to_gray(cuimg::ChannelOrder::bgr).sobel_magnitude(cuimg::Norm::l1).threshold(100, 255, cuimg::ThresholdMode::binary);

cuimg::Image result(photo.size(), edges.output_format(), cuimg::Memory::device);
edges.run(photo, result, stream);
}
{  // pipelines.md
cuimg::Pipeline p({cuimg::Type::u8, 3});
const auto gray_image = p.to_gray(cuimg::ChannelOrder::bgr).keep();
const auto wide = p.gaussian_blur(7).keep();
p.from(gray_image).gaussian_blur(3).absdiff(wide);
p.add_output(gray_image);
p.run(photo, {result, gray}, stream);
}
{  // pipelines.md
const cuimg::TensorView tensor{buffer, 1, {640, 640}};
cuimg::Pipeline p({cuimg::Type::u8, 1});
p.from_nv12(p.add_input({cuimg::Type::u8, 2}), cuimg::ChannelOrder::rgb, video).gaussian_blur(3);
p.to_tensor(cuimg::ChannelOrder::rgb, {tensor.size}, cuimg::Letterbox{});
p.run({luma, chroma}, cuimg::tensor_item(tensor, 0), stream);
const cuimg::ItemPlacement where = cuimg::item_placement(luma.size(), tensor.size, cuimg::Letterbox{});
}
{  // pipelines.md
cuimg::FrameQueue queue(edges);
for (int frame = 0; camera.read(inputs[frame % 3]); ++frame) {
    queue.push(inputs[frame % 3], outputs[frame % 3]);
    if (queue.size() == 3) show(queue.pop());
}
while (!queue.empty()) show(queue.pop());
}
{  // recipes.md
const cuimg::YuvEncoding webcam{cuimg::YuvMatrix::bt601, cuimg::YuvRange::limited};
const cuimg::Calibration lens{{{{1536, 0, 959.5}, {0, 1536, 539.5}, {0, 0, 1}}}, {-0.25, 0.08, 0, 0}};
cuimg::Image lens_map({1920, 1080}, {cuimg::Type::f32, 2}, cuimg::Memory::device);
cuimg::Image upright_map({1080, 1920}, lens_map.format(), cuimg::Memory::device);
cuimg::undistortion_map(lens, lens_map, stream);
cuimg::rotate(lens_map, upright_map, cuimg::Turn::clockwise, stream);

cuimg::Pipeline p({cuimg::Type::u8, 2});
const auto map = p.add_input(upright_map.format());
p.from_yuv(cuimg::YuvLayout::yuyv, {}, cuimg::ChannelOrder::rgb, webcam)
    .scale_channels({1.12, 1.0, 0.86})
    .remap(map)
    .to_nv12(cuimg::ChannelOrder::rgb, webcam);

p.run({frame, upright_map}, {luma, chroma}, scratch, stream);
}
{  // recipes.md
const cuimg::Homography from_above = cuimg::homography_between({{{768, 675}, {1152, 675}, {1728, 1080}, {192, 1080}}},
                                                               {{{0, 0}, {1920, 0}, {1920, 1080}, {0, 1080}}});
cuimg::Pipeline p({cuimg::Type::u8, 3});
p.to_gray(cuimg::ChannelOrder::bgr).gaussian_blur(5).canny({50, 150}).warp_perspective(from_above);

p.run(frame, result, scratch, stream);
}
{  // recipes.md
const cuimg::TensorView tensor{buffer, 1, {224, 224}};
cuimg::Pipeline p({cuimg::Type::u8, 3});
p.to_tensor(cuimg::ChannelOrder::bgr, {tensor.size},
            {cuimg::CenterCrop{256}, cuimg::Interpolation::pillow_bilinear, cuimg::imagenet_normalization});

p.run(frame, cuimg::tensor_item(tensor, 0), scratch, stream);
}
{  // recipes.md
cuimg::Pipeline p({cuimg::Type::u8, 3});
const auto picture = p.source();
const auto classes = p.add_input({cuimg::Type::u8, 1});
p.from(classes)
    .resize(picture, cuimg::Interpolation::nearest)
    .look_up(cuimg::Palette({{0, 0, 0}, {0, 0, 255}, {0, 220, 255}, {0, 200, 0}}))
    .blend(picture, 0.5, 0.5);

p.run({frame, mask}, result, scratch, stream);
}
{  // recipes.md
cuimg::Pipeline p({cuimg::Type::u16, 1});
const auto raw = p.source();
const auto dark = p.add_input({cuimg::Type::u16, 1});
const auto gain = p.add_input({cuimg::Type::f32, 1});
p.compute(cuimg::Type::u8, {(raw[0] - dark[0]) * gain[0]})
    .demosaic(cuimg::BayerPattern::rggb, cuimg::ChannelOrder::rgb)
    .to_gray(cuimg::ChannelOrder::rgb)
    .median(3)
    .adaptive_threshold({127, -12}, 255, cuimg::ThresholdMode::binary)
    .open(5);
cuimg::Pending<cuimg::Blobs> parts(cuimg::Memory::device, cuimg::BlobRoom{1000});

p.run({frame, dark_frame, gain_frame}, mask, scratch, stream);
cuimg::find_blobs(mask, parts, {cuimg::AreaRange{200}, cuimg::UsingScratch{scratch}}, stream);
const cuimg::Blobs found = parts.get();
}
{  // tensors.md
const cuimg::YuvView frame = cuimg::yuv_view(buffer, {cuimg::YuvLayout::i420, {1920, 1080}}, cuimg::Memory::device);
cuimg::from_yuv(frame, rgb, cuimg::ChannelOrder::rgb, {cuimg::YuvMatrix::bt709, cuimg::YuvRange::limited}, stream);
cuimg::to_nv12(rgb, {luma, chroma}, cuimg::ChannelOrder::rgb, {cuimg::YuvMatrix::bt709, cuimg::YuvRange::limited}, stream);
}
{  // tensors.md
cuimg::demosaic(src, rgb, cuimg::BayerPattern::rggb, cuimg::ChannelOrder::rgb, cuimg::Demosaicing::malvar, stream);
}
{  // tensors.md
const std::vector<cuimg::BatchItem> items{{photo, cuimg::ChannelOrder::bgr}, {{luma, chroma}, video, crop}};
const cuimg::TensorView input{buffer, 2, {640, 640}, {cuimg::Type::f16, 3}, cuimg::TensorLayout::nchw, cuimg::Memory::device};
const auto placements = cuimg::to_tensor(items, input, cuimg::ChannelOrder::rgb, {cuimg::Letterbox{}, cuimg::imagenet_normalization}, stream);

const cuimg::Point in_photo = placements[0].to_image({box.left, box.top});
}
{  // tensors.md
const std::vector<cuimg::BatchItem> faces(2, {photo, cuimg::ChannelOrder::bgr});
const std::vector<cuimg::AffineMatrix> matrices{{{{0.5, 0, -100}, {0, 0.5, -40}}}, {{{0.4, 0.1, -300}, {-0.1, 0.4, 20}}}};
cuimg::to_tensor(faces, matrices, {buffer, 2, {112, 112}}, cuimg::ChannelOrder::rgb, stream);
}
{  // README.md
cuimg::Pipeline p({cuimg::Type::u16, 1});                       // A sensor's raw frames.
const auto raw = p.source();
const auto dark = p.add_input({cuimg::Type::u16, 1});
const auto gain = p.add_input({cuimg::Type::f32, 1});
p.compute(cuimg::Type::u8, {(raw[0] - dark[0]) * gain[0]})      // Your own formula: a flat-field correction.
    .gaussian_blur(5)
    .sobel_magnitude(cuimg::Norm::l1)
    .threshold(100, 255, cuimg::ThresholdMode::binary);

p.run({frame, dark_frame, gain_frame}, mask, stream);           // One launch, on your images and your stream.
}
}
// NOLINTEND
