zonal_layer(search agenda.c answer.c cluster.c couvreur.c cycles.c exchange.c extrema.c goals.c growth.c hunt/distance.c
  hunt/hunt.c hunt/lead.c hunt/pursuit.c hunt/temper.c hunt/walk.c intervals.c lint.c liveness.c path.c
  policy.c reach.c restore.c search.c staffing.c stealing.c tick_loop.c waiting.c worker.c)
