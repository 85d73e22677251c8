# What cuBLAS and hipBLAS share, but for the extents: each pointer's side, the scalars, the handle and the streams.
# <blas> starts a function's name. hipBLAS mostly names its matrices AP, BP and CP, and once misspells the last as BC.
# In cuBLAS AP is a packed matrix, so <A> matches the name of any other first matrix.
schema: 1
rules:
  - functions: [<blas>Create, "<blas>Get*"]
    except: ["<blas>GetVector*", "<blas>GetMatrix*"]
    position: last
    const: false
    direction: out
  - {functions: <blas>Destroy, position: first, destroys: true}

  # Sides.
  - {functions: "*", param: [x, y, <A>, AP, B, BP, C, CP, BC, devicePtr, workspace], rank: address, memory: device}
  - {functions: "<blas>SetVector*", param: [x, hostPtr], memory: host}
  - {functions: "<blas>GetVector*", param: [y, hostPtr], memory: host}
  - {functions: "<blas>SetMatrix*", param: <A>, memory: host}
  - {functions: "<blas>GetMatrix*", param: [B, BP], memory: host}

  # Scalars and results are where the handle's pointer mode says.
  - functions: "*"
    param: [alpha, beta, result, a, b, c, s, d1, d2, x1, y1, param]
    rank: address
    length: 1
    on_device: <blas>GetPointerMode(handle)
    optional: false
  - {functions: "*", param: param, length: 5}

  # Item types that another parameter tells. In a batch that is not strided, a vector or a matrix is an array of addresses.
  - {functions: &ex ["*Ex", "*Ex_64", "*ExWithFlags*"], except: &tables "*[!d]Batched*", param: x, holds: xType}
  - {functions: *ex, except: *tables, param: y, holds: yType}
  - {functions: *ex, except: *tables, param: A, holds: Atype|aType|computeType}
  - {functions: *ex, except: *tables, param: B, holds: Btype|bType|computeType}
  - {functions: *ex, except: *tables, param: C, holds: Ctype|cType}
  - {functions: *ex, param: result, points_to: void, holds: resultType}
  - {functions: *ex, param: [a, b], holds: abType}
  - {functions: *ex, param: [c, s], holds: csType}
  - {functions: *ex, param: param, holds: paramType}
  - {functions: *ex, param: d1, holds: d1Type}
  - {functions: *ex, param: d2, holds: d2Type}
  - {functions: *ex, param: x1, holds: x1Type}
  - {functions: *ex, param: y1, holds: y1Type}
  - {functions: ["<blas>Axpy*", "<blas>Scal*"], param: alpha, holds: alphaType}

  # The stream in which each call runs, which waits for the streams of its arrays.
  - {functions: "*", type: <stream>, memory: stream}
  - {functions: "*", except: ["<blas>Get*", "<blas>Set*"], param: handle, type: <blas>Handle_t, stream: <blas>GetStream(handle).streamId}
  - {functions: ["<blas>?etVector*", "<blas>?etMatrix*"], stream: 0}

  # What is used after the call that is given it. Scalars on the host are read before a call returns.
  - {functions: ["<blas>?etVectorAsync*", "<blas>?etMatrixAsync*"], param: stream, keeps: stream}
  - {functions: <blas>SetWorkspace, param: workspace, keep: <blas>Destroy(handle), replaces_by: []}
