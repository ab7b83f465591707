// Generated images for one pair of formats, and the hash of what the calls make of them.
#pragma once

#include <cuimg/cuimg.hpp>

#include <cstdint>
#include <functional>

namespace cuimg::compatibility {

// FNV-1a, with 64 bits.
class Hash {
public:
    void add_bytes(const void* bytes, std::size_t count);
    // All NaNs hash alike, as their bits differ between processors.
    void add_number(double number);

    std::uint64_t value() const { return value_; }

private:
    std::uint64_t value_ = 0xCBF29CE484222325;
};

enum class Samples {
    ordinary,
    with_extremes,  // Float images also get infinities, NaNs and negative zeros.
};

// The images of one call. `out` and `second_out` start with generated samples too.
struct Images {
    ConstImageView a;
    ConstImageView b;
    ConstImageView c;
    ConstImageView mask;
    ImageView out;
    ImageView second_out;
};

class Trial {
public:
    Trial(Memory memory, Format input, Format output) : memory_(memory), input_(input), output_(output) {}

    Memory memory() const { return memory_; }
    Format input() const { return input_; }
    Format output() const { return output_; }
    Hash& hash() { return hash_; }

    // An unaligned region of generated samples, which depend only on the arguments. Each of the slots 0 to 7
    // has one buffer, so a view lasts until its slot is used again.
    ImageView generate(int slot, Size size, Format format, Samples samples = Samples::ordinary) const;

    void add_image(ConstImageView image);

    // Makes the call on generated images of this size, and hashes `out`.
    void run(Size size, Samples samples, const std::function<void(const Images&)>& call);
    // The same on a small image with extremes.
    void run(const std::function<void(const Images&)>& call);

private:
    Memory memory_;
    Format input_;
    Format output_;
    Hash hash_;
};

}  // namespace cuimg::compatibility
