include(generate.cmake)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS functions.txt)
npp_expand(functions.txt)
set(CUIMG_NPP_FUNCTIONS "${npp_function_names}" PARENT_SCOPE)

configure_file(functions.cpp.in functions.cpp @ONLY)
configure_file(npp_functions.h.in include/cuimg/npp_functions.h @ONLY)
set(headers npp.h nppcore.h nppdefs.h nppi.h nppi_arithmetic_and_logical_operations.h nppi_support_functions.h)
set(has_forwarders 0)
if(TARGET cuimg_nvidia_npp AND CMAKE_SYSTEM_NAME STREQUAL "Linux")
    include(Forwarders.cmake)
    set(has_forwarders 1)
    file(GLOB headers RELATIVE "${CUIMG_NPP_INCLUDE_DIR}" "${CUIMG_NPP_INCLUDE_DIR}/npp*.h")
endif()
foreach(header IN LISTS headers)
    configure_file(forwarding_header.h.in include/${header} @ONLY)
endforeach()

add_library(cuimg_npp request.cpp support.cpp "${CMAKE_CURRENT_BINARY_DIR}/functions.cpp")
add_library(cuimg::npp ALIAS cuimg_npp)

# Installed, the headers have a folder of their own, so that they shadow NVIDIA's only for those who link this.
set(installed_headers "${CMAKE_INSTALL_INCLUDEDIR}/cuimg-npp")
target_include_directories(cuimg_npp
    PUBLIC "$<BUILD_INTERFACE:${CMAKE_CURRENT_BINARY_DIR}/include;${CMAKE_CURRENT_SOURCE_DIR}/include>"
           "$<INSTALL_INTERFACE:${installed_headers}>"
    PRIVATE "${PROJECT_SOURCE_DIR}")
if(has_forwarders)
    target_include_directories(cuimg_npp SYSTEM PRIVATE "${CUIMG_NPP_INCLUDE_DIR}")  # For nppGetLibVersion.
endif()
target_compile_definitions(cuimg_npp PRIVATE CUIMG_NPP_BUILDING)
target_compile_options(cuimg_npp PRIVATE -UCUDA_API_PER_THREAD_DEFAULT_STREAM)  # A parent's would change what stream 0 is.
target_link_libraries(cuimg_npp PUBLIC CUDA::cudart_static PRIVATE cuimg::cuimg)
cuimg_set_library_properties(cuimg_npp)
set_target_properties(cuimg_npp PROPERTIES
    EXPORT_NAME npp
    EXPORT_NO_SYSTEM ON  # A system folder might be searched after the toolkit's.
    INSTALL_RPATH "$ORIGIN")

# The installed package makes these two links itself, if it finds NPP where it is used.
if(has_forwarders)
    target_link_libraries(cuimg_npp_forwarders INTERFACE $<BUILD_INTERFACE:cuimg_nvidia_npp>)
    target_link_libraries(cuimg_npp INTERFACE $<BUILD_INTERFACE:cuimg_npp_forwarders>)
endif()

if(CUIMG_INSTALL AND has_forwarders)
    install(TARGETS cuimg_npp_forwarders EXPORT cuimg-npp-targets)
endif()
if(CUIMG_INSTALL)
    install(TARGETS cuimg_npp EXPORT cuimg-npp-targets)
    install(DIRECTORY include/ "${CMAKE_CURRENT_BINARY_DIR}/include/" DESTINATION "${installed_headers}")
endif()
