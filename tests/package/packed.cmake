# Packs BUILD_DIR, and uses what is in each package.
cmake_minimum_required(VERSION 3.22)
include("${CMAKE_CURRENT_LIST_DIR}/steps.cmake")

file(STRINGS "${BUILD_DIR}/CPackConfig.cmake" directory REGEX "CPACK_PACKAGE_DIRECTORY" ENCODING UTF-8)
if(NOT directory STREQUAL "set(CPACK_PACKAGE_DIRECTORY \"${BUILD_DIR}/packages\")")
    message(FATAL_ERROR "Packages must default to the build directory, but the setting is: ${directory}")
endif()

run("${CMAKE_CPACK_COMMAND}" --config "${BUILD_DIR}/CPackConfig.cmake" -B "${WORK_DIR}")
file(GLOB archive "${WORK_DIR}/*.tar.gz")
file(ARCHIVE_EXTRACT INPUT "${archive}" DESTINATION "${WORK_DIR}/archive")
file(GLOB installed "${WORK_DIR}/archive/*")
use_moved_install("${installed}")

if(CMAKE_HOST_LINUX)
    file(GLOB package "${WORK_DIR}/*.deb")
    run(dpkg-deb --extract "${package}" "${WORK_DIR}/root")
    build_and_run_consumer("${WORK_DIR}/from_deb" "-DCMAKE_PREFIX_PATH=${WORK_DIR}/root/usr")
endif()
file(REMOVE_RECURSE "${WORK_DIR}")
