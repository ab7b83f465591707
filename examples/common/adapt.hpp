// Brings an image, as a file had it, into the format that a job needs.
#pragma once

#include <cuimg/image.hpp>
#include <cuimg/pipeline.hpp>

namespace examples {

// The sample that means white, or opaque.
double full_scale(cuimg::Type type);

// Whether the image has alpha, and a pixel that is not opaque.
bool has_transparency(cuimg::ConstImageView image);

// An uninitialised image of the same size, in the same kind of memory.
cuimg::Image image_like(cuimg::ConstImageView image, cuimg::Format format);

// A copy in another kind of memory.
cuimg::Image moved_to(cuimg::Memory memory, cuimg::ConstImageView image);

// Rescales the samples so that white stays white, repeats gray into colour, and drops alpha or adds it
// opaque.
void adapt(cuimg::Pipeline& pipeline, cuimg::Format format);

// The same as a new image, in the same kind of memory.
cuimg::Image adapted(cuimg::ConstImageView image, cuimg::Format format);

}  // namespace examples
