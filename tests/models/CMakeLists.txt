add_executable(model_tests expectation.c test_annotated.c test_lint.c test_policy.c test_tables.c)
target_compile_definitions(model_tests PRIVATE PROJECT_FOLDER="${PROJECT_SOURCE_DIR}")
target_link_libraries(model_tests PRIVATE zonal_library PkgConfig::GLIB PkgConfig::CRITERION)
add_test(NAME models COMMAND model_tests)
