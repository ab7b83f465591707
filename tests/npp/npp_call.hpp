// Calls any of the NPP functions, ours or NVIDIA's, by reading its parameters off its type and its name.
#pragma once

#include <npp.h>

#include <string>
#include <tuple>
#include <type_traits>
#include <vector>

#include "tests/support/picture.hpp"

namespace cuimg::test {

// nppi<operation>_<types>_<layout><form>
struct NppName {
    std::string full;
    std::string operation;
    Format source;
    Format output;
    bool skips_alpha;
    bool in_place;
    bool masked;
    bool scaled;

    explicit NppName(const std::string& name);
    bool takes_constant() const;
    int sources() const;
};

struct NppArguments {
    std::vector<ConstImageView> sources;  // The mask last.
    ImageView output;
    PixelValues constants{};
    NppRoundMode mode = NPP_RND_NEAR;
    int scale = 0;
    NppStreamContext context{};
};

// Hands out the arguments in the order of a function's parameters.
class ArgumentFeed {
public:
    explicit ArgumentFeed(const NppArguments& arguments) : arguments_(arguments) {}

    template <class Parameter>
    Parameter next() {
        if constexpr (std::is_same_v<Parameter, NppiSize>) {
            past_size_ = true;
            return {arguments_.output.width(), arguments_.output.height()};
        } else if constexpr (std::is_same_v<Parameter, NppStreamContext>) {
            return arguments_.context;
        } else if constexpr (std::is_same_v<Parameter, NppRoundMode>) {
            return arguments_.mode;
        } else if constexpr (std::is_arithmetic_v<Parameter>) {
            if (const auto step = std::exchange(step_, std::nullopt)) return static_cast<Parameter>(*step);
            return static_cast<Parameter>(
                std::is_same_v<Parameter, int> && past_size_ ? arguments_.scale : arguments_.constants[0]);
        } else if constexpr (std::is_const_v<std::remove_pointer_t<Parameter>>) {
            return static_cast<Parameter>(next_source_or_constants());
        } else {
            step_ = arguments_.output.pitch();
            return static_cast<Parameter>(arguments_.output.data());
        }
    }

private:
    const void* next_source_or_constants();

    const NppArguments& arguments_;
    std::size_t sources_given_ = 0;
    std::optional<std::size_t> step_;
    bool past_size_ = false;
    Image constants_;
};

using AnyFunction = void (*)();

struct NppEntry {
    AnyFunction ours;
    // Calls a function of the same type.
    NppStatus (*call)(AnyFunction function, const NppArguments& arguments);

    template <class... Parameters>
    NppEntry(NppStatus (*function)(Parameters...))
        : ours(reinterpret_cast<AnyFunction>(function)), call(call_as<Parameters...>) {}

private:
    template <class... Parameters>
    static NppStatus call_as(AnyFunction function, const NppArguments& arguments) {
        ArgumentFeed feed(arguments);
        return std::apply(reinterpret_cast<NppStatus (*)(Parameters...)>(function),
                          std::tuple<Parameters...>{feed.next<Parameters>()...});
    }
};

struct NppFunction {
    const char* name;
    NppEntry plain;
    NppEntry with_context;
};

const std::vector<NppFunction>& npp_functions();

}  // namespace cuimg::test
