// A *record* is a few numbers that may differ from run to run, such as a gain, a matrix or a mean. These are
// their layouts, which are those of the API's types, and how a kernel gets one.
#pragma once

#include "kernels/core/pixel.hpp"

namespace cuimg::kernels {

// A Scalar. A single number is one whose size is 1.
struct ScalarRecord {
    static constexpr int most = 4;

    double values[most];
    int size;
    int padding;  // Named so that writers set it, as a copy of the record reads these bytes too.

    CUIMG_FN static ScalarRecord of(double value) { return {{value, value, value, value}, 1, 0}; }
};

template <int Rows, int Columns>
struct MatrixRecord {
    double rows[Rows][Columns];
};
using AffineRecord = MatrixRecord<2, 3>;
using HomographyRecord = MatrixRecord<3, 3>;
using ColorMatrixRecord = MatrixRecord<3, 4>;

struct RectRecord {
    int x;
    int y;
    int width;
    int height;
};

struct FlipRecord {
    int sides;  // The number of a Flip's enumerator.
};

inline constexpr int all_channels = -1;

// Where a step finds a record: among its kernel's parameters, or in device memory. One kernel serves both.
template <class Record>
struct RecordSource {
    const Record* stored;     // In device memory, where it may hold any bits. If it is null, `given` counts.
    int channel;              // Which value of a stored ScalarRecord the step takes, or all_channels.
    alignas(8) Record given;  // A ScalarRecord of size 1 has its value in every place.

    // A kernel must have waited for the one before it.
    CUIMG_FN Record read() const {
        if (stored == nullptr) return given;
        if constexpr (is_same<Record, ScalarRecord>) {
            const ScalarRecord all = *stored;
            const double chosen = stored->values[greater(channel, 0)];
            if (all.size == 1) return ScalarRecord::of(all.values[0]);
            return channel == all_channels ? all : ScalarRecord::of(chosen);
        } else {
            return *stored;
        }
    }
};

// A *setup* turns records into what a kernel works with, such as a threshold's level into the type that
// samples are compared in. The same code runs on the host for constants, and on the GPU for stored records.
// So it cannot refuse a value: whatever bits it gets, its result must be safe to run with.
//
// A setup has `using Record`, `static constexpr int record_count`, and
// `void operator()(Target& target, int channels, const Record* records) const`. The target comes with all
// that does not depend on the records.
template <class Setup>
struct SetupWithSources {
    using Record = typename Setup::Record;

    RecordSource<Record> sources[Setup::record_count];
    Setup setup;

    template <class Target>
    CUIMG_FN void apply(Target& target, int channels) const {
        Record records[Setup::record_count];
        CUIMG_UNROLL
        for (int i = 0; i < Setup::record_count; ++i) records[i] = sources[i].read();
        setup(target, channels, records);
    }
};

// The base of a setup that takes numbers or Scalars.
template <int Records>
struct ScalarSetup {
    using Record = ScalarRecord;
    static constexpr int record_count = Records;
};

// Fills every slot with `convert(value)` for its channel.
template <class T, class Convert>
CUIMG_FN void spread(const ScalarRecord& record, int channels, PerSlot<T>& slots, const Convert& convert) {
    CUIMG_UNROLL
    for (int c = 0; c < ScalarRecord::most; ++c) slots.values[c] = convert(record.values[c]);
        // In a generated kernel the slots must become registers, and all but a few are then dropped.
#ifdef __CUDACC_RTC__
    CUIMG_UNROLL
#else
    CUIMG_KEEP_ROLLED
#endif
    for (int slot = 1; slot < PerSlot<T>::size; ++slot) {
        if (slot >= channels) slots.values[slot] = slots.values[slot - channels];
    }
}

template <class Real>
CUIMG_FN void spread(const ScalarRecord& record, int channels, PerSlot<Real>& slots) {
    spread(record, channels, slots, [](double value) { return static_cast<Real>(value); });
}

// Some settings of a kernel that no pipeline generates. They are among its parameters, unless they follow
// from stored records. Then a setup kernel has just put them in device memory.
template <class Settings>
struct GivenOrStored {
    Settings given;
    const Settings* stored = nullptr;

    // If they are stored, a kernel must have waited for the one before it.
    CUIMG_FN Settings get() const { return stored != nullptr ? *stored : given; }
};

// The most bytes of such settings.
inline constexpr int most_settings_bytes = 1024;

// A record source of any type, for the host. Its first bytes are the RecordSource of its record's type.
using AnySource = RecordSource<ColorMatrixRecord>;

}  // namespace cuimg::kernels
