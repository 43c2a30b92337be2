# The pixel kernels: a shared library that Python loads through cffi.
file(GLOB kernel_sources CONFIGURE_DEPENDS *.c models/*.c portable/*.c vector/*.c)
add_library(blitzkernels SHARED ${kernel_sources})
target_include_directories(blitzkernels PRIVATE .)
target_link_libraries(blitzkernels PRIVATE m)
set_target_properties(blitzkernels PROPERTIES C_VISIBILITY_PRESET hidden)
install(TARGETS blitzkernels DESTINATION blitznative/lib)

file(GLOB kernel_headers CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/include/kernels/*.h)
add_bindings(kernels HEADERS ${kernel_headers})
