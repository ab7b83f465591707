# Defines cuimg_nvidia_npp if NVIDIA's NPP is in the toolkit or on CMAKE_PREFIX_PATH. cuimg::npp forwards to it what it does not
# compute itself, and the benchmark and the tests use it as a reference. The installed package includes this file too.

set(cuimg_nvidia_npp_parts nppial nppicc nppidei nppif nppig nppim nppist nppisu nppitc npps nppc)
if(TARGET cuimg_nvidia_npp)
    return()
endif()

find_path(CUIMG_NPP_INCLUDE_DIR nppi_filtering_functions.h HINTS ${CUDAToolkit_INCLUDE_DIRS})
if(NOT CUIMG_NPP_INCLUDE_DIR)
    return()
endif()

set(cuimg_nvidia_npp_libraries "")
foreach(cuimg_part IN LISTS cuimg_nvidia_npp_parts)
    find_library(CUIMG_NPP_${cuimg_part} ${cuimg_part} HINTS "${CUDAToolkit_LIBRARY_DIR}")
    if(NOT CUIMG_NPP_${cuimg_part})
        return()
    endif()
    list(APPEND cuimg_nvidia_npp_libraries "${CUIMG_NPP_${cuimg_part}}")
endforeach()

add_library(cuimg_nvidia_npp INTERFACE IMPORTED)
target_include_directories(cuimg_nvidia_npp INTERFACE "${CUIMG_NPP_INCLUDE_DIR}")
# A program that calls none of a library's functions must run where that library is missing.
target_link_libraries(cuimg_nvidia_npp INTERFACE $<$<PLATFORM_ID:Linux>:-Wl,--push-state,--as-needed> ${cuimg_nvidia_npp_libraries}
    $<$<PLATFORM_ID:Linux>:-Wl,--pop-state>)
