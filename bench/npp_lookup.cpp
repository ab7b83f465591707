// Finds the function of a family for a case's formats, by NPP's own naming scheme.
#include <dlfcn.h>

#include "bench/npp_families.hpp"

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

}  // namespace

Call npp_function(const std::string& operation, const Frame& model, const NppStreamContext& context) {
    const Family* family = family_of(operation);
    if (family == nullptr) return {};
    const Format output = model.out.format();
    const Format input = model.in.empty() ? output : model.in[0].format();
    if (operation == "fill" && output.type == Type::f16) return {};  // Its constant has no plain type.

    for (const std::string& pattern : family->names) {
        const std::string symbol =
            spelled(pattern, input.type, output.type, std::max(input.channels, output.channels));
        void* function = dlsym(RTLD_DEFAULT, symbol.c_str());
        if (function == nullptr) continue;
        static Room room;
        const bool is_scaled = symbol.find("Sfs") != std::string::npos;
        Call peer = [=](const Frame& frame) { family->call({function, is_scaled, frame, context, room}); };
        return takes(peer, model) ? peer : Call();
    }
    return {};
}

}  // namespace cuimg::bench
