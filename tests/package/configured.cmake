# Configures a project that enables only C++ and fetches cuimg, which then has to enable CUDA by itself. The packed test
# links and runs such a build.
cmake_minimum_required(VERSION 3.25)
include("${CMAKE_CURRENT_LIST_DIR}/steps.cmake")

run("${CMAKE_COMMAND}" -S "${consumer_dir}" -B "${WORK_DIR}" ${OPTIONS} -DCUIMG_URL=unused
    "-DFETCHCONTENT_SOURCE_DIR_CUIMG=${SOURCE_DIR}" -DCMAKE_EXPORT_COMPILE_COMMANDS=ON "-DCMAKE_CUDA_FLAGS=--use_fast_math -ftz=true")
file(READ "${WORK_DIR}/compile_commands.json" commands)
if(NOT commands MATCHES "--fmad=false" OR commands MATCHES "use_fast_math|ftz=true")
    message(FATAL_ERROR "The project's fast math reaches cuimg's kernels")
endif()
file(REMOVE_RECURSE "${WORK_DIR}")
