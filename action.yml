name: schedlab check
description: Fails unless your manifests would roll out on Kubernetes. Needs no cluster.

inputs:
  files:
    description: Files and folders, separated by spaces or one on each line
    required: true
  baseline:
    description: A dump of the cluster to apply the files to, so that only what they make worse fails
  kubernetes:
    description: The release, such as "1.34"
  namespace:
    description: The namespace of objects that name none
  provider:
    description: eks, gke, aks, openshift or none; by default it is read off the nodes
  apply:
    description: client-side, server-side, helm3 or helm4; by default the dump shows it
  allow-unknown:
    description: If true, a case that cannot be judged does not fail the job
  seeds:
    description: How many runs to make, each with other tie-breaks
  junit:
    description: A file to write JUnit XML to
  archive:
    description: An archive from ci/package, in place of the release's

runs:
  using: composite
  steps:
    - shell: bash
      run: '"$GITHUB_ACTION_PATH/packaging/action.sh"'
      env:
        REPOSITORY: ${{ github.action_repository }}
        FILES: ${{ inputs.files }}
        BASELINE: ${{ inputs.baseline }}
        KUBERNETES: ${{ inputs.kubernetes }}
        NAMESPACE: ${{ inputs.namespace }}
        PROVIDER: ${{ inputs.provider }}
        APPLY: ${{ inputs.apply }}
        ALLOW_UNKNOWN: ${{ inputs.allow-unknown }}
        SEEDS: ${{ inputs.seeds }}
        JUNIT: ${{ inputs.junit }}
        ARCHIVE: ${{ inputs.archive }}
