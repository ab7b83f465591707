# Sets cuimg_version from the public header, which is the one place that states it.
set(version_header "${CMAKE_CURRENT_LIST_DIR}/../include/cuimg/version.hpp")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${version_header}")
file(STRINGS "${version_header}" version_parts REGEX "^#define CUIMG_VERSION_[A-Z]+ [0-9]+")
list(TRANSFORM version_parts REPLACE "[^0-9]" "")
list(JOIN version_parts "." cuimg_version)

# The number in the soname. Raise it when .ci/abi finds that programs linked to the last release would break.
set(cuimg_abi_version 2)
