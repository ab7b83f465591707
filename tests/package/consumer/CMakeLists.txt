# A user's project, which enables only CXX. It fetches cuimg from CUIMG_URL, or else finds it installed.
cmake_minimum_required(VERSION 3.25)
project(consumer LANGUAGES CXX)

enable_testing()

if(CUIMG_URL)
    include(FetchContent)
    FetchContent_Declare(cuimg GIT_REPOSITORY "${CUIMG_URL}" GIT_TAG main)
    FetchContent_MakeAvailable(cuimg)
else()
    find_package(cuimg 0.1 REQUIRED)
endif()

add_executable(consumer main.cpp)
target_link_libraries(consumer PRIVATE cuimg::cuimg)
add_test(NAME consumer COMMAND consumer)

if(UNIX AND NOT CUIMG_URL)
    find_package(PkgConfig REQUIRED)
    pkg_check_modules(by_pkg_config REQUIRED IMPORTED_TARGET cuimg>=0.1)
    add_executable(pkg_config_consumer main.cpp)
    target_compile_features(pkg_config_consumer PRIVATE cxx_std_17)
    target_link_libraries(pkg_config_consumer PRIVATE PkgConfig::by_pkg_config)
    add_test(NAME pkg_config_consumer COMMAND pkg_config_consumer)
endif()

if(EXPECT_NPP)
    add_executable(npp_consumer npp_main.cpp)
    target_link_libraries(npp_consumer PRIVATE cuimg::npp)
    add_test(NAME npp_consumer COMMAND npp_consumer)
endif()

if(EXPECT_NPP AND UNIX AND NOT CUIMG_URL)
    pkg_check_modules(npp_by_pkg_config REQUIRED IMPORTED_TARGET cuimg-npp)
    add_executable(pkg_config_npp_consumer npp_main.cpp)
    target_link_libraries(pkg_config_npp_consumer PRIVATE PkgConfig::npp_by_pkg_config)
    add_test(NAME pkg_config_npp_consumer COMMAND pkg_config_npp_consumer)
endif()
