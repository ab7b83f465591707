# Embeds the kernels' headers in the library, and tells it where NVRTC is likely to be.

file(GLOB_RECURSE headers CONFIGURE_DEPENDS RELATIVE "${PROJECT_SOURCE_DIR}" "${PROJECT_SOURCE_DIR}/kernels/*/*")
list(FILTER headers INCLUDE REGEX "\\.(hpp|cuh)$")
list(TRANSFORM headers PREPEND "${PROJECT_SOURCE_DIR}/" OUTPUT_VARIABLE header_paths)
set(embedded "${CMAKE_CURRENT_BINARY_DIR}/embedded_headers.cpp")
add_custom_command(OUTPUT "${embedded}"
    COMMAND "${CMAKE_COMMAND}" "-DROOT=${PROJECT_SOURCE_DIR}" "-DHEADERS=${headers}" "-DOUTPUT=${embedded}"
        -P "${CMAKE_CURRENT_LIST_DIR}/embed_headers.cmake"
    DEPENDS ${header_paths} "${CMAKE_CURRENT_LIST_DIR}/embed_headers.cmake"
    VERBATIM)
target_sources(cuimg PRIVATE "${embedded}")

set(cuda_version 0)
if(CUIMG_WITH_CUDA)
    math(EXPR cuda_version "${CUDAToolkit_VERSION_MAJOR} * 1000 + ${CUDAToolkit_VERSION_MINOR} * 10")
endif()
if(WIN32)
    set(nvrtc_name "nvrtc64_${CUDAToolkit_VERSION_MAJOR}0_0.dll")
    set(nvrtc_folder "${CUDAToolkit_BIN_DIR}")
    if(CUDAToolkit_VERSION_MAJOR GREATER_EQUAL 13)
        string(APPEND nvrtc_folder /x64)
    endif()
else()
    set(nvrtc_name "libnvrtc.so.${CUDAToolkit_VERSION_MAJOR}")
    set(nvrtc_folder "${CUDAToolkit_LIBRARY_DIR}")
endif()
set_property(SOURCE runtime/jit/compiler.cpp runtime/jit/nvrtc.cpp APPEND PROPERTY COMPILE_DEFINITIONS
    CUIMG_CUDA_VERSION=${cuda_version} CUIMG_NVRTC_NAME="${nvrtc_name}" CUIMG_NVRTC_FOLDER="${nvrtc_folder}")
