add_library(cuimg_catalogue STATIC catalogue.cpp filters.cpp pointwise.cpp whole_calls.cpp)
target_include_directories(cuimg_catalogue PUBLIC "${PROJECT_SOURCE_DIR}")
target_link_libraries(cuimg_catalogue PUBLIC cuimg::cuimg)
target_compile_options(cuimg_catalogue PRIVATE "${cuimg_light_optimisation}")
