// Which of the embedded headers a generated kernel needs for its functors.
#pragma once

#include <set>
#include <string>
#include <string_view>

namespace cuimg::jit {

// Adds the headers under kernels/functors that define the structs in a type's name, such as "Blend<float>".
void add_headers_for(std::string_view type_name, std::set<std::string>& paths);

}  // namespace cuimg::jit
