schema: 1
style: {prefixes: [pen, PEN]}
rules:
  - {functions: "*", param: [sum, value, made, answer, recording, written, line], direction: out}
  - {functions: "*", type: penFar, memory: device}
  - {functions: "*", type: penStream, memory: stream}
functions:
  penEcho: {params: {mixed: {direction: out}}}
  penName: {params: {name: {optional: false}, key: {length: keyLength}}}
  penLabel: {params: {labels: {length: count}}}
  penCopy: {params: {to: {memory: host, size: bytes}, from: {memory: host, size: bytes}}}
  penFill: {params: {to: {size: pitch * rows, access: write, pitched: true}}}
  penClear: {params: {to: {size: extent.width * extent.height}}}
  penSend: {params: {from: {size: bytes}}}
  penSum: {params: {values: {length: count}, weights: {length: count, optional: false}}}
  penStrides: {params: {sizes: {length: rank}, strides: {length: rank - 1}}}
  penDouble: {params: {values: {direction: update, length: count}}}
  penHalve: {params: {values: {length: count, memory: host}}}
  penShift: {params: {points: {length: count}, marks: {length: count}}}
  penScatter: {params: {targets: {length: count, access: write, item_sizes: sizes}, sizes: {length: count}}}
  penOpenBox: {params: {box: {direction: inout}}}
  penListPoints: {params: {list: {direction: inout, rank: listing}}}
  penPoints: {empty_on: PEN_NOTHING, params: {points: {direction: out, length: count}, count: {optional: true}}}
  penMeasure: {params: {extent: {direction: out}}}
  penFind: {none_on: PEN_NOTHING}
  penCheck: {params: {line: {on_failure: true}, log: {direction: out, rank: text, length: logSize, on_failure: true}}}
  penImage:
    params: {data: {direction: out}, size: {direction: out}}
    forms: {image_bytes: {params: {data: {rank: borrowed, length: size}}}}
  penStates: {params: {states: {direction: out, size: bytes, unused: PEN_RED}, bytes: {default: 16}}}
  penNext: {params: {cursor: {direction: inout, optional: true}}}
  penCreate:
    params:
      options: {length: count}
      values:
        {direction: update, length: count, keep: penDestroy(made), selector: options, sized_by: {PEN_LOG: PEN_LOG_SIZE}}
  penFinish: {params: {it: {refreshes: penDestroy}}}
  penWatch: {params: {watcher: {keep: penDestroy(it)}}}
  penLater: {params: {task: {keep: once, repeats_if: penIsRecording(stream)}, data: {keep: once}}}
  penSetAttribute: {params: {buffer: {memory: host, size: size, selector: which, keep: penDestroy(it)}}}
  penGetAttribute: {params: {buffer: {memory: host, size: size, selector: which, filled: written}}}
  penPeek: {params: {data: {memory: host, selector: which}}}
  penLaunch: {params: {arguments: {rank: arguments}, sizes: {length: count}, copy: {direction: out, rank: bytes, length: 64}}}
  penTakeError: {returns: status, clears_error: true}
members:
  - {types: penPath, field: points, length: count, access: read}
  - {types: penPath, field: out, size: outSize}
  - {types: penShape, field: as.path, when: kind == 0}
  - {types: penShape, field: as.fresh, when: kind == 1}
  - {types: penList, field: items, length: count}
  - {types: penBox, field: cells, length: count}
  - {types: penBox, field: id, rank: bytes}
  - {types: penBox, field: name, rank: text}
  - {types: penFresh, field: made, length: madeCount}
attributes:
  PEN_WIDTH: int
  PEN_INK: penInk as uint16_t
  PEN_NIB: void *
  PEN_SIZES: uint32_t[]
  PEN_LABEL: char[8]
