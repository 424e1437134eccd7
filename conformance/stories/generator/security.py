"""Pod Security. The namespace gets its label once the old pods run."""

from __future__ import annotations

import copy

from control_plane import Object

from . import rollouts
from .draft import Draft, Variant
from .manifests import MAIN, POD, at, put

LABEL = "pod-security.kubernetes.io"
CONTEXT = f"{MAIN}.securityContext"
HARDENED = {
    "runAsNonRoot": True,
    "allowPrivilegeEscalation": False,
    "capabilities": {"drop": ["ALL"]},
    "seccompProfile": {"type": "RuntimeDefault"},
}
# A field, a value that the level forbids, and one that it allows.
BASELINE: list[tuple[str, object, object]] = [
    (f"{CONTEXT}.privileged", True, False),
    (f"{CONTEXT}.capabilities.add", ["NET_ADMIN"], ["CHOWN"]),
    (f"{CONTEXT}.seccompProfile.type", "Unconfined", "RuntimeDefault"),
    (f"{CONTEXT}.appArmorProfile.type", "Unconfined", "RuntimeDefault"),
    (f"{CONTEXT}.seLinuxOptions.type", "spc_t", "container_t"),
    (f"{POD}.hostPID", True, False),
    (f"{POD}.hostNetwork", True, False),
    (f"{POD}.volumes", [{"name": "logs", "hostPath": {"path": "/var/log"}}], [{"name": "logs", "emptyDir": {}}]),
    (
        f"{POD}.securityContext.sysctls",
        [{"name": "net.core.somaxconn", "value": "1"}],
        [{"name": "net.ipv4.tcp_syncookies", "value": "1"}],
    ),
]
RESTRICTED: list[tuple[str, object, object]] = [
    (f"{CONTEXT}.runAsUser", 0, 1000),
    (f"{CONTEXT}.runAsNonRoot", None, True),
    (f"{CONTEXT}.allowPrivilegeEscalation", None, False),
    (f"{CONTEXT}.capabilities.add", ["CHOWN"], ["NET_BIND_SERVICE"]),
    (f"{CONTEXT}.capabilities.drop", ["NET_RAW"], ["ALL"]),
    (f"{CONTEXT}.seccompProfile", None, {"type": "Localhost", "localhostProfile": "app.json"}),
    (f"{POD}.volumes", [{"name": "v", "nfs": {"server": "files", "path": "/"}}], [{"name": "v", "emptyDir": {}}]),
]


def label(draft: Draft, labels: dict[str, str]) -> None:
    draft.count("pod-security")
    pairs = [f"{LABEL}/{key}={value}" for key, value in labels.items()]
    draft.last.append({"kubectl": ["label", "namespace", draft.namespace, *pairs]})


def harden(container: Object) -> None:
    container["securityContext"] = copy.deepcopy(HARDENED)


def roll(draft: Draft) -> None:
    draft.dice.pick(rollouts.surge, rollouts.new_workload, rollouts.grown_in_place, rollouts.stateful_grown)(draft)


def draw(draft: Draft, rules: list[tuple[str, object, object]]) -> None:
    path, forbidden, allowed = draft.dice.choice(rules)
    put(draft.new, path, copy.deepcopy(forbidden if draft.short() else allowed))


def with_pod_security(draft: Draft) -> None:
    """Adds the baseline level to any story."""
    label(draft, {"enforce": "baseline", "warn": "restricted"})


def baseline(draft: Draft) -> None:
    roll(draft)
    draw(draft, BASELINE)
    label(draft, {"enforce": "baseline"})


def restricted(draft: Draft) -> None:
    roll(draft)
    harden(at(draft.new, MAIN))
    draw(draft, RESTRICTED)
    if draft.plan.sidecar and draft.dice.chance(0.6):
        harden(draft.plan.sidecar["container"])
    label(draft, {"enforce": "restricted"})


def not_enforced(draft: Draft) -> None:
    roll(draft)
    label(draft, {"enforce" if draft.short() else draft.dice.pick("warn", "audit"): "restricted"})


def older_version(draft: Draft) -> None:
    """Capabilities must be dropped since 1.22."""
    roll(draft)
    for container in (at(draft.new, MAIN), *([draft.plan.sidecar["container"]] if draft.plan.sidecar else [])):
        harden(container)
    put(draft.new, f"{CONTEXT}.capabilities", None)
    label(draft, {"enforce": "restricted", "enforce-version": "v1.22" if draft.short() else "v1.21"})


def tightened(draft: Draft) -> None:
    """The change brings the label, and leaves the template as it is."""
    draft.plan.method = draft.dice.pick("client-side", "server-side")  # Helm would want to own the namespace.
    rollouts.scale_up(draft)
    level = "restricted" if draft.short() else "baseline"
    home = copy.deepcopy(draft.home)
    at(home, "metadata.labels")[f"{LABEL}/enforce"] = level
    draft.plan.change.insert(0, home)


VARIANTS: list[Variant] = [baseline, restricted, tightened, baseline, restricted, not_enforced, older_version]
