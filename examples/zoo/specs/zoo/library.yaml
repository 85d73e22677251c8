schema: 3
headers: {include: [zoo.h]}
status: {type: zooStatus_t}
