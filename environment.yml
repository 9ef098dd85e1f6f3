# Everything that the course needs, for any Linux, with no root: see docs/machines.md.
#
#   micromamba create -f environment.yml
#   micromamba activate unblock
name: unblock
channels:
  - conda-forge
  - nodefaults
dependencies:
  # To build
  - gxx>=12
  - cmake>=3.22
  - ninja
  # For the steps
  - fmt>=9
  - icu
  - jansson>=2.14
  - libboost-devel>=1.74
  - libsqlite
  - libxml2-devel
  - openssl>=3
  - uriparser>=0.9.7
  - zlib
  # For the tests, benchmarks and labs
  - benchmark
  - gtest>=1.12
  - libpq
  - liburing
  - procps-ng
  - strace
