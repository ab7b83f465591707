/// @file
/// The whole API, apart from the opt-in opencv.hpp.
#pragma once

#include <cuimg/accumulate.hpp>
#include <cuimg/arithmetic.hpp>
#include <cuimg/channels.hpp>
#include <cuimg/color.hpp>
#include <cuimg/convolution.hpp>
#include <cuimg/copy.hpp>
#include <cuimg/derivatives.hpp>
#include <cuimg/error.hpp>
#include <cuimg/filter_options.hpp>
#include <cuimg/format.hpp>
#include <cuimg/frame_queue.hpp>
#include <cuimg/geometry.hpp>
#include <cuimg/gpu.hpp>
#include <cuimg/image.hpp>
#include <cuimg/image_view.hpp>
#include <cuimg/linear.hpp>
#include <cuimg/logic.hpp>
#include <cuimg/morphology.hpp>
#include <cuimg/options.hpp>
#include <cuimg/per_channel.hpp>
#include <cuimg/pipeline.hpp>
#include <cuimg/stream.hpp>
#include <cuimg/threshold.hpp>
#include <cuimg/version.hpp>
