"""Checks a result of one of the race's workloads, without schedlab's help."""

from collections import Counter

from objects import REQUIRED, ZONE, Object


def is_pending(item: Object) -> bool:
    return item["kind"] == "Pod" and "nodeName" not in item["spec"]


def free_devices(objects: list[Object]) -> set[tuple[str, ...]]:
    """Each with its node, driver and pool."""
    slices = [item["spec"] for item in objects if item["kind"] == "ResourceSlice"]
    return {(s["nodeName"], s["driver"], s["pool"]["name"], device["name"]) for s in slices for device in s["devices"]}


def misplaced(objects: list[Object], result: Object) -> list[str]:
    """The pending pods that have no node, or one where their requests, claims or required rules are not met."""
    nodes = {item["metadata"]["name"]: item for item in objects if item["kind"] == "Node"}
    outcomes = {pod["name"]: pod for pod in result["pods"]}
    milli_cpu: Counter[str] = Counter()
    mebibytes: Counter[str] = Counter()
    peers: Counter[tuple[str, str]] = Counter()  # By app, and by node or zone.
    zones = {item["metadata"]["labels"][ZONE] for item in nodes.values()}
    free = free_devices(objects)
    wrong = []
    # Running pods come first, and the others in the order in which they are scheduled.
    for pod in (item for item in objects if item["kind"] == "Pod"):
        name, app, spec = pod["metadata"]["name"], pod["metadata"]["labels"]["app"], pod["spec"]
        outcome = outcomes.get(name, {"status": "Running", "node": spec.get("nodeName")})
        if is_pending(pod) and outcome["status"] != "Scheduled":
            wrong.append(name)
            continue
        if outcome["status"] == "Preempted":
            continue
        host, requests = outcome["node"], spec["containers"][0]["resources"]["requests"]
        labels, room = nodes[host]["metadata"]["labels"], nodes[host]["status"]["allocatable"]
        milli_cpu[host] += int(requests["cpu"].removesuffix("m"))
        mebibytes[host] += int(requests["memory"].removesuffix("Mi"))
        peers.update([(app, host), (app, labels[ZONE])])
        skew = peers[app, labels[ZONE]] - min(peers[app, zone] for zone in zones)
        given = [device for claim in outcome.get("claims", []) for device in claim["devices"]]
        taken = free & {(host, device["driver"], device["pool"], device["device"]) for device in given}
        free -= taken
        rules = [
            len(taken) == len(given) == len(spec.get("resourceClaims", [])),  # Each claim is for one device.
            milli_cpu[host] <= int(room["cpu"]) * 1000,
            mebibytes[host] <= int(room["memory"].removesuffix("Gi")) * 1024,
            all(labels[key] == value for key, value in spec.get("nodeSelector", {}).items()),
            "tolerations" in spec or not nodes[host]["spec"].get("taints"),
            peers[app, host] == 1 or REQUIRED not in spec.get("affinity", {}).get("podAntiAffinity", {}),
            *(
                skew <= rule["maxSkew"]
                for rule in spec.get("topologySpreadConstraints", [])
                if rule["topologyKey"] == ZONE
            ),
        ]
        if is_pending(pod) and not all(rules):
            wrong.append(name)
    return wrong
