# What the package tests share. They work in WORK_DIR, and configure with OPTIONS.
function(run)
    execute_process(COMMAND ${ARGN} COMMAND_ERROR_IS_FATAL ANY)
endfunction()

function(output_of variable)
    execute_process(COMMAND ${ARGN} OUTPUT_VARIABLE output COMMAND_ERROR_IS_FATAL ANY)
    set(${variable} "${output}" PARENT_SCOPE)
endfunction()

set(consumer_dir "${CMAKE_CURRENT_LIST_DIR}/consumer")

function(build_and_run_consumer build)
    cmake_host_system_information(RESULT cores QUERY NUMBER_OF_LOGICAL_CORES)
    run("${CMAKE_COMMAND}" -S "${consumer_dir}" -B "${build}" ${OPTIONS} ${ARGN})
    run("${CMAKE_COMMAND}" --build "${build}" --parallel ${cores})
    run("${CMAKE_CTEST_COMMAND}" --test-dir "${build}" --output-on-failure --no-tests=error -C Debug)
endfunction()

function(check_shared_library library)
    output_of(headers objdump -p "${library}")
    if(NOT headers MATCHES "SONAME +libcuimg[_a-z]*\\.so\\.[0-9]+\n")
        message(FATAL_ERROR "${library} has no versioned soname")
    endif()

    # What the headers declare is in cuimg or cuimg::detail, and is never a template, but for the class Pending<Blobs>.
    output_of(symbols nm --dynamic --demangle --defined-only --format=just-symbols "${library}")
    set(function "(operator[-+*/<=!&|]+|[~A-Za-z0-9_]+)")
    set(api "(npp[A-Za-z0-9_]+|[a-z ]+ for cuimg::Error|cuimg::(detail::)?([A-Z][A-Za-z]*::|Pending<cuimg::Blobs>::)*${function}[[(][^\n]*)")
    string(REGEX REPLACE "\n${api}" "" others "\n${symbols}")
    if(NOT others STREQUAL "\n")
        message(FATAL_ERROR "${library} exports more than the API:${others}")
    endif()
endfunction()

function(use_moved_install installed)
    set(moved "${WORK_DIR}/moved here")
    if(CMAKE_VERSION VERSION_LESS 3.25)  # Its FindPkgConfig cuts a path at a space.
        set(moved "${WORK_DIR}/moved")
    endif()
    file(RENAME "${installed}" "${moved}")
    build_and_run_consumer("${WORK_DIR}/found" "-DCMAKE_PREFIX_PATH=${moved}")
    file(GLOB_RECURSE libraries "${moved}/*.so")
    foreach(library IN LISTS libraries)
        check_shared_library("${library}")
    endforeach()
endfunction()

file(REMOVE_RECURSE "${WORK_DIR}")
