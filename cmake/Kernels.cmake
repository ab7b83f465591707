# The target cuimg_kernels: what nvcc compiles with the library. It is a target of its own, so that a change to the host
# code's options does not compile the kernels again.
#
# Its .cu files are generated, one for each header in kernels/functors. They must stay small: on a GPU that the build has only PTX for,
# the first use of a kernel waits while the driver compiles that kernel's whole file.

file(GLOB headers CONFIGURE_DEPENDS RELATIVE "${PROJECT_SOURCE_DIR}" "${PROJECT_SOURCE_DIR}/kernels/functors/*.hpp")

# nvcc's -O applies to host code only. Here that is the stubs that register the kernels, which it would only make a little smaller.
if(NOT CUIMG_ALL_KERNELS)
    string(REPLACE "-O3" "" CMAKE_CUDA_FLAGS_RELEASE "${CMAKE_CUDA_FLAGS_RELEASE}")
endif()

add_library(cuimg_kernels OBJECT)
foreach(header IN LISTS headers)
    cmake_path(GET header STEM stem)
    file(CONFIGURE OUTPUT kernels/${stem}.cu CONTENT "#include \"kernels/compile_ahead.cuh\"\n#include \"${header}\"\n")
    target_sources(cuimg_kernels PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/kernels/${stem}.cu")
endforeach()
target_include_directories(cuimg_kernels PRIVATE "${PROJECT_SOURCE_DIR}")
target_compile_definitions(cuimg_kernels PRIVATE CUIMG_ALL_KERNELS=$<BOOL:${CUIMG_ALL_KERNELS}>)
set_target_properties(cuimg_kernels PROPERTIES POSITION_INDEPENDENT_CODE ON CUDA_VISIBILITY_PRESET hidden UNITY_BUILD OFF)
