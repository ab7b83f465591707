// Finds the function of a family for a case's formats, by NPP's own naming scheme.
#include <dlfcn.h>

#include <regex>

#include "bench/npp/families.hpp"

namespace cuimg::bench {
namespace {

std::string npp_name(Type type) {
    const std::string name = to_string(type);
    return name.substr(1) + name[0];
}

// Empty if the pattern is for another format.
std::string spelled(const std::string& pattern, Type input, Type output, int channels) {
    std::string name = pattern;
    const auto replace = [&](const std::string& from, const std::string& to) {
        const std::size_t at = name.find(from);
        if (at != std::string::npos) name.replace(at, from.size(), to);
    };
    replace("_TU_", "_" + npp_name(input) + (output == input ? "" : npp_name(output)) + "_");
    replace("_T_", "_" + npp_name(input) + "_");
    replace("CN", "C" + std::to_string(channels));
    replace("PN", "P" + std::to_string(channels));
    const bool fits = name.find("_" + npp_name(input)) != std::string::npos &&
                      name.find("C" + std::to_string(channels)) != std::string::npos;
    return fits ? "nppi" + name + "_Ctx" : "";
}

// NPP refuses some unaligned views.
bool takes(const Call& peer, const Frame& frame) try {
    peer(frame);
    return true;
} catch (const std::runtime_error&) {
    return false;
}

// Empty if NPP has no function of the family that takes such images.
std::optional<Route> route_of(const Family& family, int side, const Frame& model,
                              const NppStreamContext& context) {
    const Format output = model.out.format();
    const Format input = model.in.empty() ? output : model.in[0].format();
    for (const std::string& pattern : family.names) {
        const std::string symbol =
            spelled(pattern, input.type, output.type, std::max(input.channels, output.channels));
        void* function = dlsym(RTLD_DEFAULT, symbol.c_str());
        if (function == nullptr) continue;
        static const std::regex row("Row");
        void* second = dlsym(RTLD_DEFAULT, std::regex_replace(symbol, row, "Column").c_str());
        const auto target = [=, is_scaled = symbol.find("Sfs") != std::string::npos](const Frame& frame) {
            static Room room;
            return Target{function, second, is_scaled, side, frame, context, room};
        };
        const Route route{
            symbol + family.remark, [=](const Frame& frame) { family.call(target(frame)); }, family.launching,
            [=](const Frame& frame) { return family.first_number(target(frame)); }, family.definition};
        return takes(route.call, model) ? std::optional(route) : std::nullopt;
    }
    return std::nullopt;
}

}  // namespace

std::vector<Route> routes_of_operation(const std::string& operation, const Frame& model,
                                       const NppStreamContext& context) {
    if (operation == "fill" && model.out.format().type == Type::f16)
        return {};  // Its constant has no plain type.
    static const std::regex with_side("([a-z]+)([0-9]+)");
    std::smatch parts;
    const bool has_side = std::regex_match(operation, parts, with_side);
    const int side = has_side ? std::stoi(parts[2]) : 0;

    std::vector<Route> routes;
    for (const Family& family :
         families_of(has_side ? parts.str(1) : operation.substr(0, operation.find("_to_")), side)) {
        if (const auto route = route_of(family, side, model, context)) routes.push_back(*route);
    }
    return routes;
}

}  // namespace cuimg::bench
