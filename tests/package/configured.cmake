# Configures a project that enables only C++ and fetches cuimg, which then has to enable CUDA by itself. The packed test
# links and runs such a build.
cmake_minimum_required(VERSION 3.25)
include("${CMAKE_CURRENT_LIST_DIR}/steps.cmake")

run("${CMAKE_COMMAND}" -S "${consumer_dir}" -B "${WORK_DIR}" ${OPTIONS} -DCUIMG_URL=unused
    "-DFETCHCONTENT_SOURCE_DIR_CUIMG=${SOURCE_DIR}")
file(REMOVE_RECURSE "${WORK_DIR}")
