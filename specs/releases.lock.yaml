# Written by `bindgen update`.
schema: 1
toolkits:
  cuda:
    "11.7":
      nvidia-cublas:
        package: "nvidia-cublas-cu11"
        version: "11.10.3.66"
        folder: "nvidia/cublas/include"
        sha256: "418989a80c9ac486958570e54a0b9d937421f681da092a207ce06a5871d1581b"
        since: "11.10.1"
      nvidia-cuda-nvcc:
        package: "nvidia-cuda-nvcc-cu11"
        version: "11.7.99"
        folder: "nvidia/cuda_nvcc/include"
        sha256: "289b60d70314c1c4a590ab73f436f1d90ecf5e908adef98120dc342399c505b6"
      nvidia-cuda-nvcc/nvidia/cuda_nvcc/nvvm/include:
        package: "nvidia-cuda-nvcc-cu11"
        version: "11.7.99"
        folder: "nvidia/cuda_nvcc/nvvm/include"
        sha256: "604558d7ea2206b5fcd3184adb5145744d0d7ea10fc51cd6f52b1c65cb3c5b15"
      nvidia-cuda-nvrtc:
        package: "nvidia-cuda-nvrtc-cu11"
        version: "11.7.99"
        folder: "nvidia/cuda_nvrtc/include"
        sha256: "7440f8ff534c2b8e5a2ec6919c17f1894546561eb595567973b5e764fd321c54"
      nvidia-cuda-runtime:
        package: "nvidia-cuda-runtime-cu11"
        version: "11.7.99"
        folder: "nvidia/cuda_runtime/include"
        sha256: "60aabd8af40fed1310a5a3f9aa915c4b7f44dfafd2d6e168a10f01be15028654"
      nvidia-cufft:
        package: "nvidia-cufft-cu11"
        version: "10.7.2.91"
        folder: "nvidia/cufft/include"
        sha256: "12d1a211380c9392a4e21dba673a9b6669858e293f3eb055463cf7083874dd2d"
        since: "10.7.2"
      nvidia-curand:
        package: "nvidia-curand-cu11"
        version: "10.2.10.91"
        folder: "nvidia/curand/include"
        sha256: "828eea12d6ea80e1c7f8a8f417c42a6fc979ee45500819481b90c6a0ac10fe18"
        since: "10.2.10"
      nvidia-cusolver:
        package: "nvidia-cusolver-cu11"
        version: "11.4.0.1"
        folder: "nvidia/cusolver/include"
        sha256: "9e0a87032e02505a67f8381dd94a23a457a62bea3712c6294b8e047a5441207a"
        since: "11.4.0"
      nvidia-cusparse:
        package: "nvidia-cusparse-cu11"
        version: "11.7.4.91"
        folder: "nvidia/cusparse/include"
        sha256: "cc28968ca7f0714205700f14702169d5673eb1cb7f1455d112a93424cd3e7d19"
        since: "11.7.4"
      nvidia-nvml-dev:
        package: "nvidia-nvml-dev-cu11"
        version: "11.7.91"
        folder: "nvidia/nvml_dev/include"
        sha256: "7faf0b5e9c027eeb1b319a42274f774ca808992bd67f6967e70439afd4bfe566"
    "11.8":
      nvidia-cublas:
        package: "nvidia-cublas-cu11"
        version: "11.11.3.6"
        folder: "nvidia/cublas/include"
        sha256: "a4220f806571c350598155c95fac4930cf137a031abf1d2025aac331de0634dd"
        since: "11.11.3"
      nvidia-cuda-nvcc:
        package: "nvidia-cuda-nvcc-cu11"
        version: "11.8.89"
        folder: "nvidia/cuda_nvcc/include"
        sha256: "68d3196cf1795b218c3f4aa16f5d0c701910571496774ebb2b9fe6bfe5ae50b8"
      nvidia-cuda-nvcc/nvidia/cuda_nvcc/nvvm/include:
        package: "nvidia-cuda-nvcc-cu11"
        version: "11.8.89"
        folder: "nvidia/cuda_nvcc/nvvm/include"
        sha256: "94ae20ac662a42d02830f747e6f97f2e5a5197de5715c068bedd0fbd3181afaa"
      nvidia-cuda-nvrtc:
        package: "nvidia-cuda-nvrtc-cu11"
        version: "11.8.89"
        folder: "nvidia/cuda_nvrtc/include"
        sha256: "0e01676f45680778cdf2358ef6d2dac7b01978d7c5791b267de39febabfdd31e"
      nvidia-cuda-profiler-api:
        package: "nvidia-cuda-profiler-api-cu11"
        version: "11.8.86"
        folder: "nvidia/cuda_profiler_api/include"
        sha256: "53a227d2eba86e67013db31297b3f7e521188fab7306f579b8aefbd761ea5478"
      nvidia-cuda-runtime:
        package: "nvidia-cuda-runtime-cu11"
        version: "11.8.89"
        folder: "nvidia/cuda_runtime/include"
        sha256: "900fc5fe011715280979cce08b9406117c9566402994d09ba27aa4dac44deddb"
      nvidia-cufft:
        package: "nvidia-cufft-cu11"
        version: "10.9.0.58"
        folder: "nvidia/cufft/include"
        sha256: "18dfb3ffcaf9a1b3c9e2f9d096ae40f287833847efb1fe9dc4e50622775bed1d"
        since: "10.9.0"
      nvidia-curand:
        package: "nvidia-curand-cu11"
        version: "10.3.0.86"
        folder: "nvidia/curand/include"
        sha256: "ae508bd22fe82828005433b9eafe32cf40a7dfc294d4bc14318e34169bfaf32b"
        since: "10.3.0"
      nvidia-cusolver:
        package: "nvidia-cusolver-cu11"
        version: "11.4.1.48"
        folder: "nvidia/cusolver/include"
        sha256: "6ba1c704a71445d52d74af40aae017ed819d54863ba5e5c8a9ed620651782ee7"
        since: "11.4.1"
      nvidia-cusparse:
        package: "nvidia-cusparse-cu11"
        version: "11.7.5.86"
        folder: "nvidia/cusparse/include"
        sha256: "1787019713ae70c2e323412ea37b217267928518c86b5ebbc802c451d12219c8"
        since: "11.7.5"
      nvidia-nvml-dev:
        package: "nvidia-nvml-dev-cu11"
        version: "11.8.86"
        folder: "nvidia/nvml_dev/include"
        sha256: "96b1b9665d3d53c16676fd1e898ddf03c1ec1c94bb2189060dad5362560274a7"
    "12.0":
      nvidia-cublas:
        package: "nvidia-cublas-cu12"
        version: "12.0.2.224"
        folder: "nvidia/cublas/include"
        sha256: "20c6aa5d8a1169c2a69aa07272f9a20659e6ad844d165ac2e5d7450d1447d0bb"
        since: "12.0.1"
      nvidia-cuda-nvcc:
        package: "nvidia-cuda-nvcc-cu12"
        version: "12.0.140"
        folder: "nvidia/cuda_nvcc/include"
        sha256: "14827ab56d5838d271c38b03d244f2c44cc1ecff8c18ab202731e5ea972f00e5"
      nvidia-cuda-nvcc/nvidia/cuda_nvcc/nvvm/include:
        package: "nvidia-cuda-nvcc-cu12"
        version: "12.0.140"
        folder: "nvidia/cuda_nvcc/nvvm/include"
        sha256: "b0da86e8a89fd6d65368120ea77c5c3b41eb448abb36ee15cc0a19184bdc7c89"
      nvidia-cuda-nvrtc:
        package: "nvidia-cuda-nvrtc-cu12"
        version: "12.0.140"
        folder: "nvidia/cuda_nvrtc/include"
        sha256: "db985a286e18b43f16be5258a0a9be877f71be0defa849a579bed6e4ffbb9adc"
      nvidia-cuda-profiler-api:
        package: "nvidia-cuda-profiler-api-cu12"
        version: "12.0.140"
        folder: "nvidia/cuda_profiler_api/include"
        sha256: "dae52c199196b16aa7af0cf8d2cce1cb5103747519ce2c2382fc667b02e4858c"
      nvidia-cuda-runtime:
        package: "nvidia-cuda-runtime-cu12"
        version: "12.0.146"
        folder: "nvidia/cuda_runtime/include"
        sha256: "8c53485843ce3640946af4075bd73e52abe3e66e34f5390d0c3b63370faa7db5"
      nvidia-cufft:
        package: "nvidia-cufft-cu12"
        version: "11.0.1.95"
        folder: "nvidia/cufft/include"
        sha256: "53d0833eb7db2717540f479ffd0b3a183ffd39429df091dc86cdb7fd14b0a2f0"
        since: "11.0.0"
      nvidia-curand:
        package: "nvidia-curand-cu12"
        version: "10.3.1.124"
        folder: "nvidia/curand/include"
        sha256: "8859115cae865bea2c5e42343cde17f87171a53beb34c64fe6c7a24b33a99cc6"
        since: "10.3.1"
      nvidia-cusolver:
        package: "nvidia-cusolver-cu12"
        version: "11.4.3.1"
        folder: "nvidia/cusolver/include"
        sha256: "42d94ad9d22067672df509872af25f7b4273a6b021f3a9c244b985dc0f508357"
        since: "11.4.2"
      nvidia-cusparse:
        package: "nvidia-cusparse-cu12"
        version: "12.0.1.140"
        folder: "nvidia/cusparse/include"
        sha256: "1fe6198d03888429e231f568274f38351db82b0ca08e548668dced4216e6c83c"
        since: "12.0.0"
      nvidia-nvjitlink:
        package: "nvidia-nvjitlink-cu12"
        version: "12.0.140"
        folder: "nvidia/nvjitlink/include"
        sha256: "5e99289aef4caad3be7b360c5fb1e79aa970b9e5d12a29f8f8b7fcdf9437749a"
      nvidia-nvml-dev:
        package: "nvidia-nvml-dev-cu12"
        version: "12.0.140"
        folder: "nvidia/nvml_dev/include"
        sha256: "bcb71bb26f73051362c500c41b5463b0aaaad574e97e0fd35072903b23c54f48"
    "12.1":
      nvidia-cublas:
        package: "nvidia-cublas-cu12"
        version: "12.1.3.1"
        folder: "nvidia/cublas/include"
        sha256: "f5cb27df85da1195e5f31c6bfd1812622f27aad6c6aad694c71caec9ba62e7be"
        since: "12.1.0"
      nvidia-cuda-nvcc:
        package: "nvidia-cuda-nvcc-cu12"
        version: "12.1.105"
        folder: "nvidia/cuda_nvcc/include"
        sha256: "85e41604257c394394ca946ef7c90937cbcacd84c7ab8030f9c7045e9b8fdf09"
      nvidia-cuda-nvcc/nvidia/cuda_nvcc/nvvm/include:
        package: "nvidia-cuda-nvcc-cu12"
        version: "12.1.105"
        folder: "nvidia/cuda_nvcc/nvvm/include"
        sha256: "25e26ce25acc111c1e6606736a5ef18f6bca1dcad35104e38bdc13c8d106ca71"
      nvidia-cuda-nvrtc:
        package: "nvidia-cuda-nvrtc-cu12"
        version: "12.1.105"
        folder: "nvidia/cuda_nvrtc/include"
        sha256: "e7a54d216a4d46ab1aea092dd4ee0a29241ae84448b0ff571f3e9d5a0fba2dd5"
      nvidia-cuda-profiler-api:
        package: "nvidia-cuda-profiler-api-cu12"
        version: "12.1.105"
        folder: "nvidia/cuda_profiler_api/include"
        sha256: "dae52c199196b16aa7af0cf8d2cce1cb5103747519ce2c2382fc667b02e4858c"
      nvidia-cuda-runtime:
        package: "nvidia-cuda-runtime-cu12"
        version: "12.1.105"
        folder: "nvidia/cuda_runtime/include"
        sha256: "d3618179af0935ca9159ac1922db463d9235f4b7d2898c32f886b34b7aa91802"
      nvidia-cufft:
        package: "nvidia-cufft-cu12"
        version: "11.0.2.54"
        folder: "nvidia/cufft/include"
        sha256: "daee08200a3fa0eabc6251b2a4f4cd9e0ecd19dd0287c85726c74e214915a3c4"
        since: "11.0.2"
      nvidia-curand:
        package: "nvidia-curand-cu12"
        version: "10.3.2.106"
        folder: "nvidia/curand/include"
        sha256: "b5f1a2cd7396c0d3633836cd51b9c3aaafb1de6736051e1e2954a96b6fe1f5a9"
        since: "10.3.2"
      nvidia-cusolver:
        package: "nvidia-cusolver-cu12"
        version: "11.4.5.107"
        folder: "nvidia/cusolver/include"
        sha256: "b63dbee7cac5d3de4c2dd9998bf5962d42d5479e041c02732828a11850602fd1"
        since: "11.4.4"
      nvidia-cusparse:
        package: "nvidia-cusparse-cu12"
        version: "12.1.0.106"
        folder: "nvidia/cusparse/include"
        sha256: "1ae00cb58afc9368dd229c4ef8b8c3de359ee22bb5824729af476a6d90301f94"
        since: "12.0.2"
      nvidia-nvjitlink:
        package: "nvidia-nvjitlink-cu12"
        version: "12.1.105"
        folder: "nvidia/nvjitlink/include"
        sha256: "68b296c0d5c709252cba259c61e612b34ad3d91b033f8c09a36b41f431c93640"
      nvidia-nvml-dev:
        package: "nvidia-nvml-dev-cu12"
        version: "12.1.105"
        folder: "nvidia/nvml_dev/include"
        sha256: "4a097774ba2a9c189baa39350c4ae89c72e19386fa88c05fbc151ca2e8057203"
    "12.2":
      nvidia-cublas:
        package: "nvidia-cublas-cu12"
        version: "12.2.5.6"
        folder: "nvidia/cublas/include"
        sha256: "5a60fe84ef27e5f99fec8a3d8d7f37ce296a5887e8ea4ce11b781bcae3c2a0f5"
        since: "12.2.1"
      nvidia-cuda-nvcc:
        package: "nvidia-cuda-nvcc-cu12"
        version: "12.2.140"
        folder: "nvidia/cuda_nvcc/include"
        sha256: "ad4da63a43656ff918e0d71c9d0c3865b24b612fae3bf102d090c15e494bc7f8"
      nvidia-cuda-nvcc/nvidia/cuda_nvcc/nvvm/include:
        package: "nvidia-cuda-nvcc-cu12"
        version: "12.2.140"
        folder: "nvidia/cuda_nvcc/nvvm/include"
        sha256: "25e26ce25acc111c1e6606736a5ef18f6bca1dcad35104e38bdc13c8d106ca71"
      nvidia-cuda-nvrtc:
        package: "nvidia-cuda-nvrtc-cu12"
        version: "12.2.140"
        folder: "nvidia/cuda_nvrtc/include"
        sha256: "92af08c244cd03fd3f1438811e3b9e7e9ab4943a5f6f9ca921388d4311e67bbf"
      nvidia-cuda-profiler-api:
        package: "nvidia-cuda-profiler-api-cu12"
        version: "12.2.140"
        folder: "nvidia/cuda_profiler_api/include"
        sha256: "dae52c199196b16aa7af0cf8d2cce1cb5103747519ce2c2382fc667b02e4858c"
      nvidia-cuda-runtime:
        package: "nvidia-cuda-runtime-cu12"
        version: "12.2.140"
        folder: "nvidia/cuda_runtime/include"
        sha256: "e93677486be40363c8eed9162cf6b29d83b3ba82d58c683b46239dff79681d93"
      nvidia-cufft:
        package: "nvidia-cufft-cu12"
        version: "11.0.8.103"
        folder: "nvidia/cufft/include"
        sha256: "1f1d832839bb521cdbacdf6b616e4b0872aa322d257e63393af888f4720cc067"
        since: "11.0.8"
      nvidia-curand:
        package: "nvidia-curand-cu12"
        version: "10.3.3.141"
        folder: "nvidia/curand/include"
        sha256: "73c7f737ae1b37f20714fc21343f5c40d289d0d325851abbb095c482f5398d49"
        since: "10.3.3"
      nvidia-cusolver:
        package: "nvidia-cusolver-cu12"
        version: "11.5.2.141"
        folder: "nvidia/cusolver/include"
        sha256: "f2c5fdd0928f00ead753cfc4217627a0ea4e651b0018b6a6df9cbed08f106fdd"
        since: "11.5.0"
      nvidia-cusparse:
        package: "nvidia-cusparse-cu12"
        version: "12.1.2.141"
        folder: "nvidia/cusparse/include"
        sha256: "c09b216cbf0a31514d73867ac57dfe6f8784442bb884b1fb39438e6f90fe205c"
        since: "12.1.1"
      nvidia-nvjitlink:
        package: "nvidia-nvjitlink-cu12"
        version: "12.2.140"
        folder: "nvidia/nvjitlink/include"
        sha256: "0117a029db9b1ca50a9d82a1fe8738dee7b1a1f5ee075abb778afeefeff21a65"
      nvidia-nvml-dev:
        package: "nvidia-nvml-dev-cu12"
        version: "12.2.140"
        folder: "nvidia/nvml_dev/include"
        sha256: "7dd9eda5ac6d1a22244b3a3cc6a163b1a4852532830c0f183cdce28af2355118"
    "12.3":
      nvidia-cublas:
        package: "nvidia-cublas-cu12"
        version: "12.3.4.1"
        folder: "nvidia/cublas/include"
        sha256: "2d4b999f7a05a20d630595e31f427160bcc6611cfa1af8649810311457382cc2"
        since: "12.3.2"
      nvidia-cuda-nvcc:
        package: "nvidia-cuda-nvcc-cu12"
        version: "12.3.107"
        folder: "nvidia/cuda_nvcc/include"
        sha256: "c97dfecd8796c16015392ab44bb7a91fd178015e08fef3893ab6c847b6f76d5a"
      nvidia-cuda-nvcc/nvidia/cuda_nvcc/nvvm/include:
        package: "nvidia-cuda-nvcc-cu12"
        version: "12.3.107"
        folder: "nvidia/cuda_nvcc/nvvm/include"
        sha256: "d4cde1867eb52a4f66c91d9f706ce8b98295ee51b31caf636e64d65b427db83b"
      nvidia-cuda-nvrtc:
        package: "nvidia-cuda-nvrtc-cu12"
        version: "12.3.107"
        folder: "nvidia/cuda_nvrtc/include"
        sha256: "141eb2ae0b4a1f273f08ff48e380223f14d7c3bd3084d46b7a23550f4c9e2544"
      nvidia-cuda-profiler-api:
        package: "nvidia-cuda-profiler-api-cu12"
        version: "12.3.101"
        folder: "nvidia/cuda_profiler_api/include"
        sha256: "dae52c199196b16aa7af0cf8d2cce1cb5103747519ce2c2382fc667b02e4858c"
      nvidia-cuda-runtime:
        package: "nvidia-cuda-runtime-cu12"
        version: "12.3.101"
        folder: "nvidia/cuda_runtime/include"
        sha256: "9ca7ba58e3f5ab590b36b64f9d4d081574c28ec468fcf381f886ae4e455bcd49"
      nvidia-cufft:
        package: "nvidia-cufft-cu12"
        version: "11.0.12.1"
        folder: "nvidia/cufft/include"
        sha256: "23e0fa040ad5a6f8724ab89d2bc96a5c4a82e023e411a66cb915e15ef1dc1930"
        since: "11.0.11"
      nvidia-curand:
        package: "nvidia-curand-cu12"
        version: "10.3.4.107"
        folder: "nvidia/curand/include"
        sha256: "bc96ed36eaaabaeae5326008023d3f043ef0db022249b997207ab7fc3cce2e0d"
        since: "10.3.4"
      nvidia-cusolver:
        package: "nvidia-cusolver-cu12"
        version: "11.5.4.101"
        folder: "nvidia/cusolver/include"
        sha256: "40a4cf0d82a9c8c8c714d0f54c40b189cb441b77ebecb421d8ff3bdf1a917253"
        since: "11.5.3"
      nvidia-cusparse:
        package: "nvidia-cusparse-cu12"
        version: "12.2.0.103"
        folder: "nvidia/cusparse/include"
        sha256: "eecff2dc74a69d069d52e1025ca84259fa0bd1de9118144208aeb4205150435f"
        since: "12.1.3"
      nvidia-nvjitlink:
        package: "nvidia-nvjitlink-cu12"
        version: "12.3.101"
        folder: "nvidia/nvjitlink/include"
        sha256: "0991f8bdc63e69ab182c6a148683f140a5336cc95e048f9bfdeedb889d30b695"
      nvidia-nvml-dev:
        package: "nvidia-nvml-dev-cu12"
        version: "12.3.101"
        folder: "nvidia/nvml_dev/include"
        sha256: "7e0776bc9a85e4ebd2e3c10e2f53bdc67a712f329ffc148343c862dfb14f2da0"
    "12.4":
      nvidia-cublas:
        package: "nvidia-cublas-cu12"
        version: "12.4.5.8"
        folder: "nvidia/cublas/include"
        sha256: "8be71eac35a8f4fb05f8d9208d78cc529d8bd2f8225610d3189ebf665d7638b7"
        since: "12.4.2"
      nvidia-cuda-nvcc:
        package: "nvidia-cuda-nvcc-cu12"
        version: "12.4.131"
        folder: "nvidia/cuda_nvcc/include"
        sha256: "d8c5851f3ba193affd7dde5fb330c428370b49e28132aeb00f894e3a4c5ba8de"
      nvidia-cuda-nvcc/nvidia/cuda_nvcc/nvvm/include:
        package: "nvidia-cuda-nvcc-cu12"
        version: "12.4.131"
        folder: "nvidia/cuda_nvcc/nvvm/include"
        sha256: "d4cde1867eb52a4f66c91d9f706ce8b98295ee51b31caf636e64d65b427db83b"
      nvidia-cuda-nvrtc:
        package: "nvidia-cuda-nvrtc-cu12"
        version: "12.4.127"
        folder: "nvidia/cuda_nvrtc/include"
        sha256: "44f7cdc9020ba99d0b451d82cf25664c29d7e6769caacc9f4100417c14e10cd6"
      nvidia-cuda-profiler-api:
        package: "nvidia-cuda-profiler-api-cu12"
        version: "12.4.127"
        folder: "nvidia/cuda_profiler_api/include"
        sha256: "dae52c199196b16aa7af0cf8d2cce1cb5103747519ce2c2382fc667b02e4858c"
      nvidia-cuda-runtime:
        package: "nvidia-cuda-runtime-cu12"
        version: "12.4.127"
        folder: "nvidia/cuda_runtime/include"
        sha256: "3abf31764bb2df9324123562fe63a6c5d6dee1fd662fea7bd51d20f039410d4b"
      nvidia-cufft:
        package: "nvidia-cufft-cu12"
        version: "11.2.1.3"
        folder: "nvidia/cufft/include"
        sha256: "b52a434a216c5fd76b0b9e186dcbd17dc323c5d718ffd2266ce0a55d2a34179e"
        since: "11.2.0"
      nvidia-curand:
        package: "nvidia-curand-cu12"
        version: "10.3.5.147"
        folder: "nvidia/curand/include"
        sha256: "a5da0e80c6df283788f752d0b551d19c29d719b570e27b0d543ae4a6f619bc84"
        since: "10.3.5"
      nvidia-cusolver:
        package: "nvidia-cusolver-cu12"
        version: "11.6.1.9"
        folder: "nvidia/cusolver/include"
        sha256: "f1cfe5d9c778adc8f2e9e53509d9901c560b8c76ee7b09961ce993d7bbdab473"
        since: "11.6.0"
      nvidia-cusparse:
        package: "nvidia-cusparse-cu12"
        version: "12.3.1.170"
        folder: "nvidia/cusparse/include"
        sha256: "fa3dd8592899a9e79b40188e6f55851a2c8983b3585eb5fcc0ce60bf12938192"
        since: "12.3.0"
      nvidia-nvfatbin:
        package: "nvidia-nvfatbin-cu12"
        version: "12.4.127"
        folder: "nvidia/nvfatbin/include"
        sha256: "108e7dbf7b05e2eee4a2e2ec03659f253a9195db697e7d7a9bb09b2e921d8100"
      nvidia-nvjitlink:
        package: "nvidia-nvjitlink-cu12"
        version: "12.4.127"
        folder: "nvidia/nvjitlink/include"
        sha256: "9915ae9edd037e92cff7c024ecfbdee569103986ce57790b3c20cf217cabad58"
      nvidia-nvml-dev:
        package: "nvidia-nvml-dev-cu12"
        version: "12.4.127"
        folder: "nvidia/nvml_dev/include"
        sha256: "aefdea3e42cb9c2fedc0f1621ca47aadb695395f32970d13078472a825422c6e"
    "12.5":
      nvidia-cublas:
        package: "nvidia-cublas-cu12"
        version: "12.5.2.13"
        folder: "nvidia/cublas/include"
        sha256: "82d00387b5b83c285e67f81ca17cf2345d7ee3a37fa4e294fefe2afcb3683a74"
        since: "12.5.2"
      nvidia-cuda-nvcc:
        package: "nvidia-cuda-nvcc-cu12"
        version: "12.5.40"
        folder: "nvidia/cuda_nvcc/include"
        sha256: "e71c4b2423ed9ae0e6d341ad9f03bb167623ff10a4405e011c45dac762857ff8"
      nvidia-cuda-nvcc/nvidia/cuda_nvcc/nvvm/include:
        package: "nvidia-cuda-nvcc-cu12"
        version: "12.5.40"
        folder: "nvidia/cuda_nvcc/nvvm/include"
        sha256: "d4cde1867eb52a4f66c91d9f706ce8b98295ee51b31caf636e64d65b427db83b"
      nvidia-cuda-nvrtc:
        package: "nvidia-cuda-nvrtc-cu12"
        version: "12.5.40"
        folder: "nvidia/cuda_nvrtc/include"
        sha256: "44f7cdc9020ba99d0b451d82cf25664c29d7e6769caacc9f4100417c14e10cd6"
      nvidia-cuda-profiler-api:
        package: "nvidia-cuda-profiler-api-cu12"
        version: "12.5.39"
        folder: "nvidia/cuda_profiler_api/include"
        sha256: "dae52c199196b16aa7af0cf8d2cce1cb5103747519ce2c2382fc667b02e4858c"
      nvidia-cuda-runtime:
        package: "nvidia-cuda-runtime-cu12"
        version: "12.5.39"
        folder: "nvidia/cuda_runtime/include"
        sha256: "384cd9f069906df4ff6d01ad2f3ea65e8078f404fec99ff9886237f7a800a997"
      nvidia-cufft:
        package: "nvidia-cufft-cu12"
        version: "11.2.3.18"
        folder: "nvidia/cufft/include"
        sha256: "3ae6917ce7279249c478a41a9b675773fa879de443c748b813da615d0a48bf1b"
        since: "11.2.3"
      nvidia-curand:
        package: "nvidia-curand-cu12"
        version: "10.3.6.39"
        folder: "nvidia/curand/include"
        sha256: "1ef151ff9c39672b0681300b724f3574988146414cacabf12c0e4a691a7aede3"
        since: "10.3.6"
      nvidia-cusolver:
        package: "nvidia-cusolver-cu12"
        version: "11.6.2.40"
        folder: "nvidia/cusolver/include"
        sha256: "4224c69a2f0aea111750db88a8faaa23799c2aeb04da76b4cd6a7bcb8527e5ca"
        since: "11.6.2"
      nvidia-cusparse:
        package: "nvidia-cusparse-cu12"
        version: "12.4.1.24"
        folder: "nvidia/cusparse/include"
        sha256: "a10bc2be9457e6a9d879368070a0c331f48b61689fae85e830164ba92c02f39a"
        since: "12.4.1"
      nvidia-nvfatbin:
        package: "nvidia-nvfatbin-cu12"
        version: "12.5.39"
        folder: "nvidia/nvfatbin/include"
        sha256: "7fbc77a1e95475eaf2f6bdf44b0fc835af2af70140b4468efc397fd1737351af"
      nvidia-nvjitlink:
        package: "nvidia-nvjitlink-cu12"
        version: "12.5.40"
        folder: "nvidia/nvjitlink/include"
        sha256: "5122d4112d1fba79e237b8c46779b7b1872a9e8da388f380967388428c56bc92"
      nvidia-nvml-dev:
        package: "nvidia-nvml-dev-cu12"
        version: "12.5.39"
        folder: "nvidia/nvml_dev/include"
        sha256: "17c2cedd8e2467bc6079db2d7d754ffcf74223eafcd6d3388bba80b3f0f58e94"
    "12.6":
      nvidia-cublas:
        package: "nvidia-cublas-cu12"
        version: "12.6.4.1"
        folder: "nvidia/cublas/include"
        sha256: "60693eb711d1905a963c14ee4e7ea5450b7912c1316141e4379d635def6835e9"
        since: "12.6.0"
      nvidia-cuda-nvcc:
        package: "nvidia-cuda-nvcc-cu12"
        version: "12.6.85"
        folder: "nvidia/cuda_nvcc/include"
        sha256: "3ea5d1a7e19632334575a11dc04c3e0b2fb39e1b0f992cb9fce4ae301cf87305"
      nvidia-cuda-nvcc/nvidia/cuda_nvcc/nvvm/include:
        package: "nvidia-cuda-nvcc-cu12"
        version: "12.6.85"
        folder: "nvidia/cuda_nvcc/nvvm/include"
        sha256: "d4cde1867eb52a4f66c91d9f706ce8b98295ee51b31caf636e64d65b427db83b"
      nvidia-cuda-nvrtc:
        package: "nvidia-cuda-nvrtc-cu12"
        version: "12.6.85"
        folder: "nvidia/cuda_nvrtc/include"
        sha256: "b545957f0ecade31a2b57e890fce7bbfa58f5572d9fa30a22c77cdb72857152e"
      nvidia-cuda-profiler-api:
        package: "nvidia-cuda-profiler-api-cu12"
        version: "12.6.77"
        folder: "nvidia/cuda_profiler_api/include"
        sha256: "dae52c199196b16aa7af0cf8d2cce1cb5103747519ce2c2382fc667b02e4858c"
      nvidia-cuda-runtime:
        package: "nvidia-cuda-runtime-cu12"
        version: "12.6.77"
        folder: "nvidia/cuda_runtime/include"
        sha256: "53af68bd922529912256bcf754f941019ae9c90c05369f128b85aee11d183603"
      nvidia-cufft:
        package: "nvidia-cufft-cu12"
        version: "11.3.0.4"
        folder: "nvidia/cufft/include"
        sha256: "dc353af81be7aaf2421b38c873c1412ec5fc61c46e76bda90c6e2ac49b90b0b2"
        since: "11.2.6"
      nvidia-cufile:
        package: "nvidia-cufile-cu12"
        version: "1.11.1.6"
        folder: "nvidia/cufile/include"
        sha256: "3099dcd62f4c2120ef316e1aa7884549422314d88592f617d046b6ccf0991a35"
        since: "1.11"
      nvidia-curand:
        package: "nvidia-curand-cu12"
        version: "10.3.7.77"
        folder: "nvidia/curand/include"
        sha256: "840995718a888f9c056b0218772aba57ca158ebd1c786c0cf31217ca65847cb4"
        since: "10.3.7"
      nvidia-cusolver:
        package: "nvidia-cusolver-cu12"
        version: "11.7.1.2"
        folder: "nvidia/cusolver/include"
        sha256: "5975a9782b2a6989a32db44ba9c2283cb22110af8a81a930ce5b5a26a3bbe2cb"
        since: "11.6.4"
      nvidia-cusparse:
        package: "nvidia-cusparse-cu12"
        version: "12.5.4.2"
        folder: "nvidia/cusparse/include"
        sha256: "a08ec656e4ef688f55c8774f2c7f6c088cc59f6104ab1eed6aae39c4fcdc4d1d"
        since: "12.5.2"
      nvidia-nvfatbin:
        package: "nvidia-nvfatbin-cu12"
        version: "12.6.77"
        folder: "nvidia/nvfatbin/include"
        sha256: "08f992593588734bcdce35508886d5444a68715ced7a6172eb7f00130145241d"
      nvidia-nvjitlink:
        package: "nvidia-nvjitlink-cu12"
        version: "12.6.85"
        folder: "nvidia/nvjitlink/include"
        sha256: "1246f9647d3262e6b7f1bbac56e8a4860d05c71f0df61938c82de1bf24b2e010"
      nvidia-nvml-dev:
        package: "nvidia-nvml-dev-cu12"
        version: "12.6.77"
        folder: "nvidia/nvml_dev/include"
        sha256: "25489fb7ddb306b92379eb47aca63d0eb27f65797ec8a513e415449c1a383540"
    "12.8":
      nvidia-cublas:
        package: "nvidia-cublas-cu12"
        version: "12.8.5.5"
        folder: "nvidia/cublas/include"
        sha256: "bec1d25d7e20b256a446498acdfb80a677988c3ec18dc17b27384d53aa4ea6b4"
        since: "12.8.3"
      nvidia-cuda-nvcc:
        package: "nvidia-cuda-nvcc-cu12"
        version: "12.8.93"
        folder: "nvidia/cuda_nvcc/include"
        sha256: "fa3d073706fb3e28af82bfc98f4f3ed067de522a6f66f6fee3336871533a5acc"
      nvidia-cuda-nvcc/nvidia/cuda_nvcc/nvvm/include:
        package: "nvidia-cuda-nvcc-cu12"
        version: "12.8.93"
        folder: "nvidia/cuda_nvcc/nvvm/include"
        sha256: "81985e89ba5ba6bf884d252ad534559c188cc0044673729316dcc09e9383a0d4"
      nvidia-cuda-nvrtc:
        package: "nvidia-cuda-nvrtc-cu12"
        version: "12.8.93"
        folder: "nvidia/cuda_nvrtc/include"
        sha256: "3934c8888da6a57aa98d1151b43330f2567cec8bf43e79ab9935f6f43a7e0e03"
      nvidia-cuda-profiler-api:
        package: "nvidia-cuda-profiler-api-cu12"
        version: "12.8.90"
        folder: "nvidia/cuda_profiler_api/include"
        sha256: "dae52c199196b16aa7af0cf8d2cce1cb5103747519ce2c2382fc667b02e4858c"
      nvidia-cuda-runtime:
        package: "nvidia-cuda-runtime-cu12"
        version: "12.8.90"
        folder: "nvidia/cuda_runtime/include"
        sha256: "e2933c0423be9139de40850664a6bb3578e54251dbda277ed0a1584f3bb80e72"
      nvidia-cufft:
        package: "nvidia-cufft-cu12"
        version: "11.3.3.83"
        folder: "nvidia/cufft/include"
        sha256: "2a978798382a666e663320438db1e24f1cc7ba22fe648dd6ee2c133b40ed33b1"
        since: "11.3.3"
      nvidia-cufile:
        package: "nvidia-cufile-cu12"
        version: "1.13.1.3"
        folder: "nvidia/cufile/include"
        sha256: "c9c7177852f842e75fe95f7794a56ae5fe7c140364a11d685d0e10d33ca9d5a8"
        since: "1.13"
      nvidia-curand:
        package: "nvidia-curand-cu12"
        version: "10.3.9.90"
        folder: "nvidia/curand/include"
        sha256: "68f8d4eaf7607e619ccd95dd1a3ffa6a97957ad34d9d54f3ac7f501ff10b0d13"
        since: "10.3.9"
      nvidia-cusolver:
        package: "nvidia-cusolver-cu12"
        version: "11.7.3.90"
        folder: "nvidia/cusolver/include"
        sha256: "c3c190a3cb4bbc95d93bcdd15e388e1b5676195740b7d83f36bf121e12f59a50"
        since: "11.7.2"
      nvidia-cusparse:
        package: "nvidia-cusparse-cu12"
        version: "12.5.8.93"
        folder: "nvidia/cusparse/include"
        sha256: "27811af967c32b23e8bbc4761e534f6b8339a2443d363371e390240a850cacf4"
        since: "12.5.7"
      nvidia-nvfatbin:
        package: "nvidia-nvfatbin-cu12"
        version: "12.8.90"
        folder: "nvidia/nvfatbin/include"
        sha256: "b223a35910ab0d075d01cf2a8b0e95195bf4c56088d9a999e26486316f1ea11e"
      nvidia-nvjitlink:
        package: "nvidia-nvjitlink-cu12"
        version: "12.8.93"
        folder: "nvidia/nvjitlink/include"
        sha256: "950c7ba8321def70796b29a820f193cb7c3cdc2e43f40e0edfbec9076375af49"
      nvidia-nvml-dev:
        package: "nvidia-nvml-dev-cu12"
        version: "12.8.90"
        folder: "nvidia/nvml_dev/include"
        sha256: "7cde4517185fca7c10d6dab09a45e3a1cc2a7c1b836d5d2ad1f84d44a0a4d22b"
    "12.9":
      nvidia-cublas:
        package: "nvidia-cublas-cu12"
        version: "12.9.2.10"
        folder: "nvidia/cublas/include"
        sha256: "32cc878ecdf5c53c32757da30b32de2efb8324b77e3f6d04cbae2f2e0732ac78"
        since: "12.9.0"
      nvidia-cuda-nvcc:
        package: "nvidia-cuda-nvcc-cu12"
        version: "12.9.86"
        folder: "nvidia/cuda_nvcc/include"
        sha256: "d73d5aeb9b0c449bc43a5579071bf32530b7d5155d66146bc24d2553b9c6124f"
      nvidia-cuda-nvcc/nvidia/cuda_nvcc/nvvm/include:
        package: "nvidia-cuda-nvcc-cu12"
        version: "12.9.86"
        folder: "nvidia/cuda_nvcc/nvvm/include"
        sha256: "81985e89ba5ba6bf884d252ad534559c188cc0044673729316dcc09e9383a0d4"
      nvidia-cuda-nvrtc:
        package: "nvidia-cuda-nvrtc-cu12"
        version: "12.9.86"
        folder: "nvidia/cuda_nvrtc/include"
        sha256: "c17c324f3afb2f713d482552b38bb0995e6f8c8ff04593861b8bbe0179294d98"
      nvidia-cuda-profiler-api:
        package: "nvidia-cuda-profiler-api-cu12"
        version: "12.9.79"
        folder: "nvidia/cuda_profiler_api/include"
        sha256: "dae52c199196b16aa7af0cf8d2cce1cb5103747519ce2c2382fc667b02e4858c"
      nvidia-cuda-runtime:
        package: "nvidia-cuda-runtime-cu12"
        version: "12.9.79"
        folder: "nvidia/cuda_runtime/include"
        sha256: "e3b3804401e94ddf23e3d056eac150a5fc3e81e26a96786c6c89dbc29c4b3160"
      nvidia-cufft:
        package: "nvidia-cufft-cu12"
        version: "11.4.1.4"
        folder: "nvidia/cufft/include"
        sha256: "5f5069aaff44ab685112f64bb09e95924a9be74004aa1bee26ffbe70b8f4e75f"
        since: "11.4.0"
      nvidia-cufile:
        package: "nvidia-cufile-cu12"
        version: "1.14.1.1"
        folder: "nvidia/cufile/include"
        sha256: "13fdf2505e2c04ef178a86afec5b6dafc81abeb3dcc9c8091c34ef842dfe055a"
        since: "1.14"
      nvidia-curand:
        package: "nvidia-curand-cu12"
        version: "10.3.10.19"
        folder: "nvidia/curand/include"
        sha256: "e9e4cb0f3dc3d2f0a5d23dd44d3228ef0d79d5be5f191a5867da53801b966f7b"
        since: "10.3.10"
      nvidia-cusolver:
        package: "nvidia-cusolver-cu12"
        version: "11.7.5.82"
        folder: "nvidia/cusolver/include"
        sha256: "0d7304dc55e5cb4d21ac8ed2fb02152ce01d116773eadeeaecb5376d4b72d0d6"
        since: "11.7.4"
      nvidia-cusparse:
        package: "nvidia-cusparse-cu12"
        version: "12.5.10.65"
        folder: "nvidia/cusparse/include"
        sha256: "a836b60d8ca1f98d475fa3e1ed4aaf928bc54df1179356dd79f1a61c9a93fd04"
        since: "12.5.9"
      nvidia-nvfatbin:
        package: "nvidia-nvfatbin-cu12"
        version: "12.9.82"
        folder: "nvidia/nvfatbin/include"
        sha256: "eab7d3834fd1e70fd37842395b9dcee60f10cd67b7a90948d67a3466f977dd07"
      nvidia-nvjitlink:
        package: "nvidia-nvjitlink-cu12"
        version: "12.9.86"
        folder: "nvidia/nvjitlink/include"
        sha256: "34238844e8ed2322c987a18a19564c824fbf4fff45c72c3cd2f0b64fd72f5bba"
      nvidia-nvml-dev:
        package: "nvidia-nvml-dev-cu12"
        version: "12.9.79"
        folder: "nvidia/nvml_dev/include"
        sha256: "a142f148563ed67593a15d702f6374f5f2d6e725c238aee7aed37ed118072616"
    "13.0":
      nvidia-cublas:
        package: "nvidia-cublas"
        version: "13.1.1.3"
        folder: "nvidia/cu13/include"
        sha256: "89cc744705d999bb3622e30f18b3c2f1de09dc7f2bb72a8e9a4cbdb7537118f3"
        since: "13.0.0"
      nvidia-cuda-crt:
        package: "nvidia-cuda-crt"
        version: "13.0.88"
        folder: "nvidia/cu13/include"
        sha256: "74bfc5b666f5981da7205b5352b249f3658b13d26d18a7dd9b67afe8ecabaa83"
      nvidia-cuda-nvrtc:
        package: "nvidia-cuda-nvrtc"
        version: "13.0.88"
        folder: "nvidia/cu13/include"
        sha256: "ab53cb59459065ee5d984409029e9f07eeb22dc1267e425fadbc8b1b01e29d45"
      nvidia-cuda-profiler-api:
        package: "nvidia-cuda-profiler-api"
        version: "13.0.85"
        folder: "nvidia/cu13/include"
        sha256: "dae52c199196b16aa7af0cf8d2cce1cb5103747519ce2c2382fc667b02e4858c"
      nvidia-cuda-runtime:
        package: "nvidia-cuda-runtime"
        version: "13.0.96"
        folder: "nvidia/cu13/include"
        sha256: "b39bae000942ea40ab4021a024500895dfa35ef913f1429c5ea66270af174543"
      nvidia-cufft:
        package: "nvidia-cufft"
        version: "12.0.0.61"
        folder: "nvidia/cu13/include"
        sha256: "2eea6c784005c426998793bf6507376058c51e6fa23511b0c7a68917a1b57ec4"
        since: "12.0.0"
      nvidia-cufile:
        package: "nvidia-cufile"
        version: "1.15.1.6"
        folder: "nvidia/cu13/include"
        sha256: "375527bd5bbda0d7d280d6df1eac1b97c7bb88ef8d4491f8c098ade7e0870782"
        since: "1.15"
      nvidia-curand:
        package: "nvidia-curand"
        version: "10.4.0.35"
        folder: "nvidia/cu13/include"
        sha256: "2df44826c6140e6cd31f5646f38c384506c5a0e3dae8a4619e1e950855bde91a"
        since: "10.4.0"
      nvidia-cusolver:
        package: "nvidia-cusolver"
        version: "12.0.4.66"
        folder: "nvidia/cu13/include"
        sha256: "71ac64aa278ab7225bc4604365e623b8f434a155a9323e966e77d1a98a99c292"
        since: "12.0.3"
      nvidia-cusparse:
        package: "nvidia-cusparse"
        version: "12.6.3.3"
        folder: "nvidia/cu13/include"
        sha256: "58aa323f045b72d332ae94ed24194502681727eb2c680e0e852b34e40f961316"
        since: "12.6.2"
      nvidia-nvfatbin:
        package: "nvidia-nvfatbin"
        version: "13.0.85"
        folder: "nvidia/cu13/include"
        sha256: "eab7d3834fd1e70fd37842395b9dcee60f10cd67b7a90948d67a3466f977dd07"
      nvidia-nvjitlink:
        package: "nvidia-nvjitlink"
        version: "13.0.88"
        folder: "nvidia/cu13/include"
        sha256: "dd9197e477cbaeb6354eade8ea2747eea60a813d6edb8e3fde799e80b729041e"
      nvidia-nvml-dev:
        package: "nvidia-nvml-dev"
        version: "13.0.87"
        folder: "nvidia/cu13/include"
        sha256: "23f066c435df2f8ef54cb137fa8240d26b7a8295e6bffd774ffc22b6b888f640"
      nvidia-nvvm:
        package: "nvidia-nvvm"
        version: "13.0.88"
        folder: "nvidia/cu13/include"
        sha256: "8055a19bf77eeca7796b6311b1fc9f8a9e14c8751e2ac0763a435f62c1cc3c3b"
    "13.1":
      nvidia-cublas:
        package: "nvidia-cublas"
        version: "13.2.2.2"
        folder: "nvidia/cu13/include"
        sha256: "efb7e050447489ba6dbc00bdbfe8789c3405a6e11740322fe33a59d13e61a789"
        since: "13.2.0"
      nvidia-cuda-crt:
        package: "nvidia-cuda-crt"
        version: "13.1.115"
        folder: "nvidia/cu13/include"
        sha256: "210afe2eef79325dfebe5701b91abd179d22c2789d30324d12113f0b4f3d1db3"
      nvidia-cuda-nvrtc:
        package: "nvidia-cuda-nvrtc"
        version: "13.1.115"
        folder: "nvidia/cu13/include"
        sha256: "c26e8572f49c6a0a7b360313cb2ff9f725d9a007d74d6add052bbbf83cbd6e6c"
      nvidia-cuda-profiler-api:
        package: "nvidia-cuda-profiler-api"
        version: "13.1.115"
        folder: "nvidia/cu13/include"
        sha256: "dae52c199196b16aa7af0cf8d2cce1cb5103747519ce2c2382fc667b02e4858c"
      nvidia-cuda-runtime:
        package: "nvidia-cuda-runtime"
        version: "13.1.80"
        folder: "nvidia/cu13/include"
        sha256: "99c877d1fdc78815af8b18e3263d91ad12972da4e32276d811e59c88392f5da3"
      nvidia-cufft:
        package: "nvidia-cufft"
        version: "12.1.0.78"
        folder: "nvidia/cu13/include"
        sha256: "2a7dbc77ca54e78de060516009dce2ced33199013d6a4d3612c1de81dfe1a3f7"
        since: "12.1.0"
      nvidia-cufile:
        package: "nvidia-cufile"
        version: "1.16.1.26"
        folder: "nvidia/cu13/include"
        sha256: "25f2523f1ee92c0bdccf353d403b28b9284fa3f7bc21f4bfc9d550ad6bfb7c1d"
        since: "1.16"
      nvidia-curand:
        package: "nvidia-curand"
        version: "10.4.1.81"
        folder: "nvidia/cu13/include"
        sha256: "7c9a3aeb1587301c0668a9d28b2b940c840d68328d0ba9a47cb03a07e8ea0388"
        since: "10.4.1"
      nvidia-cusolver:
        package: "nvidia-cusolver"
        version: "12.0.9.81"
        folder: "nvidia/cu13/include"
        sha256: "61783a44b095f674c67e036b15b8473113a0eef87e90f5155442a949b9f3d3a7"
        since: "12.0.7"
      nvidia-cusparse:
        package: "nvidia-cusparse"
        version: "12.7.3.1"
        folder: "nvidia/cu13/include"
        sha256: "e858a76d606949003486f1506c8c0966c7edf2e24f0f87c95dfafb0734f6ad7b"
        since: "12.7.2"
      nvidia-nvfatbin:
        package: "nvidia-nvfatbin"
        version: "13.1.115"
        folder: "nvidia/cu13/include"
        sha256: "4e10d51b0d28d31216a03a31e1f79531c87937e003aa83dff3c65e5b575932d2"
      nvidia-nvjitlink:
        package: "nvidia-nvjitlink"
        version: "13.1.115"
        folder: "nvidia/cu13/include"
        sha256: "15b2141987e7515ce32d35aa7480307cbb158a016a461a2975d20678bd7c242a"
      nvidia-nvml-dev:
        package: "nvidia-nvml-dev"
        version: "13.1.115"
        folder: "nvidia/cu13/include"
        sha256: "160e25de57b1cc9a5c61ec7ef137b5121350acf3edb0092ac943dca1ea39f886"
      nvidia-nvvm:
        package: "nvidia-nvvm"
        version: "13.1.115"
        folder: "nvidia/cu13/include"
        sha256: "28d95fdcfb5f44943b48cbf1eadd018424bb5542ae74e04deffa594185521d80"
    "13.2":
      nvidia-cublas:
        package: "nvidia-cublas"
        version: "13.4.1.3"
        folder: "nvidia/cu13/include"
        sha256: "7ef5446872de1648f491b4e948cdaf6330ccfc0f41d8bd525a5d33a2155edc3c"
        since: "13.3.0"
      nvidia-cuda-crt:
        package: "nvidia-cuda-crt"
        version: "13.2.86"
        folder: "nvidia/cu13/include"
        sha256: "305b2294c87fbb95cd1bf0fe4f5e422594c0c654c79ea42e7336304d29b1b915"
      nvidia-cuda-nvrtc:
        package: "nvidia-cuda-nvrtc"
        version: "13.2.86"
        folder: "nvidia/cu13/include"
        sha256: "dd3c5b60ff676605cf253cc8d28fe3ade6c654d5b4ab46439e2e75015a5d490f"
      nvidia-cuda-profiler-api:
        package: "nvidia-cuda-profiler-api"
        version: "13.2.86"
        folder: "nvidia/cu13/include"
        sha256: "dae52c199196b16aa7af0cf8d2cce1cb5103747519ce2c2382fc667b02e4858c"
      nvidia-cuda-runtime:
        package: "nvidia-cuda-runtime"
        version: "13.2.86"
        folder: "nvidia/cu13/include"
        sha256: "21e6c35c341e42c81169a4b7b7179960737de72f8469842316d41c9455ed89a5"
      nvidia-cufft:
        package: "nvidia-cufft"
        version: "12.2.0.57"
        folder: "nvidia/cu13/include"
        sha256: "e4ba522a697bfd634474f92b89bf6419fe85ddf5fd61dc46170247dd3a44c683"
        since: "12.2.0"
      nvidia-cufile:
        package: "nvidia-cufile"
        version: "1.17.1.22"
        folder: "nvidia/cu13/include"
        sha256: "70e2a9197b4f1ce6fff712511d1b3abbc4423e306a8ad2b3ccd697a08565a2f3"
        since: "1.17"
      nvidia-curand:
        package: "nvidia-curand"
        version: "10.4.2.66"
        folder: "nvidia/cu13/include"
        sha256: "f6daf6749862a31148f95ac03dd3b3a7530ead929acbc4cdcc7bade7ee09cadb"
        since: "10.4.2"
      nvidia-cusolver:
        package: "nvidia-cusolver"
        version: "12.2.0.11"
        folder: "nvidia/cu13/include"
        sha256: "ee87d2747ccad985cc440b5d8a27fc0e9c2985a5b943a3fe716cd60395187592"
        since: "12.1.0"
      nvidia-cusparse:
        package: "nvidia-cusparse"
        version: "12.7.10.12"
        folder: "nvidia/cu13/include"
        sha256: "482ff130d1ea612e2fb95b8c3febf4daabf7a10f59c1e41818d9bc05e32999da"
        since: "12.7.9"
      nvidia-nvfatbin:
        package: "nvidia-nvfatbin"
        version: "13.2.86"
        folder: "nvidia/cu13/include"
        sha256: "b99ed0f85c3bbc3d0e1275ab7f69f859db06a0491f7ad2612dff2e9a961330de"
      nvidia-nvjitlink:
        package: "nvidia-nvjitlink"
        version: "13.2.86"
        folder: "nvidia/cu13/include"
        sha256: "c3df63f686e4fd5d10cb4ebc0dc95f7a045691a2fb3916b4597514d477feea65"
      nvidia-nvml-dev:
        package: "nvidia-nvml-dev"
        version: "13.2.86"
        folder: "nvidia/cu13/include"
        sha256: "2d28f925788801fd16b4a76963761549ea6555f7106f3765fdaeea6e8aceb691"
      nvidia-nvvm:
        package: "nvidia-nvvm"
        version: "13.2.86"
        folder: "nvidia/cu13/include"
        sha256: "28d95fdcfb5f44943b48cbf1eadd018424bb5542ae74e04deffa594185521d80"
    "13.3":
      nvidia-cublas:
        package: "nvidia-cublas"
        version: "13.6.0.2"
        folder: "nvidia/cu13/include"
        sha256: "ce083a5cda9230ea5256535620eaebbc708118d7d2672fb15d159c43009d06ac"
        since: "13.5.1"
      nvidia-cuda-crt:
        package: "nvidia-cuda-crt"
        version: "13.3.73"
        folder: "nvidia/cu13/include"
        sha256: "e3b0909c966870b79ae28281f58d90383f93afadb62f4185eac89507d982fa88"
      nvidia-cuda-nvrtc:
        package: "nvidia-cuda-nvrtc"
        version: "13.3.33"
        folder: "nvidia/cu13/include"
        sha256: "029bf6c429fbb4cfb294fdee91ca3a2115c5356b5c6f2b9499865ab958cf6061"
      nvidia-cuda-profiler-api:
        package: "nvidia-cuda-profiler-api"
        version: "13.3.27"
        folder: "nvidia/cu13/include"
        sha256: "dae52c199196b16aa7af0cf8d2cce1cb5103747519ce2c2382fc667b02e4858c"
      nvidia-cuda-runtime:
        package: "nvidia-cuda-runtime"
        version: "13.3.29"
        folder: "nvidia/cu13/include"
        sha256: "ab85e32309cf7bbd5d9c8f92385e8833ae74485ae8ce8ae6476bfbb056eba247"
      nvidia-cufft:
        package: "nvidia-cufft"
        version: "12.3.0.29"
        folder: "nvidia/cu13/include"
        sha256: "1ecc365c3b532920e5fc30aae8ebff36fdf0bb9b5efb5c97c62fea83e4e6cd74"
        since: "12.3.0"
      nvidia-cufile:
        package: "nvidia-cufile"
        version: "1.18.1.6"
        folder: "nvidia/cu13/include"
        sha256: "70e2a9197b4f1ce6fff712511d1b3abbc4423e306a8ad2b3ccd697a08565a2f3"
        since: "1.18"
      nvidia-curand:
        package: "nvidia-curand"
        version: "10.4.3.29"
        folder: "nvidia/cu13/include"
        sha256: "ad314d0474a7af862061d1f20ac16b226230f114c44bc92e571bf328344f1a3e"
        since: "10.4.3"
      nvidia-cusolver:
        package: "nvidia-cusolver"
        version: "12.2.6.9"
        folder: "nvidia/cu13/include"
        sha256: "615eb84315cb6868ff592857bada677d6e0267ec50afa90940128efd7e1c89c1"
        since: "12.2.2"
      nvidia-cusparse:
        package: "nvidia-cusparse"
        version: "12.8.2.51"
        folder: "nvidia/cu13/include"
        sha256: "e5d1d8caca018a8f310ed3a86e4117dd62499dbaa086057d327959bde2ef1cb7"
        since: "12.8.1"
      nvidia-nvfatbin:
        package: "nvidia-nvfatbin"
        version: "13.3.29"
        folder: "nvidia/cu13/include"
        sha256: "d559484144bb7b0f9f9a29cb04e6cda7fc4e4213692d960e810f2fd6a838c83f"
      nvidia-nvjitlink:
        package: "nvidia-nvjitlink"
        version: "13.3.33"
        folder: "nvidia/cu13/include"
        sha256: "46d1a1b23ed1d74b49f78f70cabf7c05ff7b4579102ac84deaf182068050b922"
      nvidia-nvml-dev:
        package: "nvidia-nvml-dev"
        version: "13.3.29"
        folder: "nvidia/cu13/include"
        sha256: "184a632485033ce30b6e4d04affee33cf7a184182f28312a0bec73c0df821e39"
      nvidia-nvvm:
        package: "nvidia-nvvm"
        version: "13.3.73"
        folder: "nvidia/cu13/include"
        sha256: "28d95fdcfb5f44943b48cbf1eadd018424bb5542ae74e04deffa594185521d80"
    "13.4":
      nvidia-cublas:
        package: "nvidia-cublas"
        version: "13.8.0.4"
        folder: "nvidia/cu13/include"
        sha256: "abf30a12353b79486e7695b98c0598d16e41bc51de1aa5d21834a12312f6b98c"
        since: "13.7.0"
      nvidia-cuda-crt:
        package: "nvidia-cuda-crt"
        version: "13.4.92"
        folder: "nvidia/cu13/include"
        sha256: "593fb552be057489a9dac745204829eb583cd518f48428193132a6df562a0fdb"
      nvidia-cuda-nvrtc:
        package: "nvidia-cuda-nvrtc"
        version: "13.4.92"
        folder: "nvidia/cu13/include"
        sha256: "cd7dee4c12887eff2034f49e0d20de03dafff88f73be0f408277e4ff9fbf989e"
      nvidia-cuda-profiler-api:
        package: "nvidia-cuda-profiler-api"
        version: "13.4.92"
        folder: "nvidia/cu13/include"
        sha256: "dae52c199196b16aa7af0cf8d2cce1cb5103747519ce2c2382fc667b02e4858c"
      nvidia-cuda-runtime:
        package: "nvidia-cuda-runtime"
        version: "13.4.92"
        folder: "nvidia/cu13/include"
        sha256: "2ab4696d5fa9f50fd9079bc6417af196ca8aa96e9fbcf8028c40c2c9f3212c93"
      nvidia-cufft:
        package: "nvidia-cufft"
        version: "12.4.0.43"
        folder: "nvidia/cu13/include"
        sha256: "5b2b9496b7264fe2604e7d8edc731b67da10ea0bdae3fa6192b9d3049693dd4e"
        since: "12.4.0"
      nvidia-cufile:
        package: "nvidia-cufile"
        version: "1.19.1.55"
        folder: "nvidia/cu13/include"
        sha256: "b15389fe86c938a316eb42ac2686a7d50fff079fe97ea744afb949db64a40236"
        since: "1.19"
      nvidia-curand:
        package: "nvidia-curand"
        version: "10.4.4.72"
        folder: "nvidia/cu13/include"
        sha256: "20f3b02a98ce4c4ba9f443638e9d02e8be0f99185356ce82d7a86262c545b21e"
        since: "10.4.4"
      nvidia-cusolver:
        package: "nvidia-cusolver"
        version: "12.3.5.3"
        folder: "nvidia/cu13/include"
        sha256: "47bfd36de550cc7b85f00e8a1937c919bfa43ae9010b47f76474affdc3082fac"
        since: "12.3.1"
      nvidia-cusparse:
        package: "nvidia-cusparse"
        version: "12.8.6.72"
        folder: "nvidia/cu13/include"
        sha256: "0aa8393d2f691561c0309997b63eefe3f23575eea716a53e1dd1f379fccf8b11"
        since: "12.8.6"
      nvidia-nvfatbin:
        package: "nvidia-nvfatbin"
        version: "13.4.92"
        folder: "nvidia/cu13/include"
        sha256: "27f456daf8ece979ba3c0d2cc603e125fba6b63b42b95dbc203e0efb813d2f0a"
      nvidia-nvjitlink:
        package: "nvidia-nvjitlink"
        version: "13.4.92"
        folder: "nvidia/cu13/include"
        sha256: "8ec55114e53a6f43000353e82cc82d588fe51e63ff0b61c8ca107e30a1c12cf4"
      nvidia-nvml-dev:
        package: "nvidia-nvml-dev"
        version: "13.4.92"
        folder: "nvidia/cu13/include"
        sha256: "82418b77457233ba249568e6acd9e76aea7ff09be77d1b1b221830e24f2e63b8"
      nvidia-nvvm:
        package: "nvidia-nvvm"
        version: "13.4.92"
        folder: "nvidia/cu13/include"
        sha256: "ea9abe7de8048ed1944113013b97b8c42f56fb0c2d547d47d62dd14e49ecc8d2"
    "13.5":
      nvidia-cublas:
        package: "nvidia-cublas"
        version: "13.11.0.59"
        folder: "nvidia/cu13/include"
        sha256: "69c0e62ffef3047459878fbedddcf6fe1f5161960a94613e3bdd968bf9b9db00"
        since: "13.10.0"
      nvidia-cuda-crt:
        package: "nvidia-cuda-crt"
        version: "13.5.79"
        folder: "nvidia/cu13/include"
        sha256: "22255568e82d6cbadce403da4e413bedaee8d951203220453f112f01e7463ba7"
      nvidia-cuda-nvrtc:
        package: "nvidia-cuda-nvrtc"
        version: "13.5.79"
        folder: "nvidia/cu13/include"
        sha256: "b4e1b06db446a46b2b6b4c40c910b0ed1bea09ecacf509f5a5eb801996bf5039"
      nvidia-cuda-profiler-api:
        package: "nvidia-cuda-profiler-api"
        version: "13.5.76"
        folder: "nvidia/cu13/include"
        sha256: "dae52c199196b16aa7af0cf8d2cce1cb5103747519ce2c2382fc667b02e4858c"
      nvidia-cuda-runtime:
        package: "nvidia-cuda-runtime"
        version: "13.5.76"
        folder: "nvidia/cu13/include"
        sha256: "cd72a4830f4d939b17e20de5fa3816f7a71a5fa84206d3774e47a05a1d3099af"
      nvidia-cufft:
        package: "nvidia-cufft"
        version: "12.5.0.65"
        folder: "nvidia/cu13/include"
        sha256: "8488e42e98e888242a209f6b6efcde740a841bb7cd9733ff2425a1efa06a9bec"
        since: "12.5.0"
      nvidia-cufile:
        package: "nvidia-cufile"
        version: "1.20.1.14"
        folder: "nvidia/cu13/include"
        sha256: "b15389fe86c938a316eb42ac2686a7d50fff079fe97ea744afb949db64a40236"
        since: "1.20"
      nvidia-curand:
        package: "nvidia-curand"
        version: "10.4.5.76"
        folder: "nvidia/cu13/include"
        sha256: "cb1d4049d84003ba543eda34eeff0c176388ad3589868fd7674117f0d232bd04"
        since: "10.4.5"
      nvidia-cusolver:
        package: "nvidia-cusolver"
        version: "12.4.2.4"
        folder: "nvidia/cu13/include"
        sha256: "1ba08179083be3513a9db8f6501f530150f4537f272854742564d46f31a634f3"
        since: "12.4.1"
      nvidia-cusparse:
        package: "nvidia-cusparse"
        version: "12.9.8.2"
        folder: "nvidia/cu13/include"
        sha256: "6fdd0fa080381fdbe28ffd97f975d39557f42c191f365ef60015355c0207469a"
        since: "12.9.4"
      nvidia-nvfatbin:
        package: "nvidia-nvfatbin"
        version: "13.5.76"
        folder: "nvidia/cu13/include"
        sha256: "27f456daf8ece979ba3c0d2cc603e125fba6b63b42b95dbc203e0efb813d2f0a"
      nvidia-nvjitlink:
        package: "nvidia-nvjitlink"
        version: "13.5.79"
        folder: "nvidia/cu13/include"
        sha256: "f782b6dddfd8344a0e96e790650ecf2c82d811f3e609fc44ac53754939e31785"
      nvidia-nvml-dev:
        package: "nvidia-nvml-dev"
        version: "13.5.79"
        folder: "nvidia/cu13/include"
        sha256: "49953435964f261ca7e1d452614459413e92f5c67f9616231dfedb7e56272540"
      nvidia-nvvm:
        package: "nvidia-nvvm"
        version: "13.5.79"
        folder: "nvidia/cu13/include"
        sha256: "58b4bcddec2379e55c1699751eb839ac44370debcbcdd8faa6a7441eb06b1b1c"
  cudnn:
    "8.5":
      nvidia-cudnn:
        package: "nvidia-cudnn-cu11"
        version: "8.5.0.96"
        folder: "nvidia/cudnn/include"
        sha256: "79e33bbda86c43d8c11500a5150fcd2ec9387b7c091e744a081a5e887bf37f24"
    "8.6":
      nvidia-cudnn:
        package: "nvidia-cudnn-cu11"
        version: "8.6.0.163"
        folder: "nvidia/cudnn/include"
        sha256: "8c1515bfab4cf3dd20686557358d5bddc7849c08c5b3890307c34ec130029a42"
    "8.7":
      nvidia-cudnn:
        package: "nvidia-cudnn-cu11"
        version: "8.7.0.84"
        folder: "nvidia/cudnn/include"
        sha256: "9f3e8548678e9df00f8a487b32d9bff7a4611b9f3ba44143505230ef837115a3"
    "8.8":
      nvidia-cudnn:
        package: "nvidia-cudnn-cu12"
        version: "8.8.1.3"
        folder: "nvidia/cudnn/include"
        sha256: "00944001d35962f1a0c8a75e6dba6296a45527353c26bfe1b9351e952adeb46d"
    "8.9":
      nvidia-cudnn:
        package: "nvidia-cudnn-cu12"
        version: "8.9.7.29"
        folder: "nvidia/cudnn/include"
        sha256: "afe5747bbbed2d8cc6d3e5036a5014260bb565a683ce23eed42c035696f954ed"
    "9.0":
      nvidia-cudnn:
        package: "nvidia-cudnn-cu12"
        version: "9.0.0.312"
        folder: "nvidia/cudnn/include"
        sha256: "52f38e8ed15a733e6992a2ada89a326d917997a2fea615138c7ff506d2292872"
    "9.1":
      nvidia-cudnn:
        package: "nvidia-cudnn-cu12"
        version: "9.1.1.17"
        folder: "nvidia/cudnn/include"
        sha256: "87b3a6b9b8873fcaad2a25c4d37abb44bc86079bd891899bc92818b8c3222d82"
    "9.2":
      nvidia-cudnn:
        package: "nvidia-cudnn-cu12"
        version: "9.2.1.18"
        folder: "nvidia/cudnn/include"
        sha256: "1c4b9ae2130e6b607fa8bb03e1036dd7bd64c58e24a00ab9710dcf0d5a1c446b"
    "9.3":
      nvidia-cudnn:
        package: "nvidia-cudnn-cu12"
        version: "9.3.0.75"
        folder: "nvidia/cudnn/include"
        sha256: "f38fb286c707dcecaa416a65926b01e0274ae8771337ae7e37ef0b7f7ae06e86"
    "9.4":
      nvidia-cudnn:
        package: "nvidia-cudnn-cu12"
        version: "9.4.0.58"
        folder: "nvidia/cudnn/include"
        sha256: "6bf6d8241890d80c1708fa13181dabdab9442ecc8e2d3aed4de7d47fe75bfde5"
    "9.5":
      nvidia-cudnn:
        package: "nvidia-cudnn-cu12"
        version: "9.5.1.17"
        folder: "nvidia/cudnn/include"
        sha256: "ec7606e15b0cf8ea27dfed71bf88fcb9dfe2904aceb4a74fa8f15abdee1456ce"
    "9.6":
      nvidia-cudnn:
        package: "nvidia-cudnn-cu12"
        version: "9.6.0.74"
        folder: "nvidia/cudnn/include"
        sha256: "44537a454b5096daac47e631c59f16377b7ca39a85ae5bfe54c2ca57bf2f1906"
    "9.7":
      nvidia-cudnn:
        package: "nvidia-cudnn-cu12"
        version: "9.7.1.26"
        folder: "nvidia/cudnn/include"
        sha256: "b56380cca6959970516f0c1209cf6221f457f07cdaf07b8c8a8d6163758b7a40"
    "9.8":
      nvidia-cudnn:
        package: "nvidia-cudnn-cu12"
        version: "9.8.0.87"
        folder: "nvidia/cudnn/include"
        sha256: "f952b7fa7e3839fc08c97c41207baf82e9e97c90bcd06cb7c683334edd4c7f08"
    "9.9":
      nvidia-cudnn:
        package: "nvidia-cudnn-cu12"
        version: "9.9.0.52"
        folder: "nvidia/cudnn/include"
        sha256: "75cbfa7c542a11a189b848aa3db72b5b7184b59596e81f416635d771224b570b"
    "9.10":
      nvidia-cudnn:
        package: "nvidia-cudnn-cu12"
        version: "9.10.2.21"
        folder: "nvidia/cudnn/include"
        sha256: "d8515952e61777b62ea57ec3e1cb0e0368e52e1dc9e5e8ffd37736059232bc90"
    "9.11":
      nvidia-cudnn:
        package: "nvidia-cudnn-cu12"
        version: "9.11.1.4"
        folder: "nvidia/cudnn/include"
        sha256: "98cc4cd1d61ba42266c939bd445ef49cee0a4bf1cfe50fbcbfcb8dad4f6c1a5e"
    "9.12":
      nvidia-cudnn:
        package: "nvidia-cudnn-cu13"
        version: "9.12.0.46"
        folder: "nvidia/cudnn/include"
        sha256: "e74ca4c92633cee90864faf5daef9fa065f832eba1ba3f52c26d2eb5b3ce7c1c"
    "9.13":
      nvidia-cudnn:
        package: "nvidia-cudnn-cu13"
        version: "9.13.1.26"
        folder: "nvidia/cudnn/include"
        sha256: "278716908d1474f5c2f4a8747d14cb17ef12fb324199220a3b3bbd8644fd1409"
    "9.14":
      nvidia-cudnn:
        package: "nvidia-cudnn-cu13"
        version: "9.14.0.64"
        folder: "nvidia/cudnn/include"
        sha256: "ae50e9a40fff985e606e8bbe48a9924427c040bb9ba5fb43f7fe6da8931d07c0"
    "9.15":
      nvidia-cudnn:
        package: "nvidia-cudnn-cu13"
        version: "9.15.1.9"
        folder: "nvidia/cudnn/include"
        sha256: "f1b5ad5b75d900e5cfcd15f8cc50de36c6e6c4c09d63a932f5e625843241a69c"
    "9.16":
      nvidia-cudnn:
        package: "nvidia-cudnn-cu13"
        version: "9.16.0.29"
        folder: "nvidia/cudnn/include"
        sha256: "8d6ef03fe2efa75f5d88d249fcc2d0f319f34c8073f310b269d177da8e81dd49"
    "9.17":
      nvidia-cudnn:
        package: "nvidia-cudnn-cu13"
        version: "9.17.1.4"
        folder: "nvidia/cudnn/include"
        sha256: "c50cc50911cc3705c034e58be65c1617a9c5840454e05391274bb712b2dc29d8"
    "9.18":
      nvidia-cudnn:
        package: "nvidia-cudnn-cu13"
        version: "9.18.1.3"
        folder: "nvidia/cudnn/include"
        sha256: "0c36adceaac33b76df7ef1ded2d6d06b7d249f88857d0b4a221913d3fc09dc18"
    "9.19":
      nvidia-cudnn:
        package: "nvidia-cudnn-cu13"
        version: "9.19.1.2"
        folder: "nvidia/cudnn/include"
        sha256: "1719bf559df21e63210a896889446e0568f60ed2a0790f5a11363f70f59656b1"
    "9.20":
      nvidia-cudnn:
        package: "nvidia-cudnn-cu13"
        version: "9.20.0.48"
        folder: "nvidia/cudnn/include"
        sha256: "6d616829cff4d997dce52481785806e006cbe0bf03af4704d59a40f073cf595e"
    "9.21":
      nvidia-cudnn:
        package: "nvidia-cudnn-cu13"
        version: "9.21.1.3"
        folder: "nvidia/cudnn/include"
        sha256: "08557ac4f60c39547950f03784f77673834b285e35f8a8ba81e128912d0ebf2b"
    "9.22":
      nvidia-cudnn:
        package: "nvidia-cudnn-cu13"
        version: "9.22.0.52"
        folder: "nvidia/cudnn/include"
        sha256: "37bdc0262a3d8461a8b13b9e8512f1820305fcd20cedd8e7bc1e4da35d6d7735"
    "9.23":
      nvidia-cudnn:
        package: "nvidia-cudnn-cu13"
        version: "9.23.2.1"
        folder: "nvidia/cudnn/include"
        sha256: "aaebc8f87915afc4d78ba5ace9810bdf3b52ab90e75aa8eea0e456793f831c40"
    "9.24":
      nvidia-cudnn:
        package: "nvidia-cudnn-cu13"
        version: "9.24.1.1"
        folder: "nvidia/cudnn/include"
        sha256: "874e494f407b813143cfdc61e265bf8325a9e0d9feb84e9b4d2eaae3fcaf0fd5"
    "9.25":
      nvidia-cudnn:
        package: "nvidia-cudnn-cu13"
        version: "9.25.1.1"
        folder: "nvidia/cudnn/include"
        sha256: "20eb65cd5fc8ece53278b3e945b9e1c43ae92b15a51f2394c727e5c9f7e758ea"
    "9.26":
      nvidia-cudnn:
        package: "nvidia-cudnn-cu13"
        version: "9.26.1.1"
        folder: "nvidia/cudnn/include"
        sha256: "c9ec73172f37807e26a453e9a4c41d830cd25c71efe63bf1669bc4b709f4eea2"
    "9.27":
      nvidia-cudnn:
        package: "nvidia-cudnn-cu13"
        version: "9.27.0.42"
        folder: "nvidia/cudnn/include"
        sha256: "a310467e962f1ff4f9de0a9ab4e74abff01dd70898e4980c741369b1ef0f8027"
    "9.28":
      nvidia-cudnn:
        package: "nvidia-cudnn-cu13"
        version: "9.28.1.4"
        folder: "nvidia/cudnn/include"
        sha256: "950731f6402a47bc1d8a34d0b8dcc4e460cb1cdbefa75e6ff6585e0b7cab836c"
    "9.29":
      nvidia-cudnn:
        package: "nvidia-cudnn-cu13"
        version: "9.29.0.40"
        folder: "nvidia/cudnn/include"
        sha256: "4c436299354cf6b2717a1c31eea5a2b689871e7fb5cbd0d2198eb8615251e6df"
  hip:
    "5.7":
      tensorflow-rocm/tensorflow/include/external/local_config_rocm/rocm/rocm/include/hip:
        package: "tensorflow-rocm"
        version: "2.13.0.570"
        folder: "tensorflow/include/external/local_config_rocm/rocm/rocm/include"
        only: "hip"
        sha256: "9d352a0d6ac9bf6d2060fe4e095528f67f9f25341c94b4f41476b94b04943343"
      tensorflow-rocm/tensorflow/include/external/local_config_rocm/rocm/rocm/include/hipblas:
        package: "tensorflow-rocm"
        version: "2.13.0.570"
        folder: "tensorflow/include/external/local_config_rocm/rocm/rocm/include"
        only: "hipblas"
        sha256: "7bb9110c32c27e072e5de1f129638f80df02ed8deb9d8c1b5319a5a1d328f12a"
    "6.0":
      tensorflow-rocm/tensorflow/include/external/local_config_rocm/rocm/rocm/include/hip:
        package: "tensorflow-rocm"
        version: "2.14.0.600"
        folder: "tensorflow/include/external/local_config_rocm/rocm/rocm/include"
        only: "hip"
        sha256: "5ade8ec67051d67dbeaa573c41dce5c7e43a1e8b2c8cc1943e0bfca804bbd597"
      tensorflow-rocm/tensorflow/include/external/local_config_rocm/rocm/rocm/include/hipblas:
        package: "tensorflow-rocm"
        version: "2.14.0.600"
        folder: "tensorflow/include/external/local_config_rocm/rocm/rocm/include"
        only: "hipblas"
        sha256: "65fde9c4dc0e832771f3ae2c1e88dfd7dd5304bfacabe3c4577b0f77d6a5e80a"
    "6.1":
      triton:
        package: "triton"
        version: "3.2.0"
        folder: "triton/backends/amd/include"
        sha256: "4ac368568dd7414304c58138e97c3495692b24358833954944e6c65224abcdec"
    "6.2":
      triton:
        package: "triton"
        version: "3.5.1"
        folder: "triton/backends/amd/include"
        sha256: "aa36d21d07825d3c2750df510bf173e205b83b8a471f40a0702f0a0e6b7ea507"
    "6.4":
      libamdhip64-dev:
        package: "libamdhip64-dev"
        version: "6.4.3-5"
        source: "debian"
        path: "pool/main/r/rocm-hipamd/libamdhip64-dev_6.4.3-5_amd64.deb"
        folder: "usr/include"
        sha256: "f4aae40e213bca87f1e621dc1dc9ce4227b1b5cdb8e22eb85d2784d29704c443"
      libhipblas-common-dev:
        package: "libhipblas-common-dev"
        version: "7.1.0-1+b1"
        source: "debian"
        path: "pool/main/h/hipblas-common/libhipblas-common-dev_7.1.0-1+b1_amd64.deb"
        folder: "usr/include"
        sha256: "c030104836b2b516d99ccc239895100063930c79c29785ef0828a4c247b86f8c"
      libhipblas-dev:
        package: "libhipblas-dev"
        version: "6.4.4-1"
        source: "debian"
        path: "pool/main/h/hipblas/libhipblas-dev_6.4.4-1_amd64.deb"
        folder: "usr/include"
        sha256: "562563fb15ec3d253bb6b87775bc2f7dfdce5bd0ada4d7d92235ec234229dd0f"
    "7.1":
      triton:
        package: "triton"
        version: "3.6.0"
        folder: "triton/backends/amd/include"
        sha256: "8e8a38f95ffabca76a206f8657e7d90055a6488d5d690e106ade61a307e8f4cb"
    "7.2":
      libamdhip64-dev:
        package: "libamdhip64-dev"
        version: "7.2.4-1~exp2"
        source: "debian"
        path: "pool/main/r/rocm-hipamd/libamdhip64-dev_7.2.4-1~exp2_amd64.deb"
        folder: "usr/include"
        sha256: "baa0fd14a3f7683c4ee5b87912858d178037a834df2b91746828e031f217d8f5"
      libhipblas-common-dev:
        package: "libhipblas-common-dev"
        version: "7.2.4-1~exp1"
        source: "debian"
        path: "pool/main/h/hipblas-common/libhipblas-common-dev_7.2.4-1~exp1_amd64.deb"
        folder: "usr/include"
        sha256: "c030104836b2b516d99ccc239895100063930c79c29785ef0828a4c247b86f8c"
      libhipblas-dev:
        package: "libhipblas-dev"
        version: "7.2.4-1~exp1"
        source: "debian"
        path: "pool/main/h/hipblas/libhipblas-dev_7.2.4-1~exp1_amd64.deb"
        folder: "usr/include"
        sha256: "d74cdce7569a463389173926847f3b8fd02f4507863949b25dc0cb36e43aed04"
  nccl:
    "2.13":
      nvidia-nccl:
        package: "nvidia-nccl-cu11"
        version: "2.13.4"
        folder: "nvidia/nccl/include"
        sha256: "35b0a1ba2fb969c5d0ab955a29a52242750c4ecc65217133b2b19b721d575130"
    "2.14":
      nvidia-nccl:
        package: "nvidia-nccl-cu11"
        version: "2.14.3"
        folder: "nvidia/nccl/include"
        sha256: "b618e176f7e771226e188060ee2b93ed2e37f4f890af4a73ac0ec32fbe4c3c22"
    "2.15":
      nvidia-nccl:
        package: "nvidia-nccl-cu11"
        version: "2.15.5"
        folder: "nvidia/nccl/include"
        sha256: "3658345bdc4af7120a03a06045b92020e0b3abbc907219f1c3f42a0efb5a466e"
    "2.16":
      nvidia-nccl:
        package: "nvidia-nccl-cu12"
        version: "2.16.5"
        folder: "nvidia/nccl/include"
        sha256: "25676f329fa40708232d409519b2f53c45e1317c78cc96625cbde952430407ac"
    "2.17":
      nvidia-nccl:
        package: "nvidia-nccl-cu12"
        version: "2.17.1"
        folder: "nvidia/nccl/include"
        sha256: "f24e50d51ee3d9e8d6e555a982f93cf3522e7721aeab4393c92bace0d8bccd10"
    "2.18":
      nvidia-nccl:
        package: "nvidia-nccl-cu12"
        version: "2.18.3"
        folder: "nvidia/nccl/include"
        sha256: "df82c0d6cdda199b592d2a73f7dfd4e0f3a9d5c96e85d909c112c24d29dc2504"
    "2.19":
      nvidia-nccl:
        package: "nvidia-nccl-cu12"
        version: "2.19.3"
        folder: "nvidia/nccl/include"
        sha256: "4ba17e7522879595f734fd4ca12dc68e5a76afc916c196cc85175db8257a687b"
    "2.20":
      nvidia-nccl:
        package: "nvidia-nccl-cu12"
        version: "2.20.5"
        folder: "nvidia/nccl/include"
        sha256: "36bdb1f10b09e9861376098c45e934c2a90b61c6004651f1369123bda993da19"
    "2.21":
      nvidia-nccl:
        package: "nvidia-nccl-cu12"
        version: "2.21.5"
        folder: "nvidia/nccl/include"
        sha256: "3bfbb614967470a22eb77ddd00e5f275e4abe2c627ab918daa05349b946ac782"
    "2.22":
      nvidia-nccl:
        package: "nvidia-nccl-cu12"
        version: "2.22.3"
        folder: "nvidia/nccl/include"
        sha256: "034b7a22864a96ee42ac1c9b7031e3c681dc4141a0692d6e9ba74a73df44e602"
    "2.23":
      nvidia-nccl:
        package: "nvidia-nccl-cu12"
        version: "2.23.4"
        folder: "nvidia/nccl/include"
        sha256: "3e7232b0a815272c9cb75b7a23d2f48fdc49aa19ef5926064ad0a69601410137"
    "2.24":
      nvidia-nccl:
        package: "nvidia-nccl-cu12"
        version: "2.24.3"
        folder: "nvidia/nccl/include"
        sha256: "d35bc2d7837e2fad62bedb79e87c50695896597a6b2ffeb0d39fddd1085b3ba4"
    "2.25":
      nvidia-nccl:
        package: "nvidia-nccl-cu12"
        version: "2.25.1.post1"
        folder: "nvidia/nccl/include"
        sha256: "a108bc08e6a63da99d4b34df5ca4020a363ac4c8fe7cdbb4ecbef668653ac43c"
    "2.26":
      nvidia-nccl:
        package: "nvidia-nccl-cu12"
        version: "2.26.5"
        folder: "nvidia/nccl/include"
        sha256: "fabb2eed2368653165a47a1e416acdca9bb8fde06fa8799d20fcfff43b073f3f"
    "2.27":
      nvidia-nccl:
        package: "nvidia-nccl-cu13"
        version: "2.27.7"
        folder: "nvidia/nccl/include"
        sha256: "f60c2886730d6c4c9dab2a57377ef5670693231c8b9050013dba5e80ed42c4b4"
    "2.28":
      nvidia-nccl:
        package: "nvidia-nccl-cu13"
        version: "2.28.9"
        folder: "nvidia/nccl/include"
        sha256: "a5c781d9950a6f672610b0b4e35703a7c288a7cb02c3c39ca63d61385a3e5383"
    "2.29":
      nvidia-nccl:
        package: "nvidia-nccl-cu13"
        version: "2.29.7"
        folder: "nvidia/nccl/include"
        sha256: "92afd7f3ee9d37c0bcdf7a678c12dd1d130ff6a55d21f45bfb0b2dec4281ab55"
    "2.30":
      nvidia-nccl:
        package: "nvidia-nccl-cu13"
        version: "2.30.7"
        folder: "nvidia/nccl/include"
        sha256: "baab30822db90fb7246113a5332775ef2814cef8ff927e3cf7ea1ac5a0254c21"
    "2.31":
      nvidia-nccl:
        package: "nvidia-nccl-cu13"
        version: "2.31.2"
        folder: "nvidia/nccl/include"
        sha256: "af0a8a4176ec54ba825afb076a60a8393a8b703336e12a86395d02bcbe3fa2b5"
    "2.32":
      nvidia-nccl:
        package: "nvidia-nccl-cu13"
        version: "2.32.7"
        folder: "nvidia/nccl/include"
        sha256: "f78fa0628fa7aae82856501b9258a3cb034168c1972de5ef4ff8acfca1662a0d"
  rccl:
    "2.17":
      tensorflow-rocm/tensorflow/include/external/local_config_rocm/rocm/rocm/include/rccl:
        package: "tensorflow-rocm"
        version: "2.13.0.570"
        folder: "tensorflow/include/external/local_config_rocm/rocm/rocm/include"
        only: "rccl"
        sha256: "dec97b1fdabecf33fc97ad2038984a763717c2de3aff02c2bcd18fd828ef0ee9"
    "2.18":
      tensorflow-rocm/tensorflow/include/external/local_config_rocm/rocm/rocm/include/rccl:
        package: "tensorflow-rocm"
        version: "2.14.0.600"
        folder: "tensorflow/include/external/local_config_rocm/rocm/rocm/include"
        only: "rccl"
        sha256: "c334421271749e0b379d3ff4d7654b1141680a0a0f74d2d39211eabbb55ed9a1"
    "2.27":
      librccl-dev:
        package: "librccl-dev"
        version: "7.2.4-1~exp3"
        source: "debian"
        path: "pool/main/r/rccl/librccl-dev_7.2.4-1~exp3_amd64.deb"
        folder: "usr/include"
        sha256: "85b5305aaac8d90c27c46a39df4ad65a6d564f19039fcd69ba2e9f65e0c54c70"
  rocm:
    "5.7":
      tensorflow-rocm/tensorflow/include/external/local_config_rocm/rocm/rocm/include/amd_smi:
        package: "tensorflow-rocm"
        version: "2.13.0.570"
        folder: "tensorflow/include/external/local_config_rocm/rocm/rocm/include"
        only: "amd_smi"
        sha256: "ada9222dc73ade5dda325fcf5aba034428749deaa35c4fd23e2ff39d426c22e7"
    "6.0":
      tensorflow-rocm/tensorflow/include/external/local_config_rocm/rocm/rocm/include/amd_smi:
        package: "tensorflow-rocm"
        version: "2.14.0.600"
        folder: "tensorflow/include/external/local_config_rocm/rocm/rocm/include"
        only: "amd_smi"
        sha256: "d5bc20e798f22f993dd1418ceae8eb9745b11c84b54d00315f1298e58922d70c"
    "6.1":
      libamd-smi-dev:
        package: "libamd-smi-dev"
        version: "6.1.2+ds-2"
        source: "debian"
        path: "pool/main/a/amdsmi/libamd-smi-dev_6.1.2+ds-2_amd64.deb"
        folder: "usr/include"
        sha256: "381d23159632c852fad312c949417ca935cf708fe66b38a62474fad515f9999d"
    "10.1":
      libamd-smi-dev:
        package: "libamd-smi-dev"
        version: "10.1-1"
        source: "debian"
        path: "pool/main/a/amdsmi/libamd-smi-dev_10.1-1_amd64.deb"
        folder: "usr/include"
        sha256: "172e2fbac865d5112d71f459b4e19705cef00b38f131758519ee9c18d15d3a9b"
