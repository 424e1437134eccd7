# To play the stories whose changes Helm 4 applies.
channels:
  - conda-forge
dependencies:
  - kubernetes-helm=4.2.0
