schema: 3
headers: {include: [soil.h], owns: [soil.h], stubs: [stubs], defines: [SOIL_FIRST=1]}
