# Builds and runs consumer/ in WORK_DIR, with OPTIONS: against a moved install of BUILD_DIR if that is set, and
# otherwise through FetchContent from a git repository made of SOURCE_DIR.

cmake_minimum_required(VERSION 3.25)

function(run)
    execute_process(COMMAND ${ARGN} COMMAND_ERROR_IS_FATAL ANY)
endfunction()

file(REMOVE_RECURSE "${WORK_DIR}")
if(BUILD_DIR)
    run("${CMAKE_COMMAND}" --install "${BUILD_DIR}" --prefix "${WORK_DIR}/installed")
    file(RENAME "${WORK_DIR}/installed" "${WORK_DIR}/moved here")
    list(APPEND OPTIONS "-DCMAKE_PREFIX_PATH=${WORK_DIR}/moved here")
else()
    set(repository "${WORK_DIR}/repository")
    foreach(part CMakeLists.txt LICENSE cmake include kernels npp src)
        file(COPY "${SOURCE_DIR}/${part}" DESTINATION "${repository}")
    endforeach()
    set(git git -C "${repository}" -c user.name=test -c user.email=test@example.com -c commit.gpgsign=false)
    run(${git} init --quiet --initial-branch=main)
    run(${git} add .)
    run(${git} commit --quiet --message=Snapshot)
    list(APPEND OPTIONS "-DCUIMG_URL=file://${repository}")
endif()

cmake_host_system_information(RESULT cores QUERY NUMBER_OF_LOGICAL_CORES)
run("${CMAKE_COMMAND}" -S "${CMAKE_CURRENT_LIST_DIR}/consumer" -B "${WORK_DIR}/build" ${OPTIONS})
run("${CMAKE_COMMAND}" --build "${WORK_DIR}/build" --parallel ${cores})
run("${WORK_DIR}/build/consumer")
if("-DEXPECT_NPP=ON" IN_LIST OPTIONS)
    run("${WORK_DIR}/build/npp_consumer")
endif()
file(REMOVE_RECURSE "${WORK_DIR}")
