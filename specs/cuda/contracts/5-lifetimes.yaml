# What the driver goes on using after a call.
schema: 1
rules:
  - {functions: "cuOccupancyMaxPotentialBlockSize*", points_to: function, keep: call}

  - functions: cuCoredumpRegisterStartCallback
    param: [callback, userData]
    keep: cuCoredumpDeregisterStartCallback(callbackOut)
  - functions: cuCoredumpRegisterCompleteCallback
    param: [callback, userData]
    keep: cuCoredumpDeregisterCompleteCallback(callbackOut)

  - {functions: cuMemHostRegister, param: p, keep: cuMemHostUnregister(p)}

  # A node's host memory is used by every clone and instance of its graph, so no one handle ends its life.
  - functions: ["cuGraphAddHostNode", "cuGraph*HostNodeSetParams", cuGraphAddMemcpyNode, "cuGraph*MemcpyNodeSetParams",
                cuGraphAddNode, cuGraphNodeSetParams, cuGraphExecNodeSetParams]
    param: [nodeParams, copyParams]
    keep: forever
