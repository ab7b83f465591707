# Compiles the example programs that the manual of release 0.2 shows, as they stood then, against today's headers.
cmake_minimum_required(VERSION 3.22)
set(release 3ee16de)
execute_process(COMMAND git -C "${SOURCE_DIR}" archive "--output=${CMAKE_CURRENT_BINARY_DIR}/examples_0_2.tar" ${release} examples
    RESULT_VARIABLE status ERROR_QUIET)
if(NOT status EQUAL 0)
    message("Skipped: this copy lacks git's history")
    return()
endif()
file(ARCHIVE_EXTRACT INPUT examples_0_2.tar DESTINATION examples_0_2)

list(TRANSFORM SYSTEM_INCLUDE_DIRS PREPEND -isystem)
file(GLOB sources examples_0_2/examples/*.cpp examples_0_2/examples/demo/*.cpp)
list(FILTER sources EXCLUDE REGEX npp_style)  # It uses only NPP's names, which have a test of their own.
execute_process(COMMAND "${COMPILER}" -std=c++17 -fsyntax-only -DCUIMG_WITH_CUDA=0 -Iexamples_0_2 "-I${SOURCE_DIR}/include"
    ${SYSTEM_INCLUDE_DIRS} ${sources} COMMAND_ERROR_IS_FATAL ANY)
