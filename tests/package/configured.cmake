# Configures projects that fetch cuimg, and checks how they would compile it. The packed test links and runs such a build.
cmake_minimum_required(VERSION 3.22)
include("${CMAKE_CURRENT_LIST_DIR}/steps.cmake")

# Sets `commands`, and `messages` to all that CMake says.
function(configure_consumer)
    file(REMOVE_RECURSE "${WORK_DIR}")
    execute_process(COMMAND "${CMAKE_COMMAND}" -E env --unset=CUDAARCHS CUDA_VISIBLE_DEVICES=-1
        "${CMAKE_COMMAND}" -S "${consumer_dir}" -B "${WORK_DIR}" ${OPTIONS} -DCUIMG_URL=unused
        "-DFETCHCONTENT_SOURCE_DIR_CUIMG=${SOURCE_DIR}" -DCMAKE_EXPORT_COMPILE_COMMANDS=ON ${ARGN}
        OUTPUT_VARIABLE messages ERROR_VARIABLE messages ECHO_ERROR_VARIABLE COMMAND_ERROR_IS_FATAL ANY)
    file(READ "${WORK_DIR}/compile_commands.json" commands)
    set(commands "${commands}" PARENT_SCOPE)
    set(messages "${messages}" PARENT_SCOPE)
endfunction()

# This one enables only C++, so cuimg has to enable CUDA by itself.
configure_consumer("-DCMAKE_CUDA_FLAGS=--use_fast_math -ftz=true")
if(NOT commands MATCHES "--fmad=false" OR commands MATCHES "use_fast_math|ftz=true")
    message(FATAL_ERROR "The project's fast math reaches cuimg's kernels")
endif()

# The GPUs are hidden, so cuimg cannot choose the local one.
set(with_cuda -DWITH_CUDA=ON "-DCMAKE_CUDA_COMPILER=${NVCC}")
configure_consumer(${with_cuda})
if(NOT messages MATCHES "finds no GPU" OR NOT commands MATCHES "compute_75")
    message(FATAL_ERROR "nvcc's default architecture is taken for the project's choice")
endif()
foreach(choice -DCMAKE_CUDA_ARCHITECTURES=75 -DARCHITECTURES_SET_LATER=75)
    configure_consumer(${with_cuda} ${choice})
    if(messages MATCHES "finds no GPU")
        message(FATAL_ERROR "The project's choice of ${choice} is passed over")
    endif()
endforeach()

configure_consumer(-DCMAKE_CUDA_ARCHITECTURES=all)
output_of(codes "${NVCC}" --list-gpu-code)
string(REGEX MATCHALL "sm_(6[1-9]|[7-9][0-9]|1[0-9][0-9])" codes "${codes}")
foreach(code IN LISTS codes)
    if(NOT commands MATCHES "${code}]")
        message(FATAL_ERROR "A build for all architectures lacks ${code}")
    endif()
endforeach()
file(REMOVE_RECURSE "${WORK_DIR}")
