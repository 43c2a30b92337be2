# Builds the C parts and installs them, with their headers and cffi bindings, as the Python
# package `blitznative`.
cmake_minimum_required(VERSION 3.20)
project(blitzc LANGUAGES C)

find_package(Python REQUIRED COMPONENTS Interpreter OPTIONAL_COMPONENTS Development.Module)
if(NOT Python_Development.Module_FOUND)
  message(FATAL_ERROR "Python's C headers are missing. On Debian or Ubuntu: apt install python3-dev")
endif()

set(CMAKE_C_STANDARD 11)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
option(BLITZC_WERROR "Treat warnings as errors" OFF)

# blitzc.kits.native builds with these too. Blitz rounds every float operation, so none may be
# fused, and its integers wrap.
file(STRINGS runtime/compile_flags.txt flags)
add_compile_options(${flags} $<$<BOOL:${BLITZC_WERROR}>:-Werror>)
# Nothing replaces our functions at load time, so they may be inlined although the code is PIC.
add_compile_options(-fno-semantic-interposition)
include_directories(include)

# Installs blitznative/<name>_ffi.py, which declares the HEADERS to cffi, with its type stub and
# the OTHER translations that generate_ffi.py knows. The C compiler checks the layouts in them.
function(add_bindings name)
  cmake_parse_arguments(PARSE_ARGV 1 given "" "" "HEADERS;OTHER")
  set(generator ${PROJECT_SOURCE_DIR}/cmake/generate_ffi.py)
  file(GLOB generator_parts CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/cmake/bindings/*.py)
  set(outputs ${name}_ffi.py ${name}_ffi.pyi ${given_OTHER})
  list(TRANSFORM outputs PREPEND ${PROJECT_BINARY_DIR}/)
  set(checks ${PROJECT_BINARY_DIR}/${name}_checks.c)
  add_custom_command(
    OUTPUT ${checks} ${outputs}
    COMMAND Python::Interpreter -B ${generator} ${CMAKE_C_COMPILER} ${PROJECT_SOURCE_DIR}/include
            ${checks} ${outputs} -- ${given_HEADERS}
    DEPENDS ${generator} ${generator_parts} ${given_HEADERS}
    VERBATIM)
  add_library(${name}_checks OBJECT ${checks})
  install(FILES ${outputs} DESTINATION blitznative)
endfunction()

file(GLOB core_sources CONFIGURE_DEPENDS runtime/core/*.c runtime/platform/posix/*.c)
add_library(blitzcore STATIC ${core_sources})

file(GLOB_RECURSE engine_sources CONFIGURE_DEPENDS runtime/engine/*.c)
add_library(blitzengine STATIC ${engine_sources})
target_include_directories(blitzengine PRIVATE runtime/engine)

# Its Python symbols stay undefined: they come from the libpython that the program has opened.
add_library(blitzembed MODULE runtime/embed/embed.c)
target_link_libraries(blitzembed PRIVATE Python::Module)

add_subdirectory(runtime/kernels)

file(GLOB_RECURSE runtime_headers CONFIGURE_DEPENDS include/blitz/*.h)
list(APPEND runtime_headers ${PROJECT_SOURCE_DIR}/include/kernels/influence.h)
add_bindings(runtime HEADERS ${runtime_headers} OTHER abi.py constants.py shared.wgsl)

# A program holds the C of its day, and only fits a host of the same version, Python and headers.
set(fingerprint "${SKBUILD_PROJECT_VERSION_FULL} ${Python_SOABI}")
foreach(header ${runtime_headers})
  file(SHA256 ${header} checksum)
  string(SHA256 fingerprint "${fingerprint} ${checksum}")
endforeach()
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${runtime_headers})
file(WRITE ${PROJECT_BINARY_DIR}/fingerprint.txt ${fingerprint})
install(FILES ${PROJECT_BINARY_DIR}/fingerprint.txt DESTINATION blitznative)

set(wgpu_generator ${PROJECT_SOURCE_DIR}/cmake/generate_wgpu_ffi.py)
add_custom_command(
  OUTPUT wgpu_ffi.py
  COMMAND Python::Interpreter ${wgpu_generator} wgpu_ffi.py
  DEPENDS ${wgpu_generator}
  VERBATIM)
add_custom_target(wgpu_declarations ALL DEPENDS wgpu_ffi.py)
install(FILES ${PROJECT_BINARY_DIR}/wgpu_ffi.py DESTINATION blitznative)

install(TARGETS blitzcore blitzengine blitzembed DESTINATION blitznative/lib)
install(DIRECTORY include DESTINATION blitznative)
# For other targets, the sources are compiled on first need.
install(DIRECTORY runtime/core runtime/embed runtime/engine runtime/kernels runtime/platform
        DESTINATION blitznative/source PATTERN CMakeLists.txt EXCLUDE)
install(FILES runtime/compile_flags.txt DESTINATION blitznative/source)
install(DIRECTORY runtime/blitznative DESTINATION . PATTERN __pycache__ EXCLUDE)
