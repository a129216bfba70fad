find_package(PkgConfig REQUIRED)
pkg_check_modules(CLI_LIBRARIES REQUIRED IMPORTED_TARGET libpng cairo libcjson libxxhash zlib)

file(GLOB cli_sources CONFIGURE_DEPENDS *.c)
add_executable(cuesta ${cli_sources})
set_target_properties(cuesta PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_compile_definitions(cuesta PRIVATE _DEFAULT_SOURCE _FILE_OFFSET_BITS=64)
target_link_libraries(cuesta PRIVATE cuesta::cuesta PkgConfig::CLI_LIBRARIES m)

add_subdirectory(read)
target_link_libraries(cuesta PRIVATE cuesta_readers)
