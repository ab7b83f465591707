/// @file
/// Working memory that the caller owns.
#pragma once

#include <cuimg/detail/export.hpp>
#include <cuimg/detail/resource.hpp>
#include <cuimg/image_view.hpp>
#include <cuimg/options.hpp>

#include <cstddef>
#include <vector>

namespace cuimg {

namespace detail {
struct ScratchAccess;
}

/// A move-only owner of the memory that a call needs between its kernels.
///
///     Scratch scratch(Memory::device);
///     pipeline.run(src, dst, scratch, stream);
///
/// When a call needs more than it has, it waits for the GPU and grows by at least half. Otherwise the call
/// allocates nothing. So a captured call holds only kernel nodes, and its graph can be cloned, nested and
/// instantiated twice.
///
/// Any calls may share one, but it serves one stream and one thread at a time. It must outlive the graphs
/// that have captured it. Those stay valid when it grows, because it then keeps the memory that they use.
class CUIMG_API Scratch {
public:
    /// For calls on images in this kind of memory. It allocates nothing until a call needs it to, and belongs
    /// to that call's GPU from then on.
    explicit Scratch(Memory memory);

    Scratch(Scratch&&) noexcept = default;
    Scratch& operator=(Scratch&&) noexcept = default;
    Scratch(const Scratch&) = delete;
    Scratch& operator=(const Scratch&) = delete;
    ~Scratch() = default;

    Memory memory() const noexcept { return memory_; }

    /// How much a call may need without making it grow.
    std::size_t bytes() const noexcept { return block_.get() != nullptr ? bytes_ : 0; }

private:
    friend struct detail::ScratchAccess;

    Memory memory_;
    detail::Resource block_;
    std::size_t bytes_ = 0;
    bool is_captured_ = false;                       // Whether a graph may use `block_`.
    std::vector<detail::Resource> kept_for_graphs_;  // Earlier, smaller blocks.
};

/// Working memory for a direct call on the GPU. Without it, a call that needs some takes it from cuimg's
/// pool, which puts allocation nodes into a captured graph. A pipeline gets its Scratch in run().
///
/// These need working memory:
/// - resize() and to_tensor() with a cubic, Lanczos or Pillow interpolation, and resize() with
///   FourthChannel::alpha.
/// - canny(), find_blobs(), the functions of components.hpp, equalize() and clahe().
/// - open(), close(), top_hat(), black_hat() and morphological_gradient().
/// - With a side past max_window: box_blur(), erode(), dilate(), and gaussian_blur() of any type but u8.
struct UsingScratch {
    Scratch& scratch;
};

template <>
struct Setting<UsingScratch> {
    Scratch* scratch = nullptr;

    Setting() = default;
    Setting(UsingScratch option) : scratch(&option.scratch) {}
};

/// The options of an operation whose only option is UsingScratch.
using ScratchOptions = Options<UsingScratch>;

}  // namespace cuimg
