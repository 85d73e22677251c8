schema: 1
rules:
  # A host function that is captured runs at each launch of the graph. A stream callback cannot be captured.
  - {functions: cudaStreamBeginRecaptureToGraph, param: callbackData, keep: forever}
  - {functions: cudaHostRegister, param: ptr, keep: cudaHostUnregister(ptr)}
  # A library may be compiled and loaded only when it is first used.
  - functions: "cudaLibraryLoad*"
    param: [code, jitOptionsValues, libraryOptionValues]
    keep: cudaLibraryUnload(library)
  # Clones and executable graphs outlive the graph that a node was added to, so no one call ends its use of memory.
  - functions:
      - cudaGraphAddNode
      - cudaGraphNodeSetParams
      - cudaGraphExecNodeSetParams
      - "cudaGraph*Memcpy*"
      - "cudaGraph*Memset*"
      - "cudaGraph*HostNode*"
    except: "*GetParams"
    points_to: record
    position: last
    keep: forever
