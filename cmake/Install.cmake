include(CMakePackageConfigHelpers)

set(package_dir "${CMAKE_INSTALL_LIBDIR}/cmake/cuimg")
get_target_property(cuimg_type cuimg TYPE)

install(TARGETS cuimg EXPORT cuimg-targets)
install(DIRECTORY include/cuimg TYPE INCLUDE)
install(FILES LICENSE TYPE DOC)
install(EXPORT cuimg-targets NAMESPACE cuimg:: DESTINATION "${package_dir}")
if(TARGET cuimg_npp)
    install(EXPORT cuimg-npp-targets NAMESPACE cuimg:: DESTINATION "${package_dir}")
endif()

configure_package_config_file(cmake/cuimg-config.cmake.in cuimg-config.cmake INSTALL_DESTINATION "${package_dir}")
write_basic_package_version_file(cuimg-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES "${PROJECT_BINARY_DIR}/cuimg-config.cmake" "${PROJECT_BINARY_DIR}/cuimg-config-version.cmake"
        DESTINATION "${package_dir}")
