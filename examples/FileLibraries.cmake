# The libraries with which the examples read and write files, as the target cuimg_file_libraries. Those that are
# not found are listed in cuimg_missing_libraries.

add_library(cuimg_file_libraries INTERFACE)
set(cuimg_missing_libraries "")

foreach(package JPEG PNG TIFF)
    find_package(${package} QUIET)
    if(${package}_FOUND)
        target_link_libraries(cuimg_file_libraries INTERFACE ${package}::${package})
    else()
        string(TOLOWER lib${package} name)
        list(APPEND cuimg_missing_libraries ${name})
    endif()
endforeach()

# Debian's libwebp has no CMake package, and the target of Exiv2's differs between 0.27 and 0.28.
macro(cuimg_find_file_library name header)
    find_path(CUIMG_${name}_INCLUDE_DIR ${header})
    find_library(CUIMG_${name}_LIBRARY NAMES ${name} lib${name})
    if(CUIMG_${name}_INCLUDE_DIR AND CUIMG_${name}_LIBRARY)
        target_include_directories(cuimg_file_libraries SYSTEM INTERFACE "${CUIMG_${name}_INCLUDE_DIR}")
        target_link_libraries(cuimg_file_libraries INTERFACE "${CUIMG_${name}_LIBRARY}")
    else()
        list(APPEND cuimg_missing_libraries lib${name})
    endif()
endmacro()

cuimg_find_file_library(exiv2 exiv2/exif.hpp)
cuimg_find_file_library(webpdemux webp/demux.h)
cuimg_find_file_library(webpmux webp/mux.h)
cuimg_find_file_library(webp webp/encode.h)
