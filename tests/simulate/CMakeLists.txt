add_executable(simulate_tests ../command/support.c cases.c test_commands.c test_random.c test_saved.c)
target_compile_definitions(simulate_tests PRIVATE ZONAL_COMMAND="$<TARGET_FILE:zonal>")
target_link_libraries(simulate_tests PRIVATE zonal_cases PkgConfig::CRITERION)
add_dependencies(simulate_tests zonal)
add_test(NAME simulate COMMAND simulate_tests)

if(TARGET zonal-editor)
  target_sources(simulate_tests PRIVATE test_terminal.c)
endif()
