#include "src/runtime/jit/type_headers.hpp"

#include <algorithm>
#include <map>

#include "src/runtime/jit/headers.hpp"

namespace cuimg::jit {
namespace {

// The identifier that the text starts with. It may be empty.
std::string_view leading_name(std::string_view text) {
    return text.substr(
        0, text.find_first_not_of("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_"));
}

// clang-format starts a line with each definition that is not nested.
std::map<std::string_view, const char*> headers_by_struct() {
    std::map<std::string_view, const char*> paths;
    for (const Header& header : headers()) {
        if (std::string_view(header.path).rfind("kernels/functors/", 0) != 0) continue;
        const std::string_view text = header.text;
        for (const std::string_view keyword : {"\nstruct ", "\nclass "}) {
            for (std::size_t at = text.find(keyword); at != std::string_view::npos;
                 at = text.find(keyword, at + 1))
                paths.emplace(leading_name(text.substr(at + keyword.size())), header.path);
        }
    }
    return paths;
}

}  // namespace

void add_headers_for(std::string_view type_name, std::set<std::string>& paths) {
    // Never destroyed, so that pipelines still work in the destructors of a user's globals.
    static const auto& by_struct = *new auto(headers_by_struct());
    while (!type_name.empty()) {
        const std::string_view name = leading_name(type_name);
        if (const auto found = by_struct.find(name); found != by_struct.end()) paths.insert(found->second);
        type_name.remove_prefix(std::max<std::size_t>(name.size(), 1));
    }
}

}  // namespace cuimg::jit
