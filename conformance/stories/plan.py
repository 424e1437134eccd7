"""What is done to a cluster in one story. It is plain data, so it is saved with the story and can be shrunk."""

from __future__ import annotations

from dataclasses import dataclass, field

from control_plane import Object


class Unplayable(RuntimeError):
    """The plan does not lead to a healthy cluster that comes to rest."""


@dataclass
class Plan:
    """Its parts happen in this order. The cluster comes to rest after `before`, and after each later action.

    An action in `meanwhile` has one key:
        create    objects that an administrator makes
        kubectl   the arguments of a command, in the plan's namespace
        end       {app, exitCode}: the containers of one running pod with that `app` label end
    """

    name: str
    families: list[str]
    variant: str
    method: str  # client-side, server-side, helm3, helm4 or export
    namespace: str
    eks: bool = False  # Whether the API server runs ExtendedResourceToleration.
    sidecar: Object | None = None  # {field, container, tolerations?, selectors}: what a webhook adds, to which pods
    cluster: list[Object] = field(default_factory=list)  # An administrator makes these.
    before: list[Object] = field(default_factory=list)  # These are applied by `method`.
    meanwhile: list[Object] = field(default_factory=list)
    leaving: list[str] = field(default_factory=list)  # Deployments whose pods are still terminating in the dump
    change: list[Object] = field(default_factory=list)
    drain: str | None = None


def identity(item: Object) -> tuple[str, str, str]:
    return item["kind"], item["metadata"].get("namespace", ""), item["metadata"]["name"]
