// NPP has too many functions to name. Those for one operation are a family, which says how they are spelled
// and in which order their arguments come.
#pragma once

#include <array>
#include <map>

#include "bench/npp/routes.hpp"

namespace cuimg::bench {

// The weights of a filter that takes them from the caller.
enum class Weights { gaussian, box, line, matrix };

// What NPP wants on the GPU besides the images. A route's first call makes it, before any graph is captured.
class Room {
public:
    static constexpr int most_bins = 1 << 16;

    const void* weights(Weights kind, int side);
    const void* full_mask();
    const void* ellipse_mask(int side);
    void* scratch(std::size_t bytes);
    ImageView results() { return results_; }

private:
    std::map<std::pair<Weights, int>, Image> weights_;
    Image mask_;
    Image ellipse_;
    Image scratch_;
    Image results_{{most_bins, max_channels}, {Type::s32, 1}, Memory::device};
};

// One function, and the frame to call it on.
struct Target {
    void* function;
    void* second_function;  // For the columns, after the first has filtered the rows.
    bool is_scaled;
    int side;  // Of a filter's window.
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
    int step(int index = 0) const { return bench::step(frame.in.at(index)); }
    void* result(int index = 0) const { return room.results().row<char>(index); }
    void* scratch() const { return room.scratch(1 << 26); }  // Far more than a sum or an extreme asks for.
    void* dst() const { return frame.out.data(); }
    int dst_step() const { return bench::step(frame.out); }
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
            case Type::u8: return as(Npp8u{catalogue::default_constant});
            case Type::u16: return as(Npp16u{catalogue::default_constant});
            case Type::s16: return as(Npp16s{catalogue::default_constant});
            case Type::s32: return as(Npp32s{catalogue::default_constant});
            default: return as(Npp32f{catalogue::default_constant});
        }
    }
};

struct Family {
    // To try in turn. T and U are the types of the input and the output, and N is the number of channels.
    // `Row` becomes `Column` for the second function.
    std::vector<std::string> names;
    void (*call)(const Target&);
    const char* remark = "";
    Launching launching = Launching::in_a_graph;
    double (*first_number)(const Target&) = nullptr;
    Call definition{};  // See Route.
};

// For an operation without its window's side, such as `box`. Each family is a route.
std::vector<Family> families_of(const std::string& operation, int side);

}  // namespace cuimg::bench
