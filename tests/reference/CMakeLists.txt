# Shared and with hidden symbols, so that the linker can never swap a function of the checker for one of the
# engine that has the same name.
add_library(zonal_reference SHARED
  region.c declare.c evaluate.c execute.c network.c step.c graph.c digraph.c extrema.c temporal.c reference.c)
set_target_properties(zonal_reference PROPERTIES C_VISIBILITY_PRESET hidden)
target_link_libraries(zonal_reference PRIVATE zonal_base zonal_syntax)

add_executable(zonal-reference-traps traps.c)
target_link_libraries(zonal-reference-traps PRIVATE zonal_reference zonal_base zonal_syntax)
add_test(NAME reference-traps COMMAND zonal-reference-traps ${PROJECT_SOURCE_DIR}/tests/traps)

if(TARGET zonal_library)
  add_library(zonal_cases STATIC
    generate.c family_general.c family_symmetric.c family_zero_time.c family_independent.c family_data.c
    family_temporal.c family_functions.c id_phrases.c processes.c automaton.c globals.c scope.c phrases.c grammar.c)
  target_include_directories(zonal_cases PUBLIC ${PROJECT_SOURCE_DIR}/src INTERFACE ${PROJECT_SOURCE_DIR}/tests)
  target_link_libraries(zonal_cases PUBLIC zonal_reference zonal_library PkgConfig::GLIB)

  add_executable(zonal-random random.c compare.c ranks.c runs.c tally.c traces.c)
  pkg_check_modules(JANSSON REQUIRED IMPORTED_TARGET jansson)
  target_link_libraries(zonal-random PRIVATE zonal_cases zonal_reference zonal_base zonal_library PkgConfig::JANSSON)
  add_test(NAME random COMMAND zonal-random --count 750)
  add_test(NAME random-ltl COMMAND zonal-random --family temporal --count 200)
  add_test(NAME random-functions COMMAND zonal-random --family functions --count 200)
  add_test(NAME threads-2 COMMAND zonal-random --seed 1000 --count 100 --threads 2)
  add_test(NAME threads-8 COMMAND zonal-random --seed 2000 --count 25 --threads 8)
  add_test(NAME threads-as-ranks COMMAND zonal-random --seed 3000 --count 50 --ranks 3)
endif()
