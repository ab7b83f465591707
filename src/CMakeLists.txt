# Each family has a file in operations/ and one in ../kernels/.
set(families accumulate arithmetic channels color convolution copy derivatives divide functions linear logic look_up
    measure morphology nv12 resize tensor threshold)

add_library(cuimg
    core/dlpack.cpp core/extent.cpp core/fail.cpp core/format.cpp core/image.cpp core/image_view.cpp core/system.cpp
    core/tensor_view.cpp core/version.cpp
    cpu/byte_lanes.cpp cpu/instruction_set.cpp cpu/output_writer.cpp cpu/pointwise_engine.cpp cpu/stencil_rows.cpp cpu/threads.cpp
    dispatch/call.cpp dispatch/format_rule.cpp dispatch/measuring.cpp dispatch/parameters.cpp dispatch/pointwise.cpp
    dispatch/stencil.cpp
    jit/compiler.cpp jit/disk_cache.cpp jit/nvrtc.cpp
    operations/arithmetic_parameters.cpp operations/yuv.cpp
    pipeline/frame_queue.cpp pipeline/fused_kernel.cpp pipeline/image_rules.cpp pipeline/kernel_source.cpp pipeline/pipeline.cpp pipeline/planner.cpp
    pipeline/program.cpp pipeline/recipe.cpp pipeline/runner.cpp pipeline/step.cpp pipeline/streaming.cpp
    pipeline/temporary.cpp pipeline/workspace.cpp)
add_library(cuimg::cuimg ALIAS cuimg)

list(TRANSFORM families REPLACE ".+" "operations/\\0.cpp" OUTPUT_VARIABLE operations)
target_sources(cuimg PRIVATE ${operations})

if(CUIMG_WITH_CUDA)
    # A target of their own, so that a change to the host code's options does not compile them again.
    list(TRANSFORM families REPLACE ".+" "../kernels/\\0.cu" OUTPUT_VARIABLE kernels)
    add_library(cuimg_kernels OBJECT ${kernels})
    target_include_directories(cuimg_kernels PRIVATE "${PROJECT_SOURCE_DIR}")
    set_target_properties(cuimg_kernels PROPERTIES POSITION_INDEPENDENT_CODE ON CUDA_VISIBILITY_PRESET hidden)
    target_sources(cuimg PRIVATE $<TARGET_OBJECTS:cuimg_kernels>)

    target_sources(cuimg PRIVATE gpu/cuda_context.cpp gpu/cuda_devices.cpp gpu/cuda_error.cpp
        gpu/cuda_kernels.cpp gpu/cuda_resources.cpp gpu/cuda_streams.cpp)
    target_link_libraries(cuimg PRIVATE CUDA::cudart_static)
    list(JOIN CMAKE_CUDA_ARCHITECTURES " " architectures)
    set_source_files_properties(gpu/cuda_error.cpp PROPERTIES
        COMPILE_DEFINITIONS CUIMG_CUDA_ARCHITECTURES="${architectures}")
else()
    target_sources(cuimg PRIVATE gpu/absent.cpp)
endif()

include(jit/Jit.cmake)

find_package(OpenMP REQUIRED COMPONENTS CXX)
find_package(Threads REQUIRED)
target_link_libraries(cuimg PRIVATE OpenMP::OpenMP_CXX Threads::Threads ${CMAKE_DL_LIBS})

target_include_directories(cuimg
    PUBLIC "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>" "$<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>"
    PRIVATE "${PROJECT_SOURCE_DIR}")
target_compile_features(cuimg INTERFACE cxx_std_17)
target_compile_definitions(cuimg
    PUBLIC $<$<STREQUAL:$<TARGET_PROPERTY:cuimg,TYPE>,SHARED_LIBRARY>:CUIMG_SHARED>
    PRIVATE CUIMG_BUILDING CUIMG_WITH_CUDA=$<BOOL:${CUIMG_WITH_CUDA}> CUIMG_VERSION_TEXT="${PROJECT_VERSION}")
target_compile_options(cuimg PRIVATE
    # Neither changes a result, and loops with a float comparison or a square root need them to vectorise.
    "$<${cuimg_gnu_like}:-fno-trapping-math;-fno-math-errno>"
    # A parent project that sets no build type would otherwise get scalar, unoptimised loops.
    "$<$<AND:${cuimg_gnu_like},$<NOT:$<CONFIG:Debug,MinSizeRel>>>:-O3>")
cuimg_set_library_properties(cuimg)
