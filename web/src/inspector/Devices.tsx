import type { DeviceView, Gauge, Holder, PoolView } from "schedlab";
import { Badge } from "../components/Badge";
import { Capped, Some } from "../components/Capped";
import { Notice } from "../components/Notice";
import { Place } from "../components/Place";
import { Table } from "../components/Table";
import { Taint } from "../components/Taint";
import { countOf, formatAmounts, formatNumber, shortName } from "../format";
import { useAnswer } from "../state/answers";
import { Refs, Section } from "./parts";

/** The devices that a node reaches, and who holds them. */
export function Devices({ node, step }: { node: string; step: number }) {
  const pools = useAnswer((api) => api.devices({ step }, node), [step, node]).value?.pools ?? [];
  if (pools.length === 0) return null;
  return (
    <Section title="Devices">
      <Capped items={pools} cap={6} noun="pools">
        {(shown) => shown.map((pool) => <Pool key={`${pool.driver}/${pool.name}`} {...pool} />)}
      </Capped>
    </Section>
  );
}

const holds = ({ adminAccess }: Holder) => !adminAccess;
const formatGauge = ({ name, used, total }: Gauge) => `${name} ${used} of ${total}`;

function Pool({ driver, name, slices, expectedSlices, invalid, counterSets, devices }: PoolView) {
  const used = devices.filter(({ holders }) => holders.some(holds)).length;
  const crowded = devices.filter(({ crowdedOut }) => crowdedOut).length;
  const isAttached = devices.length > 0 && devices.every((device) => device.networkAttached);
  return (
    <div class="pool">
      <div class="section-head">
        <h4 class="name">{driver}</h4>
        <span class="hint">
          pool {name} · {formatNumber(used)} of {countOf(devices.length, "device")} in use
          {crowded > 0 && `, ${formatNumber(crowded)} without room`}
        </span>
        {isAttached && <Badge tone="neutral">Network-attached</Badge>}
      </div>
      {invalid && <Notice tone="error">The pool is invalid: {invalid}.</Notice>}
      {slices !== expectedSlices && (
        <Notice tone="warning">
          The pool should have {countOf(expectedSlices, "slice")}, and has {formatNumber(slices)}.
        </Notice>
      )}
      <Capped items={counterSets} cap={8} noun="counter sets">
        {(shown) =>
          shown.map((set, i) => (
            <p key={i} class="hint">
              Partitions of <span class="name">{set.name}</span> have taken{" "}
              <Some items={set.counters} cap={4}>
                {formatGauge}
              </Some>
            </p>
          ))
        }
      </Capped>
      {devices.length > 0 && (
        <Capped items={devices} cap={16} noun="devices">
          {(shown) => (
            <Table label={`Devices of ${driver}/${name}`} stacks columns={["Device", "Use", "Has"]}>
              {shown.map((device, i) => (
                <Device key={i} device={device} inAttachedPool={isAttached} />
              ))}
            </Table>
          )}
        </Capped>
      )}
    </div>
  );
}

function Device({ device, inAttachedPool }: { device: DeviceView; inAttachedPool: boolean }) {
  const { name, holders, shareable, capacity, attributes, partitionOf, taints } = device;
  const facts = [...capacity.map(({ name, total }) => [name, total]), ...Object.entries(attributes)];
  return (
    <tr class="device">
      <th scope="row">
        <span class="name">{name}</span> <Place at={device} />
        {taints.map((taint) => (
          <Taint key={taint} taint={taint} />
        ))}
      </th>
      <td>
        {!holders.some(holds) &&
          (device.crowdedOut ? (
            <>
              <Badge tone="warning">No room</Badge>{" "}
              <span class="hint">Other partitions have its counters.</span>
            </>
          ) : (
            <Badge tone={taints.length > 0 ? "neutral" : "good"}>Free</Badge>
          ))}
        <Capped items={holders} cap={4} noun="claims">
          {(shown) => shown.map((holder, i) => <Holding key={i} {...holder} />)}
        </Capped>
        {shareable && (
          <p class="hint">
            May be shared{capacity.length > 0 && `: ${capacity.map(formatGauge).join(", ")} taken`}
          </p>
        )}
      </td>
      <td class="wordy">
        <Some items={facts} cap={5}>
          {([key, value]) => (
            <span class="fact">
              <span class="hint">{key}</span> {value}
            </span>
          )}
        </Some>
        {partitionOf.map(({ counterSet, counters }) => (
          <p key={counterSet} class="hint">
            A partition of <span class="name">{counterSet}</span>: {formatAmounts(counters)}
          </p>
        ))}
        {device.networkAttached && !inAttachedPool && <p class="hint">Network-attached</p>}
      </td>
    </tr>
  );
}

function Holding({ claim, pods, adminAccess, share }: Holder) {
  const remarks = [`claim ${shortName(claim)}`, formatAmounts(share), adminAccess && "admin access"];
  return (
    <p>
      {pods.length > 0 ? <Refs kind="pod" ids={pods} /> : "No pod"}{" "}
      <span class="hint">{remarks.filter(Boolean).join(" · ")}</span>
    </p>
  );
}
