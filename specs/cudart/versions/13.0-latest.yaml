schema: 1
# These symbols changed their parameters and kept their names. Where 12.x had the new call, this is its name there.
functions:
  cudaGraphAddDependencies: {name: graph_add_dependencies_v2}
  cudaGraphAddNode: {name: graph_add_node_v2}
  cudaGraphGetEdges: {name: graph_get_edges_v2}
  cudaGraphNodeGetDependencies: {name: graph_node_get_dependencies_v2}
  cudaGraphNodeGetDependentNodes: {name: graph_node_get_dependent_nodes_v2}
  cudaGraphRemoveDependencies: {name: graph_remove_dependencies_v2}
  cudaMemAdvise: {name: mem_advise_v2}
  cudaMemPrefetchAsync: {name: mem_prefetch_async_v2}
  cudaMemcpy3DBatchAsync: {name: memcpy_3d_batch_async_v2}
  cudaMemcpyBatchAsync: {name: memcpy_batch_async_v2}
  cudaStreamGetCaptureInfo: {name: stream_get_capture_info_v3}
  cudaStreamUpdateCaptureDependencies: {name: stream_update_capture_dependencies_v2}
