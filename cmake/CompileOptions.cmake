# Options for everything under this directory. None of them reaches a project that uses cuimg.

set(cuimg_gnu_like "$<COMPILE_LANG_AND_ID:CXX,GNU,Clang,AppleClang>")
set(cuimg_nvcc "$<COMPILE_LANG_AND_ID:CUDA,NVIDIA>")

add_compile_options(
    "$<${cuimg_gnu_like}:-Wall;-Wextra;-Wpedantic;-Wshadow>"
    # The CPU and the GPU give the same bytes only if neither compiler fuses a product and a sum unasked.
    "$<${cuimg_gnu_like}:-ffp-contract=off>"
    "$<${cuimg_nvcc}:--fmad=false>"
    "$<${cuimg_nvcc}:-Xfatbin=-compress-all>")

function(cuimg_set_library_properties target)
    set_target_properties(${target} PROPERTIES
        VERSION ${PROJECT_VERSION}
        SOVERSION ${PROJECT_VERSION_MAJOR}
        POSITION_INDEPENDENT_CODE ON
        CXX_VISIBILITY_PRESET hidden
        CUDA_VISIBILITY_PRESET hidden
        VISIBILITY_INLINES_HIDDEN ON)
endfunction()
