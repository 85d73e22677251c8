schema: 1
parameters:
  - function: [hipLibraryLoadData, hipLibraryLoadFromFile]
    param: jitOptions
    type: hipJitOption *
    reason: the header of 7.1.0 has a star too many, which 7.1.1 corrects; neither reads the list
  - function: [hipLibraryLoadData, hipLibraryLoadFromFile]
    param: libraryOptions
    type: hipLibraryOption *
    reason: the header of 7.1.0 has a star too many, which 7.1.1 corrects; neither reads the list
