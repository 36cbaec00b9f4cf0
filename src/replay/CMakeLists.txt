zonal_layer(replay blocked.c concrete.c conditions.c delays.c format.c loop.c read_json.c read_uctr.c
  read_uppaal.c read_xtr.c recording.c replay.c temporal.c transitions.c verdict.c watchers.c)
target_link_libraries(zonal_replay PUBLIC PkgConfig::JANSSON)
