# The target cuimg_kernels: what nvcc compiles with the library. It is a target of its own, so that a change to the host
# code's options does not compile the kernels again.
#
# Its .cu files are generated. Each includes compile_ahead.cuh and then the headers of some families.

# nvcc takes about two seconds for an empty file. So in a unity build only the slowest families get a file each, and the
# others are dealt out to a few files that take about as long.
set(families_alone convolution derivatives measure
    nv12)  # It is quick, but its kernels come out a fifth longer from a file with other families.
set(shared_files 4)

file(GLOB headers CONFIGURE_DEPENDS RELATIVE "${PROJECT_SOURCE_DIR}" "${PROJECT_SOURCE_DIR}/kernels/functors/*.hpp")
set(next_shared_file 0)
set(stems "")
foreach(header IN LISTS headers)
    cmake_path(GET header STEM stem)
    if(CMAKE_UNITY_BUILD AND NOT stem IN_LIST families_alone)
        set(stem "families_${next_shared_file}")
        math(EXPR next_shared_file "(${next_shared_file} + 1) % ${shared_files}")
    endif()
    list(APPEND stems ${stem})
    string(APPEND cuimg_includes_of_${stem} "#include \"${header}\"\n")
endforeach()
list(REMOVE_DUPLICATES stems)

# nvcc's -O applies to host code only. Here that is the stubs that register the kernels, which it would only make a little smaller.
if(NOT CUIMG_ALL_KERNELS)
    string(REPLACE "-O3" "" CMAKE_CUDA_FLAGS_RELEASE "${CMAKE_CUDA_FLAGS_RELEASE}")
endif()

add_library(cuimg_kernels OBJECT)
foreach(stem IN LISTS stems)
    file(CONFIGURE OUTPUT kernels/${stem}.cu CONTENT "#include \"kernels/compile_ahead.cuh\"\n${cuimg_includes_of_${stem}}")
    target_sources(cuimg_kernels PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/kernels/${stem}.cu")
endforeach()
target_include_directories(cuimg_kernels PRIVATE "${PROJECT_SOURCE_DIR}")
target_compile_definitions(cuimg_kernels PRIVATE CUIMG_ALL_KERNELS=$<BOOL:${CUIMG_ALL_KERNELS}>)
set_target_properties(cuimg_kernels PROPERTIES POSITION_INDEPENDENT_CODE ON CUDA_VISIBILITY_PRESET hidden UNITY_BUILD OFF)
