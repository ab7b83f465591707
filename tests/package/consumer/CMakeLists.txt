# A user's project, which enables only CXX. It fetches cuimg from CUIMG_URL, or else finds it installed.
cmake_minimum_required(VERSION 3.25)
project(consumer LANGUAGES CXX)

if(CUIMG_URL)
    include(FetchContent)
    FetchContent_Declare(cuimg GIT_REPOSITORY "${CUIMG_URL}" GIT_TAG main)
    FetchContent_MakeAvailable(cuimg)
else()
    find_package(cuimg 0.1 REQUIRED)
endif()

add_executable(consumer main.cpp)
target_link_libraries(consumer PRIVATE cuimg::cuimg)

if(EXPECT_NPP)
    add_executable(npp_consumer npp_main.cpp)
    target_link_libraries(npp_consumer PRIVATE cuimg::npp)
endif()
