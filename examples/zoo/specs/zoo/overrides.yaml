schema: 1
style: {prefixes: [zoo, ZOO], error: ZooError}
