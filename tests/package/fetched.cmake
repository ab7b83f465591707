# Uses cuimg through FetchContent, from a git repository made of SOURCE_DIR, and then installs that build.
cmake_minimum_required(VERSION 3.22)
include("${CMAKE_CURRENT_LIST_DIR}/steps.cmake")

set(repository "${WORK_DIR}/repository")
foreach(part CHANGELOG.md CMakeLists.txt LICENSE cmake include kernels npp src)
    file(COPY "${SOURCE_DIR}/${part}" DESTINATION "${repository}")
endforeach()
set(git git -C "${repository}" -c user.name=test -c user.email=test@example.com -c commit.gpgsign=false)
run(${git} init --quiet --initial-branch=main)
run(${git} add .)
run(${git} commit --quiet --message=Snapshot)

build_and_run_consumer("${WORK_DIR}/fetched" "-DCUIMG_URL=file://${repository}" -DCUIMG_INSTALL=ON)
run("${CMAKE_COMMAND}" --install "${WORK_DIR}/fetched" --prefix "${WORK_DIR}/installed" --config Debug)
file(REMOVE_RECURSE "${WORK_DIR}/fetched" "${repository}")
use_moved_install("${WORK_DIR}/installed")
file(REMOVE_RECURSE "${WORK_DIR}")
