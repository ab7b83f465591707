# cuimg_simulated_tests: the GPU tests of operations and pipelines, with the kernels run on the CPU under ASan and UBSan. So a
# machine without a GPU sees an index that is out of range or misaligned. The program links the usual library, but its own
# kernels and its own CUDA runtime come first, and so the linker takes neither from an archive.
find_package(Boost CONFIG REQUIRED COMPONENTS context)

add_library(cuimg_simulated_kernels OBJECT)
file(GLOB headers CONFIGURE_DEPENDS RELATIVE "${PROJECT_SOURCE_DIR}" "${PROJECT_SOURCE_DIR}/kernels/functors/*.hpp")
list(TRANSFORM headers REPLACE ".+" "#include \"\\0\"\n")
foreach(header IN LISTS headers)
    string(REGEX MATCH "([a-z_]+)\\.hpp" name "${header}")
    file(CONFIGURE OUTPUT ${CMAKE_MATCH_1}.cpp
        CONTENT "#include \"tests/simulator/cuda_builtins.hpp\"\n#include \"kernels/compile_ahead.cuh\"\n${header}")
    target_sources(cuimg_simulated_kernels PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/${CMAKE_MATCH_1}.cpp")
endforeach()
target_compile_definitions(cuimg_simulated_kernels PRIVATE CUIMG_ALL_KERNELS=$<BOOL:${CUIMG_ALL_KERNELS}>)
set(kernel_options
    -Og -w -fno-strict-aliasing -fsanitize=address,alignment,bounds-strict -fno-sanitize-recover=all
    --param=asan-stack=0  # ASan does not know the fibers' stacks.
    -fno-weak)  # The library's CPU loops keep their own copies of inline functions, and a template's static variables are COMMON.
target_compile_options(cuimg_simulated_kernels PRIVATE ${kernel_options})
set_target_properties(cuimg_simulated_kernels PROPERTIES UNITY_BUILD OFF)
set(linker_script "${CMAKE_CURRENT_SOURCE_DIR}/shared_memory.ld")

# A generated kernel becomes a shared library while its test runs. -Bsymbolic keeps it to its own shared memory.
set(generated_options ${kernel_options} -g1 -std=c++17 -ffp-contract=off -D__CUDACC_RTC__ "-I${PROJECT_SOURCE_DIR}"
    -shared -fPIC -Wl,-Bsymbolic -T "${linker_script}")
list(TRANSFORM generated_options REPLACE "[\\\"' ]" "\\\\\\0")
list(JOIN generated_options "\n" generated_options)
set(generated_folder "${CMAKE_CURRENT_BINARY_DIR}/generated")
file(WRITE "${generated_folder}/options" "${generated_options}\n")
add_library(cuimg_simulated_nvrtc MODULE nvrtc.cpp)
target_compile_definitions(cuimg_simulated_nvrtc PRIVATE CUIMG_HOST_COMPILER="${CMAKE_CXX_COMPILER}"
    CUIMG_KERNEL_FOLDER="${generated_folder}" CUIMG_KERNEL_OPTIONS_FILE="${generated_folder}/options")

add_executable(cuimg_simulated_tests block.cpp cuda_driver.cpp cuda_runtime.cpp generated_kernels_test.cpp shared_memory.cpp)
set_target_properties(cuimg_simulated_tests PROPERTIES UNITY_BUILD OFF LINK_DEPENDS "${linker_script}")
add_dependencies(cuimg_simulated_tests cuimg_simulated_nvrtc)
target_compile_definitions(cuimg_simulated_tests PRIVATE CUIMG_SIMULATED_NVRTC="$<TARGET_FILE:cuimg_simulated_nvrtc>")
target_compile_options(cuimg_simulated_tests PRIVATE -O2)
# The kernels' static variables, the linker script's symbols, and what a generated kernel calls.
set(exported _ZZN5cuimg7kernels* cuimg_*shared_memory* _ZN5cuimg9simulator*)
list(TRANSFORM exported PREPEND LINKER:--export-dynamic-symbol=)
target_link_options(cuimg_simulated_tests PRIVATE -fsanitize=address,alignment "LINKER:-T,${linker_script}" ${exported})
target_link_libraries(cuimg_simulated_tests PRIVATE cuimg_simulated_kernels cuimg_operation_tests cuimg_portable_pipeline_tests
    cuimg_test_support Boost::context CUDA::toolkit ${CMAKE_DL_LIBS})

# A simulated thread is thousands of times slower than a real one, which rules out the tests with the most pixels, launches
# or generated kernels.
set(too_slow AnyView.OffsetsPast* Components.LargeMasks* EveryWidthAndWindow* *.InEachFormatAlignedAndNot/* *.WithSomeParameters/clahe
    FilterEdges.VeryTall* LargeFiltersOnTheGpu.* ChangingSteps.*OnTheGpuFused/* FilterChains.* RandomChains.*
    SizedSteps.ResizeBetweenFilters/* SizedSteps.MovePixelsBetweenFilters/* *.GiveTheCpusBytesWithPatchesOfAnyHeight
    *.L2MagnitudeHasTheCpusBits Arithmetic.EveryIntegerPair*)
list(JOIN too_slow : too_slow)
gtest_discover_tests(cuimg_simulated_tests TEST_PREFIX Simulated. TEST_FILTER "*/gpu:*OnTheGpu*-${too_slow}" NO_PRETTY_VALUES
    DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 PROPERTIES LABELS simulated ${idle_threads_sleep})
