# Defines cuimg_nvidia_npp if NVIDIA's NPP is in the toolkit or on CMAKE_PREFIX_PATH. Only the benchmark and the
# tests use it, as a reference.

find_path(CUIMG_NPP_INCLUDE_DIR nppdefs.h HINTS ${CUDAToolkit_INCLUDE_DIRS})
if(NOT CUIMG_NPP_INCLUDE_DIR)
    return()
endif()

set(npp_libraries "")
foreach(part nppial nppicc nppidei nppif nppig nppim nppist nppitc nppc)
    find_library(CUIMG_NPP_${part} ${part} HINTS "${CUDAToolkit_LIBRARY_DIR}")
    if(NOT CUIMG_NPP_${part})
        return()
    endif()
    list(APPEND npp_libraries "${CUIMG_NPP_${part}}")
endforeach()

add_library(cuimg_nvidia_npp INTERFACE IMPORTED)
target_include_directories(cuimg_nvidia_npp INTERFACE "${CUIMG_NPP_INCLUDE_DIR}")
target_link_libraries(cuimg_nvidia_npp INTERFACE ${npp_libraries})
