add_executable(command_tests support.c test_bad_input.c test_expect.c test_export.c test_options.c test_reductions.c test_subcommands.c
  test_sweeps.c test_terminal.c test_threads.c test_traces.c test_verdicts.c test_walks.c)
target_compile_definitions(command_tests PRIVATE ZONAL_COMMAND="$<TARGET_FILE:zonal>")
target_link_libraries(command_tests PRIVATE PkgConfig::CRITERION PkgConfig::GLIB)
# Criterion does not run under ThreadSanitizer, but the command that it starts does.
target_compile_options(command_tests PRIVATE -fno-sanitize=thread)
target_link_options(command_tests PRIVATE -fno-sanitize=thread)
add_dependencies(command_tests zonal)
add_test(NAME command COMMAND command_tests)

if(TARGET zonal-mpi)
  add_test(NAME cluster COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/cluster.sh ${MPIEXEC_EXECUTABLE} $<TARGET_FILE:zonal>
    ${PROJECT_SOURCE_DIR}/models)
endif()
