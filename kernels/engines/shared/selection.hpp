// Which of an output's samples get a result: the mask and the alpha option, both run-time values.
#pragma once

#include "kernels/engines/shared/run.hpp"

namespace cuimg::kernels {

// Any rule but `process` means that the output has four channels. For `copy`, the first input also has the
// output's format.
enum class AlphaRule { process, copy, leave };

struct Selection {
    InputRows mask;  // Its `data` is null if there is no mask.
    int channels;    // Of the output.
    AlphaRule alpha;

    CUIMG_FN bool leaves_samples() const { return mask.data != nullptr || alpha == AlphaRule::leave; }
};

// The selection within one run.
class RunSelection {
public:
    CUIMG_FN RunSelection(const Selection& selection, u64 y, u64 first_sample)
        : channels_(selection.channels), leaves_alpha_(selection.alpha == AlphaRule::leave) {
        const u64 first_pixel = pixel_of(first_sample);
        mask_ = selection.mask.data != nullptr ? selection.mask.row(y) + first_pixel : nullptr;
        first_channel_ = static_cast<u32>(first_sample - first_pixel * channels_);
    }

    CUIMG_FN bool has_mask() const { return mask_ != nullptr; }

    // Null without a mask.
    CUIMG_FN const u8* mask_of(int sample) const {
        return mask_ != nullptr ? mask_ + pixel_of(first_channel_ + sample) : nullptr;
    }

    // Whether this sample is selected. It counts from the run's start.
    CUIMG_FN bool has(int sample) const {
        return !leaves_as_alpha(sample) && (mask_ == nullptr || *mask_of(sample) != 0);
    }

    CUIMG_FN bool leaves_as_alpha(int sample) const {
        return leaves_alpha_ && (colors_from(sample) & 1) == 0;
    }

    // For four channels: a bit for this sample and each of the next 15, set unless it is alpha.
    CUIMG_FN u32 colors_from(int sample) const { return 0x77777777U >> (first_channel_ + sample) % 4; }

private:
    // Dividing by a run-time value takes dozens of instructions.
    template <class Index>
    CUIMG_FN Index pixel_of(Index sample) const {
        return channels_ == 3 ? sample / 3 : sample >> (channels_ / 2);
    }

    const u8* mask_;
    u32 channels_;
    u32 first_channel_;
    bool leaves_alpha_;
};

}  // namespace cuimg::kernels
