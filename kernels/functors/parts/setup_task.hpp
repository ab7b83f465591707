// The task of a setup kernel, which makes the next kernel's settings from stored records. See GivenOrStored.
#pragma once

#include "kernels/core/records.hpp"
#include "kernels/core/registry.hpp"

namespace cuimg::kernels {

template <class Setup, class Settings>
struct SetupTask {
    static_assert(sizeof(Settings) <= most_settings_bytes);

    SetupWithSources<Setup> values;
    Settings prototype;
    int channels;
    Settings* result;

    CUIMG_FN void run() const {
        *result = prototype;
        values.apply(*result, channels);
    }
};

template <class Setup, class Settings>
using SetupTasks = TypeList<SetupTask<Setup, Settings>>;

}  // namespace cuimg::kernels
