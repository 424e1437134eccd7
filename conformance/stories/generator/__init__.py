"""Random plans. A seed always gives the same one. Consecutive seeds take the families and their variants in turn."""

from __future__ import annotations

import json
from collections.abc import Sequence
from dataclasses import asdict, dataclass

from ..plan import Plan
from . import applying, autoscalers, drains, gpus, missing, quotas, refusals, rollouts, security, sidecars, storage
from . import terminating as leaving
from .draft import Draft, Variant

KUBECTL = ("client-side", "server-side")
HELM = ("helm3", "helm4")
ANY = (*KUBECTL, *KUBECTL, *HELM)
# What can be added to a story of another family. They are drawn in this order, and the sidecar before the variant.
MIXES: dict[str, Variant] = {
    "hpa": autoscalers.with_autoscaler,
    "quota": quotas.with_quota,
    "terminating": leaving.with_leaving_pods,
    "pod-security": security.with_pod_security,
}
MIX_CHANCE = 0.22
EVERY_MIX = "sidecar hpa quota terminating pod-security"


@dataclass(frozen=True)
class Family:
    variants: Sequence[Variant]
    methods: Sequence[str]
    mixes: str


FAMILIES = {
    "client-side": Family(applying.VARIANTS, ["client-side"], EVERY_MIX),
    "server-side": Family(applying.VARIANTS, ["server-side"], EVERY_MIX),
    "helm": Family(applying.VARIANTS, HELM, EVERY_MIX),
    "export": Family(rollouts.VARIANTS, ["export"], "sidecar quota terminating"),
    "quota": Family(quotas.VARIANTS, ANY, "sidecar pod-security"),
    "sidecar": Family(sidecars.VARIANTS, ANY, "hpa quota terminating"),
    "hpa": Family(autoscalers.VARIANTS, ANY, "sidecar quota terminating"),
    "pod-security": Family(security.VARIANTS, ANY, "sidecar quota"),
    # Helm orders objects by kind and takes unknown fields, and the dump cannot tell that it installs a new workload.
    "missing": Family(missing.VARIANTS, KUBECTL, ""),
    "refused": Family(refusals.VARIANTS, KUBECTL, ""),
    "attachment": Family(storage.ATTACHMENT, ANY, "sidecar quota"),
    "provisioning": Family(storage.PROVISIONING, ANY, "sidecar quota"),
    "terminating": Family(leaving.VARIANTS, ANY, "sidecar hpa quota"),
    "drain": Family(drains.VARIANTS, ANY, "sidecar quota"),
    "job-drain": Family(drains.JOBS, ANY, "sidecar"),
    "gpu-toleration": Family(gpus.VARIANTS, ANY, "sidecar quota"),
    "rollout": Family(rollouts.VARIANTS[::-1], ANY, EVERY_MIX),
}


def generate(seed: int) -> Plan:
    turn, index = divmod(seed, len(FAMILIES))
    name, family = list(FAMILIES.items())[index]
    variant = family.variants[turn % len(family.variants)]
    draft = Draft(seed, name, family.methods)
    mixes = [one for one in family.mixes.split() if draft.dice.chance(MIX_CHANCE)]
    if "sidecar" in (name, *mixes):
        sidecars.with_sidecar(draft)
    variant(draft)
    for mix, add in MIXES.items():
        if mix in mixes:
            add(draft)
    plan = draft.finish()
    plan.variant = "+".join([variant.__name__.replace("_", "-"), *plan.families[1:]])
    return Plan(**json.loads(json.dumps(asdict(plan))))  # So that no two parts share an object.
