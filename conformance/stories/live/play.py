"""Turns a plan into a story: the dump, the change, and what the cluster did."""

from __future__ import annotations

import dataclasses

from control_plane import Object, Refused
from differential.fixture import to_yaml

from ..plan import Plan, Unplayable, identity
from .clients import ClientError, Clients
from .cluster import Cluster
from .drain import drain
from .store import condition, holds
from .workloads import standings

REFUSALS = ("FailedCreate", "FailedAttachVolume", "ProvisioningFailed", "Preempted")


class Player:
    """Keeps its cluster from one story to the next, unless that needs another API server or has gone wrong."""

    def __init__(self) -> None:
        self._cluster: Cluster | None = None

    def close(self) -> None:
        if self._cluster:
            self._cluster.close()
        self._cluster = None

    def play(self, plan: Plan) -> Object:
        if self._cluster and self._cluster.eks != plan.eks:
            self.close()
        cluster = self._cluster = self._cluster or Cluster(plan.eks)
        try:
            cluster.reset()
            return play(cluster, plan)
        except (OSError, TimeoutError):
            self.close()
            raise


def play(cluster: Cluster, plan: Plan) -> Object:
    clients = Clients(cluster.plane.folder, plan)
    try:
        set_up(cluster, clients, plan)
        dump = clients.dump()
        items, text = clients.change()
    except (Refused, ClientError) as error:
        raise Unplayable(f"the cluster could not be set up: {error}") from error
    version = cluster.plane.call("GET", "/version")["gitVersion"].removeprefix("v")
    story = {key: getattr(plan, key) for key in ("name", "families", "variant", "method")} | {"kubernetes": version}
    story |= outcome(cluster, clients, plan, items) | {"change": text}
    if plan.drain:
        steps = [{"drain": {"node": plan.drain}}]
        story["scenario"] = to_yaml({"apiVersion": "schedlab/v1", "kind": "Scenario", "steps": steps})
    return story | {"dump": dump, "plan": dataclasses.asdict(plan)}


def set_up(cluster: Cluster, clients: Clients, plan: Plan) -> None:
    with cluster.held_still():
        for item in ([cluster.webhook.configure(plan.sidecar)] if plan.sidecar else []) + plan.cluster:
            cluster.create(item)
    cluster.settle()
    if plan.before:
        with cluster.held_still():
            clients.apply(plan.before)
    cluster.settle_for_good()
    for action in plan.meanwhile:
        act(cluster, clients, action)
        cluster.settle_for_good()
    if plan.leaving:
        cluster.kubelets.linger = True
        clients.kubectl("scale", "deployment", *plan.leaving, "--replicas=0")
        cluster.settle_for_good()
    if not cluster.is_healthy():
        ailing = {"/".join(name): one for name, one in standings(cluster.store).items() if not one.is_healthy}
        raise Unplayable(f"the cluster is not healthy before the change: {ailing}, {causes(cluster)}")


def act(cluster: Cluster, clients: Clients, action: Object) -> None:
    match action:
        case {"create": items}:
            for item in items:
                cluster.create(item)
        case {"kubectl": arguments}:
            clients.kubectl(*arguments)
        case {"end": {"app": app, "exitCode": exit_code}}:
            running = [pod for pod in cluster.store.all("Pod") if holds(pod, "Ready")]
            if not (chosen := [pod for pod in running if pod["metadata"].get("labels", {}).get("app") == app]):
                raise Unplayable(f"no pod of {app} runs")
            cluster.kubelets.end(chosen[0], exit_code)
        case _:
            raise Unplayable(f"{action} is no action")


def outcome(cluster: Cluster, clients: Clients, plan: Plan, items: list[Object]) -> Object:
    before = standings(cluster.store)
    try:
        with cluster.held_still():
            clients.apply(items)
    except ClientError as error:
        return {"verdict": "refused", "workloads": [], "causes": [str(error)]}
    cluster.kubelets.linger = False
    cluster.settle_for_good()
    blocked = drain(cluster, clients, plan.drain) if plan.drain else None
    if plan.drain:
        cluster.settle_for_good()
    named = set(map(identity, items))
    workloads = [
        dict(zip(("kind", "namespace", "name"), name, strict=True)) | dataclasses.asdict(after)
        for name, after in standings(cluster.store).items()
        if plan.drain or name in named or after != before.get(name)
    ]
    if cluster.is_healthy() and not blocked:
        return {"verdict": "passes", "workloads": workloads, "causes": []}
    return {"verdict": "fails", "workloads": workloads, "causes": ([blocked] if blocked else []) + causes(cluster)}


def causes(cluster: Cluster) -> list[str]:
    """What the cluster has said. An event may be about a refusal that was later overcome."""
    said = [condition(pod, "PodScheduled").get("message") for pod in cluster.store.all("Pod")]
    said += [condition(job, "Failed").get("message") for job in cluster.store.all("Job")]
    events = cluster.plane.call("GET", "/api/v1/events")["items"]
    said += {event["reason"]: event["message"] for event in events if event["reason"] in REFUSALS}.values()
    return list(dict.fromkeys(filter(None, said)))
