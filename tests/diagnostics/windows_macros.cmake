# The public headers must compile after windows.h, which makes macros of some everyday words.
cmake_minimum_required(VERSION 3.22)

# The standard headers come first, because some standard libraries remove `min` and `max`.
file(GLOB_RECURSE headers "${INCLUDE_DIR}/cuimg/*.hpp")
set(text "")
foreach(header IN LISTS headers)
    file(STRINGS "${header}" includes REGEX "^#include <[a-z_]+>$")
    list(TRANSFORM includes APPEND "\n")
    string(APPEND text ${includes})
endforeach()
file(WRITE after_windows_h.cpp "${text}
#define min(a, b) ((a) < (b) ? (a) : (b))
#define max(a, b) ((a) > (b) ? (a) : (b))
#define near
#define far
#define small char
#define interface struct
#include <cuimg/cuimg.hpp>
#include <cuimg/typed_view.hpp>
")
execute_process(COMMAND "${COMPILER}" -std=c++17 -fsyntax-only -I "${INCLUDE_DIR}" after_windows_h.cpp COMMAND_ERROR_IS_FATAL ANY)
