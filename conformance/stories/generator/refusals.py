"""Manifests that the API server refuses, and their valid twins."""

from __future__ import annotations

import copy

from . import storage
from .autoscalers import autoscaler
from .draft import Draft, Variant
from .drains import budget
from .manifests import MAIN, POD, at, bump_image, claim_spec, container, make, mount, put, rolling

# A field with a value that is refused, and a field with a value that is taken.
Twins = tuple[str, object, str, object]
PROBE = {"httpGet": {"port": 80}}
SCHEMA: list[Twins] = [
    (f"{MAIN}.imagePullpolicy", "Always", f"{MAIN}.imagePullPolicy", "Always"),
    (f"{MAIN}.resources.request", {"cpu": "1"}, f"{MAIN}.resources.limits", {"cpu": "1"}),
    ("spec.nodeSelector", {"pool": "general"}, f"{POD}.nodeSelector", {"pool": "general"}),
    (f"{MAIN}.tolerations", [{"operator": "Exists"}], f"{POD}.tolerations", [{"operator": "Exists"}]),
    (f"{POD}.securityContext.privileged", False, f"{MAIN}.securityContext.privileged", False),
    (f"{MAIN}.env", [{"name": "PORT", "value": 80}], f"{MAIN}.env", [{"name": "PORT", "value": "80"}]),
    (f"{MAIN}.ports", [{"containerPort": "80"}], f"{MAIN}.ports", [{"containerPort": 80}]),
    (f"{MAIN}.args", "--verbose", f"{MAIN}.args", ["--verbose"]),
]
# A field, a value that is refused, and one that is taken.
VALUES: list[tuple[str, object, object]] = [
    (f"{MAIN}.resources.limits.cpu", "100m", "1"),
    (f"{MAIN}.resources.limits.memory", "1GB", "1G"),
    (f"{MAIN}.imagePullPolicy", "always", "Always"),
    (f"{MAIN}.name", "Server", "server"),
    (f"{MAIN}.ports", [{"name": "prometheus-metrics", "containerPort": 90}], [{"name": "m", "containerPort": 90}]),
    (f"{MAIN}.ports", [{"containerPort": 65536}], [{"containerPort": 65535}]),
    (f"{MAIN}.livenessProbe", PROBE | {"successThreshold": 2}, PROBE | {"successThreshold": 1}),
    (f"{MAIN}.readinessProbe", PROBE | {"tcpSocket": {"port": 80}}, PROBE),
    (f"{POD}.restartPolicy", "OnFailure", "Always"),
    (f"{POD}.activeDeadlineSeconds", 600, None),
    (f"{POD}.tolerations", [{"key": "a", "operator": "Exists", "value": "b"}], [{"key": "a", "operator": "Exists"}]),
    ("spec.strategy", rolling(0, 0), rolling(0, 2)),
    ("spec.template.metadata.labels.version", "1.0+build", "1.0-build"),
    ("spec.minReadySeconds", 600, 0),
]


def rolled(draft: Draft) -> None:
    draft.existing(strategy=rolling(0, 1))
    bump_image(draft.new)


def schema(draft: Draft) -> None:
    rolled(draft)
    bad_path, bad, good_path, good = draft.dice.choice(SCHEMA)
    put(draft.new, *copy.deepcopy((bad_path, bad) if draft.short() else (good_path, good)))


def value(draft: Draft) -> None:
    rolled(draft)
    path, bad, good = draft.dice.choice(VALUES)
    put(draft.new, path, copy.deepcopy(bad if draft.short() else good))


def selector(draft: Draft) -> None:
    rolled(draft)
    put(draft.new, "spec.template.metadata.labels.tier", "front")
    if draft.short():
        put(draft.new, "spec.selector.matchLabels.tier", "front")


def mounted(draft: Draft) -> None:
    rolled(draft)
    mount(draft.new, None if draft.short() else {"emptyDir": {}})


def twin_containers(draft: Draft) -> None:
    rolled(draft)
    put(draft.new, f"{POD}.initContainers", [container(draft.app if draft.short() else "setup", 10)])


def companion(draft: Draft) -> None:
    """The fault is in an object that comes with the workload."""
    rolled(draft)
    service = make("Service", draft.app, draft.namespace, spec={"ports": [{"port": 80}]})
    item, path, bad = draft.dice.pick(
        (budget(draft, maxUnavailable=1), "apiVersion", "policy/v1beta1"),
        (budget(draft, maxUnavailable=1), "spec.minAvailable", 1),
        (autoscaler(draft, 1), "apiVersion", "autoscaling/v2beta2"),
        (autoscaler(draft, 2), "spec.maxReplicas", 1),
        (service, "metadata.name", f"2{draft.app}"),
        (service, "spec.ports", [{"port": 80}, {"port": 443}]),
    )
    if draft.short():
        put(item, path, bad)
    draft.plan.change.append(item)


def job_template(draft: Draft) -> None:
    draft.existing("Job")
    if draft.short():
        bump_image(draft.new)
    else:
        put(draft.new, "spec.backoffLimit", 2)


def stateful_field(draft: Draft) -> None:
    storage.disk_class(draft)
    draft.replicas = 2
    draft.existing("StatefulSet", lambda item: mount(item, template=claim_spec(storage.CLASS)))
    bump_image(draft.new)
    if draft.short():
        path, other = draft.dice.pick(
            ("spec.volumeClaimTemplates.0.spec.resources.requests.storage", "20Gi"),
            ("spec.serviceName", "headless"),
            ("spec.podManagementPolicy", "Parallel"),
        )
        put(draft.new, path, other)
    else:
        at(draft.new, "spec")["podManagementPolicy"] = "OrderedReady"


VARIANTS: list[Variant] = [
    schema,
    value,
    companion,
    selector,
    value,
    stateful_field,
    schema,
    mounted,
    value,
    job_template,
    companion,
    twin_containers,
]
