name: schedlab check
description: Fails unless Kubernetes' scheduler would place the pods of your manifests. Needs no cluster.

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
        SEEDS: ${{ inputs.seeds }}
        JUNIT: ${{ inputs.junit }}
        ARCHIVE: ${{ inputs.archive }}
