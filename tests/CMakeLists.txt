add_compile_options("${cuimg_light_optimisation}")

add_subdirectory(package)

# Each public header compiles alone, with nothing but the standard library.
file(GLOB public_headers CONFIGURE_DEPENDS RELATIVE "${PROJECT_SOURCE_DIR}/include" "${PROJECT_SOURCE_DIR}/include/cuimg/*.hpp")
add_library(cuimg_header_test OBJECT)
set_target_properties(cuimg_header_test PROPERTIES UNITY_BUILD OFF)
target_include_directories(cuimg_header_test PRIVATE "${PROJECT_SOURCE_DIR}/include")
foreach(header IN LISTS public_headers)
    file(CONFIGURE OUTPUT ${header}.cpp CONTENT "#include <${header}>\n")
    target_sources(cuimg_header_test PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/${header}.cpp")
endforeach()

include_directories("${PROJECT_SOURCE_DIR}")
set(skipped_status 77)
set(own_cache "CUIMG_CACHE_DIR=${CMAKE_CURRENT_BINARY_DIR}")

add_test(NAME Layers.depend_one_way
    COMMAND "${CMAKE_COMMAND}" "-DSOURCE_DIR=${PROJECT_SOURCE_DIR}" -P "${CMAKE_CURRENT_SOURCE_DIR}/layers_test.cmake")

if(CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang")
    add_test(NAME Headers.refuse_mistakes COMMAND "${CMAKE_COMMAND}" "-DCOMPILER=${CMAKE_CXX_COMPILER}" "-DCOMPILER_ID=${CMAKE_CXX_COMPILER_ID}"
        "-DINCLUDE_DIR=${PROJECT_SOURCE_DIR}/include" -P "${CMAKE_CURRENT_SOURCE_DIR}/diagnostics/check.cmake")
    add_test(NAME Headers.compile_after_windows_h COMMAND "${CMAKE_COMMAND}" "-DCOMPILER=${CMAKE_CXX_COMPILER}"
        "-DINCLUDE_DIR=${PROJECT_SOURCE_DIR}/include" -P "${CMAKE_CURRENT_SOURCE_DIR}/diagnostics/windows_macros.cmake")
endif()

add_subdirectory(compatibility)

if(CMAKE_SYSTEM_NAME STREQUAL "Linux" AND NOT CMAKE_CROSSCOMPILING)
    add_executable(cuimg_host_test process/host_test.cpp)
    target_link_libraries(cuimg_host_test PRIVATE cuimg::cuimg)
    add_test(NAME Host.fork COMMAND cuimg_host_test fork)
    add_test(NAME Host.mask COMMAND cuimg_host_test mask)
    if(NOT CUIMG_SANITIZE)  # ASan ends the process when it runs out of memory.
        add_test(NAME Host.out_of_memory COMMAND cuimg_host_test out_of_memory)
    endif()
endif()

if(CUIMG_WITH_CUDA)
    add_executable(cuimg_lifetime_test process/lifetime_test.cpp)
    target_link_libraries(cuimg_lifetime_test PRIVATE cuimg::cuimg CUDA::cudart_static)
    foreach(scenario capture exit reset huge without_nvrtc)
        add_test(NAME Process.${scenario} COMMAND cuimg_lifetime_test ${scenario})
        set_tests_properties(Process.${scenario} PROPERTIES SKIP_RETURN_CODE ${skipped_status} FAIL_REGULAR_EXPRESSION "."
            ENVIRONMENT "${own_cache}")
    endforeach()
    set_tests_properties(Process.huge PROPERTIES RUN_SERIAL ON)  # It watches the GPU's free memory.
    set_tests_properties(Process.without_nvrtc PROPERTIES ENVIRONMENT CUIMG_NVRTC=missing)

    if(UNIX)
        add_executable(cuimg_guest_test process/guest_test.cpp)
        target_link_libraries(cuimg_guest_test PRIVATE cuimg::cuimg CUDA::cudart_static)
        foreach(scenario graph scratch without_pools captured_resize other_capture many_pipelines kept_memory while_compiling
                         resets sticky_error own_context fork)
            add_test(NAME Guest.${scenario} COMMAND cuimg_guest_test ${scenario})
            # Most of them watch the GPU's free memory.
            set_tests_properties(Guest.${scenario} PROPERTIES SKIP_RETURN_CODE ${skipped_status} ENVIRONMENT "${own_cache}" RUN_SERIAL ON)
        endforeach()
        set_tests_properties(Guest.while_compiling PROPERTIES ENVIRONMENT CUIMG_CACHE_DIR=)
        set_tests_properties(Guest.without_pools PROPERTIES ENVIRONMENT CUIMG_TEST_GPU=t4_without_pools)
    endif()

    add_executable(cuimg_explain process/explain.cpp)
    target_link_libraries(cuimg_explain PRIVATE cuimg::cuimg)
    if(UNIX)
        add_test(NAME Process.kernel_cache COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/process/kernel_cache_test.sh" $<TARGET_FILE:cuimg_explain>)
    endif()
    if(UNIX AND TARGET CUDA::nvrtc AND NOT BUILD_SHARED_LIBS)  # The compiler is not exported.
        add_executable(cuimg_compiling_test process/compiling_test.cpp)
        target_link_libraries(cuimg_compiling_test PRIVATE cuimg::cuimg)
        foreach(scenario fork 0 30 100 200 400)
            add_test(NAME WhileNvrtcCompiles.${scenario} COMMAND cuimg_compiling_test ${scenario})
            set_tests_properties(WhileNvrtcCompiles.${scenario} PROPERTIES FAIL_REGULAR_EXPRESSION "." ENVIRONMENT CUIMG_CACHE_DIR= TIMEOUT 60)
        endforeach()
    endif()
    # Without its cache the loader does not know the toolkit's folder, as on a machine where nobody told it.
    set(loader /lib64/ld-linux-x86-64.so.2)
    if(EXISTS ${loader} AND TARGET CUDA::nvrtc AND NOT CUIMG_SANITIZE)
        add_test(NAME Process.nvrtc_only_in_the_toolkit COMMAND ${loader} --inhibit-cache $<TARGET_FILE:cuimg_explain>)
        set_tests_properties(Process.nvrtc_only_in_the_toolkit PROPERTIES PASS_REGULAR_EXPRESSION "fused, compiled"
            ENVIRONMENT "CUIMG_CACHE_DIR=;LD_LIBRARY_PATH=")
    endif()

    set(src "${PROJECT_SOURCE_DIR}/src")
    add_executable(cuimg_wrong_architecture_test process/wrong_architecture_test.cu
        "${src}/base/fail.cpp" "${src}/base/format.cpp" "${src}/runtime/gpu/cuda_devices.cpp"
        "${src}/runtime/gpu/cuda_error.cpp" "${src}/runtime/gpu/cuda_launch.cpp" "${src}/runtime/gpu/description.cpp")
    target_include_directories(cuimg_wrong_architecture_test PRIVATE "${PROJECT_SOURCE_DIR}/include")
    target_compile_definitions(cuimg_wrong_architecture_test PRIVATE CUIMG_WITH_CUDA=1 CUIMG_CUDA_ARCHITECTURES="75-real")
    target_link_libraries(cuimg_wrong_architecture_test PRIVATE CUDA::cudart_static)
    set_target_properties(cuimg_wrong_architecture_test PROPERTIES CUDA_ARCHITECTURES 75-real)
    add_test(NAME Process.wrong_architecture COMMAND cuimg_wrong_architecture_test)
    set_tests_properties(Process.wrong_architecture PROPERTIES SKIP_RETURN_CODE ${skipped_status})
endif()

find_package(GTest QUIET)
if(NOT GTest_FOUND)
    message(STATUS "cuimg: no GoogleTest, so no unit tests")
    return()
endif()
include(GoogleTest)

# Tests run side by side, so OpenMP's idle threads must sleep, and not spin on the other tests' cores.
set(idle_threads_sleep ENVIRONMENT_MODIFICATION OMP_WAIT_POLICY=set:passive)

add_library(cuimg_test_support STATIC
    support/backend.cpp support/filter_check.cpp support/masks.cpp support/operation_check.cpp support/picture.cpp
    support/placed_image.cpp support/random_call.cpp support/random_filter.cpp support/random_parameters.cpp
    support/random_whole_call.cpp support/rounds.cpp support/samples.cpp support/width_sweep.cpp
    pipeline/pipeline_check.cpp values/changing_steps.cpp)
# The tests spend most of their time here, in references and random images.
target_compile_options(cuimg_test_support PRIVATE "$<$<AND:${cuimg_gnu_like},$<NOT:$<CONFIG:Debug>>>:-O3>")
target_link_libraries(cuimg_test_support PUBLIC cuimg_catalogue GTest::gtest GTest::gtest_main)

# cuimg_add_tests(name SOURCE... [QUICK PATTERN...] [PROPERTIES ...])
# The tests that match a QUICK pattern get the label `quick`. Between them, those reach every engine on the GPU.
function(cuimg_add_tests name)
    cmake_parse_arguments(PARSE_ARGV 1 "" "" "" "QUICK;PROPERTIES")
    add_executable(${name} ${_UNPARSED_ARGUMENTS})
    target_link_libraries(${name} PRIVATE cuimg_test_support)
    set(discovery NO_PRETTY_VALUES DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60
        PROPERTIES ENVIRONMENT "${own_cache}" ${idle_threads_sleep} ${_PROPERTIES})
    list(JOIN _QUICK : quick)
    gtest_discover_tests(${name} TEST_FILTER "*-${quick}" ${discovery})
    if(quick)
        gtest_discover_tests(${name} TEST_FILTER "${quick}" ${discovery} LABELS quick)
    endif()
endfunction()

# The tests that call no CUDA function themselves, and so also run in the simulator.
add_library(cuimg_operation_tests OBJECT
    contract/any_call_test.cpp contract/any_view_test.cpp contract/arguments_test.cpp contract/cpu_threads_test.cpp
    contract/every_width_test.cpp contract/filter_edges_test.cpp contract/large_filters_test.cpp contract/properties_test.cpp
    contract/whole_calls_test.cpp operations/missing_samples_test.cpp
    operations/accumulate_test.cpp operations/arithmetic_test.cpp operations/functions_test.cpp operations/logic_test.cpp
    operations/channels_test.cpp operations/copy_test.cpp operations/gray_test.cpp operations/hsv_test.cpp
    operations/linear_test.cpp operations/threshold_test.cpp
    operations/convolution_test.cpp operations/derivatives_test.cpp operations/morphology_test.cpp
    operations/denoise_test.cpp operations/large_blur_test.cpp operations/large_morphology_test.cpp
    operations/look_up_test.cpp operations/measure_test.cpp operations/nv12_test.cpp operations/resize_test.cpp
    operations/tensor_test.cpp operations/color_matrix_test.cpp operations/composite_test.cpp operations/demosaic_test.cpp
    operations/lab_test.cpp operations/yuv_test.cpp
    operations/orientation_test.cpp operations/tensor_items_test.cpp operations/two_pass_resize_test.cpp operations/warp_test.cpp
    operations/canny_test.cpp operations/components_test.cpp operations/contrast_test.cpp operations/projection_test.cpp
    values/changing_steps_test.cpp values/measuring_steps_test.cpp values/parameters_test.cpp)
target_compile_definitions(cuimg_operation_tests PRIVATE CUIMG_WITH_CUDA=$<BOOL:${CUIMG_WITH_CUDA}>)
target_link_libraries(cuimg_operation_tests PUBLIC cuimg_test_support)

# The tests of pipelines that call no CUDA function themselves, and so also run in the simulator.
add_library(cuimg_portable_pipeline_tests OBJECT
    pipeline/branches_test.cpp pipeline/filter_chains_test.cpp pipeline/formulas_test.cpp pipeline/geometry_chain.cpp
    pipeline/geometry_chains_test.cpp pipeline/random_chain.cpp
    pipeline/random_chains_test.cpp pipeline/random_formula.cpp pipeline/random_graph.cpp pipeline/running_test.cpp
    pipeline/scratch_test.cpp pipeline/sized_steps_test.cpp pipeline/whole_image_steps_test.cpp)
target_compile_definitions(cuimg_portable_pipeline_tests PRIVATE CUIMG_WITH_CUDA=$<BOOL:${CUIMG_WITH_CUDA}>)
target_link_libraries(cuimg_portable_pipeline_tests PUBLIC cuimg_test_support)

cuimg_add_tests(cuimg_tests
    core/gpu_test.cpp core/image_test.cpp core/image_view_test.cpp core/typed_view_test.cpp
    kernels/band_layout_test.cpp kernels/functor_test.cpp kernels/layout_test.cpp kernels/packed_test.cpp kernels/tile_layout_test.cpp
    kernels/without_doubles_test.cpp
    QUICK *.WithSomeParameters/* BlursOnTheGpu.* AnyCall.WritesOnly*/gpu AnyWholeCall.GivesTheSame*/gpu Measure.Sums*/gpu
        Measure.CountsEach*/gpu Resize.AddsUpWide*/gpu Tensor.Equals*/gpu Components.Blobs*/gpu MissingSamples.*/gpu Properties.*/gpu
        ChangingSteps.*Unfused/* MeasuringSteps.*/gpu)
target_link_libraries(cuimg_tests PRIVATE cuimg_operation_tests)

if(CUIMG_BUILD_SIMULATOR AND CUIMG_WITH_CUDA)
    add_subdirectory(simulator)
endif()

if(UNIX)
    target_sources(cuimg_tests PRIVATE contract/calling_thread_test.cpp)
    target_compile_definitions(cuimg_tests PRIVATE CUIMG_SANITIZE=$<BOOL:${CUIMG_SANITIZE}>)
endif()

find_path(CUIMG_DLPACK_INCLUDE_DIR dlpack/dlpack.h)
if(CUIMG_DLPACK_INCLUDE_DIR)
    target_sources(cuimg_tests PRIVATE dlpack_test.cpp)
    target_include_directories(cuimg_tests SYSTEM PRIVATE "${CUIMG_DLPACK_INCLUDE_DIR}")
else()
    message(STATUS "cuimg: no DLPack header, so no tests against it")
endif()

add_test(NAME Cpu.without_avx2 COMMAND cuimg_tests --gtest_filter=*/cpu)
set_tests_properties(Cpu.without_avx2 PROPERTIES ENVIRONMENT CUIMG_NO_AVX2=1 ${idle_threads_sleep})

# The band engine's code for the GPUs before 7.5.
if(CUIMG_WITH_CUDA)
    add_test(NAME Gpu.without_tensor_cores COMMAND cuimg_tests --gtest_filter=LargeBlur.*/gpu:LargeFiltersOnTheGpu.*)
    set_tests_properties(Gpu.without_tensor_cores PROPERTIES ENVIRONMENT CUIMG_TEST_GPU=p4 ${idle_threads_sleep}
        SKIP_REGULAR_EXPRESSION "\\[  SKIPPED \\]")
endif()

cuimg_add_tests(cuimg_pipeline_tests
    pipeline/building_test.cpp pipeline/changing_values_test.cpp pipeline/footprint_test.cpp pipeline/random_graphs_test.cpp
    pipeline/soak_test.cpp pipeline/strips_test.cpp
    QUICK *.OnTheGpuFusedUnfused*Streamed/0 Formulas.ReadSixteenImages/gpu SoakOnTheGpu.*)
target_link_libraries(cuimg_pipeline_tests PRIVATE cuimg_portable_pipeline_tests)
if(BUILD_SHARED_LIBS)
    target_sources(cuimg_pipeline_tests PRIVATE "${PROJECT_SOURCE_DIR}/src/graph/nodes/footprint.cpp")  # It is not exported.
endif()
target_compile_definitions(cuimg_pipeline_tests PRIVATE CUIMG_WITH_CUDA=$<BOOL:${CUIMG_WITH_CUDA}>)
if(UNIX)
    target_sources(cuimg_pipeline_tests PRIVATE pipeline/streaming_test.cpp)
endif()

if(CUIMG_WITH_CUDA)
    target_sources(cuimg_pipeline_tests PRIVATE pipeline/planner_test.cpp pipeline/sharing_test.cpp pipeline/writing_kernel.cu)
    target_link_libraries(cuimg_pipeline_tests PRIVATE CUDA::cudart_static)
    target_sources(cuimg_tests PRIVATE contract/capture_test.cpp contract/dependent_launch_test.cpp contract/streams_test.cpp contract/user_kernels.cu)
    target_link_libraries(cuimg_tests PRIVATE CUDA::cudart_static)
endif()

if(CUIMG_WITH_CUDA AND UNIX)
    cuimg_add_tests(cuimg_endurance_tests process/endurance_test.cpp PROPERTIES RUN_SERIAL ON LABELS endurance)
    target_link_libraries(cuimg_endurance_tests PRIVATE CUDA::cudart_static)
endif()

if(CUIMG_WITH_CUDA AND TARGET CUDA::nvrtc)
    cuimg_add_tests(cuimg_nvrtc_tests kernels/nvrtc_test.cpp)
    # The target CUDA::nvrtc would also link the driver, which a machine without a GPU lacks.
    target_link_libraries(cuimg_nvrtc_tests PRIVATE "${CUDA_nvrtc_LIBRARY}" CUDA::toolkit)
    target_compile_definitions(cuimg_nvrtc_tests PRIVATE CUIMG_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
endif()

add_subdirectory(docs)

if(TARGET cuimg::npp)
    add_subdirectory(npp)
endif()

if(OpenCV_FOUND)
    cuimg_add_tests(cuimg_opencv_tests opencv_objects_test.cpp opencv_recipes_test.cpp opencv_test.cpp)
    target_link_libraries(cuimg_opencv_tests PRIVATE opencv_core opencv_imgproc)
endif()

if(TARGET cuimg_program AND UNIX)
    cuimg_add_tests(cuimg_example_tests
        examples/command_line_test.cpp examples/depth_test.cpp examples/files_test.cpp examples/metadata_test.cpp
        examples/objects_test.cpp examples/originals_test.cpp examples/program.cpp examples/steps_test.cpp
        examples/surroundings_test.cpp examples/tiff_test.cpp examples/tones_test.cpp examples/transparency_test.cpp)
    target_link_libraries(cuimg_example_tests PRIVATE opencv_core opencv_imgcodecs opencv_imgproc cuimg_file_libraries)
    target_compile_definitions(cuimg_example_tests PRIVATE
        CUIMG_SOURCE_DIR="${PROJECT_SOURCE_DIR}" CUIMG_EXAMPLES_DIR="$<TARGET_FILE_DIR:cuimg_program>")
    add_dependencies(cuimg_example_tests cuimg_examples)
endif()
