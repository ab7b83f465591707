# cuimg_simulated_tests: the operations' GPU tests, with the kernels run on the CPU under ASan and UBSan. So a machine
# without a GPU sees an index that is out of range or misaligned. The program links the usual library, but its own kernels
# and its own CUDA runtime come first, and so the linker takes neither from an archive.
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
target_compile_options(cuimg_simulated_kernels PRIVATE
    -Og -w -fno-strict-aliasing -fsanitize=address,alignment -fno-sanitize-recover=all
    --param=asan-stack=0  # ASan does not know the fibers' stacks.
    -fno-weak)  # The library's CPU loops keep their own copies of inline functions, and a template's static variables are COMMON.
set_target_properties(cuimg_simulated_kernels PROPERTIES UNITY_BUILD OFF)

add_executable(cuimg_simulated_tests block.cpp cuda_runtime.cpp shared_memory.cpp)
set_target_properties(cuimg_simulated_tests PROPERTIES UNITY_BUILD OFF)
target_compile_options(cuimg_simulated_tests PRIVATE -O2)
target_link_options(cuimg_simulated_tests PRIVATE -fsanitize=address,alignment "LINKER:-T,${CMAKE_CURRENT_SOURCE_DIR}/shared_memory.ld"
    "LINKER:--export-dynamic-symbol=_ZZN5cuimg7kernels*")
target_link_libraries(cuimg_simulated_tests PRIVATE cuimg_simulated_kernels cuimg_operation_tests cuimg_test_support Boost::context
    CUDA::toolkit)

# A simulated thread is thousands of times slower than a real one, which rules out the tests with the most pixels or launches.
set(too_slow AnyView.OffsetsPast* Components.LargeMasks* EveryWidthAndWindow* *.InEachFormatAlignedAndNot/* *.WithSomeParameters/clahe
    FilterEdges.VeryTall* LargeFiltersOnTheGpu.*)
list(APPEND too_slow ChangingSteps.*OnTheGpuFused/*)  # Without NVRTC it only repeats the unfused ones.
list(JOIN too_slow : too_slow)
gtest_discover_tests(cuimg_simulated_tests TEST_PREFIX Simulated. TEST_FILTER "*/gpu:*OnTheGpu*-${too_slow}" NO_PRETTY_VALUES
    DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 PROPERTIES LABELS simulated ENVIRONMENT CUIMG_NVRTC=none ${idle_threads_sleep})
