# What a file's numbers mean as ground. The explorer compiles the same sources, so they use no library.
file(GLOB reader_sources CONFIGURE_DEPENDS *.c)
add_library(cuesta_readers STATIC ${reader_sources})
set_target_properties(cuesta_readers PROPERTIES POSITION_INDEPENDENT_CODE ON C_VISIBILITY_PRESET hidden)
target_include_directories(cuesta_readers PUBLIC .. ${PROJECT_SOURCE_DIR}/include)
target_link_libraries(cuesta_readers PUBLIC m)
