# Options for everything under this directory. None of them reaches a project that uses cuimg.

set(cuimg_gnu_like "$<COMPILE_LANG_AND_ID:CXX,GNU,Clang,AppleClang>")
set(cuimg_msvc "$<COMPILE_LANG_AND_ID:CXX,MSVC>")
set(cuimg_nvcc "$<COMPILE_LANG_AND_ID:CUDA,NVIDIA>")

# A parent project's fast math would change results. nvcc has no option that undoes its own, so those are removed.
set(fast_math "--?(use_fast_math|ftz[= ]true|prec-div[= ]false|prec-sqrt[= ]false|fmad[= ]true)")
string(TOUPPER "${CMAKE_BUILD_TYPE};${CMAKE_CONFIGURATION_TYPES}" configurations)
list(TRANSFORM configurations PREPEND CMAKE_CUDA_FLAGS_)
foreach(flags CMAKE_CUDA_FLAGS ${configurations})
    string(REGEX REPLACE "${fast_math}" "" ${flags} "${${flags}}")
endforeach()
get_directory_property(inherited COMPILE_OPTIONS)
string(REGEX REPLACE "${fast_math}" "" inherited "${inherited}")
set_directory_properties(PROPERTIES COMPILE_OPTIONS "${inherited}")
add_link_options("$<$<LINK_LANG_AND_ID:CXX,GNU,Clang>:-fno-fast-math>")

add_compile_options(
    "$<${cuimg_gnu_like}:-fno-fast-math>"
    # Clang's -fno-fast-math undoes these too, and it would take the first to ask for strict floating-point exceptions.
    "$<$<COMPILE_LANG_AND_ID:CXX,GNU>:-fno-unsafe-math-optimizations;-fno-finite-math-only>"
    "$<${cuimg_gnu_like}:-Wall;-Wextra;-Wpedantic;-Wshadow>"
    # CUIMG_INDEPENDENT_ITERATIONS only allows vectorising. Clang takes it as an order, and warns of each loop that it leaves scalar.
    "$<$<COMPILE_LANG_AND_ID:CXX,Clang,AppleClang>:-Wno-pass-failed>"
    # The CPU and the GPU give the same bytes only if neither compiler fuses a product and a sum unasked.
    "$<${cuimg_gnu_like}:-ffp-contract=off>"
    "$<${cuimg_msvc}:/fp:precise;/bigobj;/permissive->"
    "$<${cuimg_nvcc}:--fmad=false>"
    "$<${cuimg_nvcc}:-Xfatbin=-compress-all>")

# GCC for Windows assumes that it knows which registers an inline function leaves alone, though the linker may pick another file's copy.
if(MINGW AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    add_compile_options(-fno-ipa-ra)
endif()

# A third less GPU code, for a tenth more of nvcc's time, so only a build of all the kernels does it. CUDA 12.8 has it too,
# but there it would rule out the older drivers.
if(CUIMG_ALL_KERNELS AND CMAKE_CUDA_COMPILER_VERSION VERSION_GREATER_EQUAL 13)
    add_compile_options("$<${cuimg_nvcc}:--compress-mode=size>")
endif()

# Every program that is linked here gets the sanitizers' runtime. The tests' own code is left uninstrumented,
# as their references would take many minutes.
if(CUIMG_SANITIZE)
    add_link_options("$<HOST_LINK:-fsanitize=address;-fsanitize=undefined>")
endif()

function(cuimg_sanitize target)
    if(CUIMG_SANITIZE)
        target_compile_options(${target} PRIVATE -O0 -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all)
    endif()
endfunction()

# For the tests and the benchmark's harness, which take longer to optimise fully than they would gain by it.
set(cuimg_light_optimisation "$<$<AND:${cuimg_gnu_like},$<NOT:$<CONFIG:Debug>>>:-O1>")

function(cuimg_set_library_properties target)
    set_target_properties(${target} PROPERTIES
        VERSION ${PROJECT_VERSION}
        SOVERSION ${cuimg_abi_version}
        POSITION_INDEPENDENT_CODE ON
        CXX_VISIBILITY_PRESET hidden
        VISIBILITY_INLINES_HIDDEN ON)
    if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
        target_link_options(${target} PRIVATE "LINKER:--version-script=${PROJECT_SOURCE_DIR}/cmake/exports.map")
    endif()
    cuimg_sanitize(${target})
endfunction()
