// NPP has too many functions to name. Those for one operation are a family, which says how they are spelled
// and in which order their arguments come.
#pragma once

#include <array>

#include "bench/npp_peers.hpp"

namespace cuimg::bench {

// What NPP wants on the GPU besides the images.
struct Room {
    Image weights{{49, 1}, {Type::f32, 1}, Memory::device};
    Image results{{256, max_channels}, {Type::s32, 1}, Memory::device};
    Image scratch{{1 << 26, 1}, {Type::u8, 1}, Memory::device};  // Far more than any measurement asks for.

    Room() {
        fill(weights, 0.02);
        StreamRef().synchronize();
    }
};

// One function, and the frame to call it on.
struct Target {
    void* function;
    bool is_scaled;
    const Frame& frame;
    const NppStreamContext& context;
    Room& room;

    template <class... Arguments>
    void call(Arguments... arguments) const {
        if (is_scaled) return invoke(arguments..., 0, context);
        invoke(arguments..., context);
    }

    template <class... Arguments>
    void invoke(Arguments... arguments) const {
        check(reinterpret_cast<NppStatus (*)(Arguments...)>(function)(arguments...));
    }

    const void* src(int index = 0) const { return frame.in.at(index).data(); }
    int step(int index = 0) const { return static_cast<int>(frame.in.at(index).pitch()); }
    void* result(int index = 0) const { return room.results.row<char>(index); }
    void* scratch() const { return room.scratch.data(); }
    void* dst() const { return frame.out.data(); }
    int dst_step() const { return static_cast<int>(frame.out.pitch()); }
    ConstImageView first() const { return frame.in.empty() ? frame.out : frame.in[0]; }
    NppiSize size() const { return {first().width(), first().height()}; }

    // `use` gets the constant by value for one channel, and otherwise an array.
    template <class Use>
    void with_constant(Use use) const {
        const auto as = [&](auto sample) {
            const std::array all{sample, sample, sample, sample};
            first().format().channels == 1 ? use(sample) : use(all.data());
        };
        switch (first().format().type) {
            case Type::u8: return as(Npp8u{swept_constant});
            case Type::u16: return as(Npp16u{swept_constant});
            case Type::s16: return as(Npp16s{swept_constant});
            case Type::s32: return as(Npp32s{swept_constant});
            default: return as(Npp32f{swept_constant});
        }
    }
};

struct Family {
    // To try in turn. T and U are the types of the input and the output, and N is the number of channels.
    std::vector<std::string> names;
    void (*call)(const Target&);
};

// Null if NPP does not have the operation.
const Family* family_of(const std::string& operation);

}  // namespace cuimg::bench
