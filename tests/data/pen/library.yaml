schema: 3
headers: {include: pen.h, stubs: .}
status: {type: penStatus, too_small: [PEN_SMALL]}
