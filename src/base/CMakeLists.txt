zonal_layer(base arena.c budget.c control_group.c crew.c diagnostics.c spelling.c)
set_source_files_properties(crew.c PROPERTIES COMPILE_DEFINITIONS _GNU_SOURCE)
find_package(Threads REQUIRED)
target_link_libraries(zonal_base PUBLIC ${CMAKE_THREAD_LIBS_INIT})
