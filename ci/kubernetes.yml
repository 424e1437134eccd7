# The real programs that the tests in conformance/ compare with.
channels:
  - conda-forge
dependencies:
  - etcd=3.4.16
  - kubernetes-server=1.34.3
