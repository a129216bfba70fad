# cuesta::cuesta (static) and cuesta::shared. Tests link cuesta_objects, which keeps the internal symbols.
file(GLOB_RECURSE library_sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/src/*.c)
find_package(Threads)
set(system_libraries $<$<NOT:$<BOOL:${MSVC}>>:m> $<TARGET_NAME_IF_EXISTS:Threads::Threads>)

add_library(cuesta_objects OBJECT ${library_sources})
target_include_directories(cuesta_objects PUBLIC include src)
target_link_libraries(cuesta_objects PUBLIC ${system_libraries})
set_target_properties(cuesta_objects PROPERTIES POSITION_INDEPENDENT_CODE ON C_VISIBILITY_PRESET hidden)
if(NOT MSVC) # a project that embeds Cuesta and names no build type would get it ten times slower
  target_compile_options(cuesta_objects PRIVATE $<$<CONFIG:>:-O3>)
endif()
if(NOT Threads_FOUND)
  target_compile_definitions(cuesta_objects PRIVATE CUESTA_NO_THREADS)
endif()

# An archive of plain objects would show every internal name to the user's linker. One merged object can hide them.
if(CMAKE_EXECUTABLE_FORMAT STREQUAL "ELF" AND CMAKE_OBJCOPY)
  set(merged ${PROJECT_BINARY_DIR}/cuesta_merged.o)
  add_custom_command(OUTPUT ${merged}
    COMMAND ${CMAKE_LINKER} -r -o ${merged} $<TARGET_OBJECTS:cuesta_objects>
    COMMAND ${CMAKE_OBJCOPY} --localize-hidden ${merged}
    DEPENDS cuesta_objects $<TARGET_OBJECTS:cuesta_objects> COMMAND_EXPAND_LISTS)
  add_library(cuesta_static STATIC ${merged})
else()
  add_library(cuesta_static STATIC $<TARGET_OBJECTS:cuesta_objects>)
endif()
add_library(cuesta::cuesta ALIAS cuesta_static)
set_target_properties(cuesta_static PROPERTIES EXPORT_NAME cuesta)
set(libraries cuesta_static)

if(CUESTA_SHARED)
  target_compile_definitions(cuesta_objects PRIVATE CUESTA_BUILDING_SHARED)
  add_library(cuesta_shared SHARED $<TARGET_OBJECTS:cuesta_objects>)
  add_library(cuesta::shared ALIAS cuesta_shared)
  set_target_properties(cuesta_shared PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION 1 EXPORT_NAME shared)
  if(MSVC) # its import library would otherwise overwrite the static one
    set_target_properties(cuesta_shared PROPERTIES ARCHIVE_OUTPUT_NAME cuesta_dll)
  endif()
  list(APPEND libraries cuesta_shared)
endif()

foreach(library ${libraries})
  set_target_properties(${library} PROPERTIES OUTPUT_NAME cuesta LINKER_LANGUAGE C)
  target_include_directories(${library} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
  target_link_libraries(${library} PRIVATE ${system_libraries})
endforeach()
