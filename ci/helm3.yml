# To play the stories whose changes Helm 3 applies.
channels:
  - conda-forge
dependencies:
  - kubernetes-helm=3.19.0
