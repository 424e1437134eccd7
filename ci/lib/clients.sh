# shellcheck shell=bash
# Needs toolchain.sh.

# Installs the programs that apply a story's change, and names them in KUBECTL, HELM3 and HELM4.
install_clients() {
  KUBECTL=$(environment ci/kubectl.yml)/bin/kubectl
  HELM3=$(environment ci/helm3.yml)/bin/helm
  HELM4=$(environment ci/helm4.yml)/bin/helm
  export KUBECTL HELM3 HELM4
}
