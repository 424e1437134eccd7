import { Notice } from "../components/Notice";
import { NumberField } from "../components/NumberField";
import { Scroller } from "../components/Scroller";
import { setTo } from "../components/setTo";
import { Table } from "../components/Table";
import type { Exchange } from "../edits/edits";
import type { Control } from "../edits/profile";
import { Section } from "../inspector/parts";
import { edit } from "../state/actions";
import { useAnswer } from "../state/answers";
import { findings, type Outcome } from "../state/outcome";
import { choice } from "../state/project";
import { type Configuration, FIT, type PluginRow, pluginsOf } from "./model";
import { PLUGIN_HELP, STRATEGIES } from "./plugins";

/** kube-scheduler does not start without a plugin at each of these. */
const REQUIRED_POINTS = ["queueSort", "bind"];

/** Without the points that only prepare for another, or follow from it. */
function mainOf(points: string[]) {
  const main = points.filter((point) => !/^(pre[A-Z]|reserve)/.test(point));
  return main.length > 0 ? main : points;
}

const wanted = choice("");

export function ProfilePanel({ outcome: { result, draft } }: { outcome: Outcome }) {
  const { value, pending } = useAnswer((api) => api.configurations(result.kubernetes));
  const configuration = value?.effective as Configuration | undefined;
  const profile =
    configuration?.profiles.find(({ schedulerName }) => schedulerName === wanted.value) ??
    configuration?.profiles[0];
  if (!configuration || !profile) return null;

  const defaults = pluginsOf((value?.defaults as Configuration | undefined)?.profiles[0]);
  const enabled = pluginsOf(profile);
  // A plugin that is switched off keeps its row and its weight, and a curve outlasts another strategy.
  const { setAside } = draft.version.value;
  const keyOf = (what: string) => `${profile.schedulerName} ${what}`;
  const switchedOff = Object.entries(setAside)
    .filter(([key]) => key.startsWith(keyOf("plugin ")))
    .map(([, row]) => [(row as PluginRow).name, row as PluginRow] as const);
  const rows = [...new Map([...defaults, ...switchedOff, ...enabled]).values()];
  const scores = (row: PluginRow) => (defaults.get(row.name) ?? row).weight !== undefined;
  rows.sort((a, b) => Number(scores(b)) - Number(scores(a)));
  const isRequired = (row: PluginRow) =>
    REQUIRED_POINTS.some(
      (point) => row.points.includes(point) && profile.plugins[point]?.enabled?.length === 1,
    );

  const disabled = findings.value?.stale;
  const change = (what: string, control: Control, exchange: Exchange = {}) =>
    edit((to) => to.changeProfile(what, profile.schedulerName, control, exchange));

  const scoring = [...enabled.values()].filter(({ points }) => points.includes("score"));
  const written = profile.pluginConfig.find(({ name }) => name === FIT)?.args.scoringStrategy;
  const strategy = scoring.some(({ name }) => name === FIT) ? written?.type : undefined;
  function setStrategy(type: string) {
    const key = keyOf("curve");
    const curve = written?.requestedToCapacityRatio;
    change(
      `Chose ${type}`,
      { strategy: type, curve: setAside[key], scoring },
      type === "RequestedToCapacityRatio" ? { returns: key } : curve ? { takes: { key, value: curve } } : {},
    );
  }

  return (
    <Scroller label="Effective profile" class="page" busy={pending}>
      <div class="detail">
        <div class="detail-head">
          <h2>{profile.schedulerName}</h2>
          {configuration.profiles.length > 1 && (
            <select aria-label="Profile" value={profile.schedulerName} onChange={setTo(wanted)}>
              {configuration.profiles.map(({ schedulerName }) => (
                <option key={schedulerName}>{schedulerName}</option>
              ))}
            </select>
          )}
          <span class="hint">
            As Kubernetes {result.kubernetes} runs it. Each control edits the configuration's YAML.
          </span>
        </div>
        {value?.isPolicy && (
          <Notice tone="neutral">
            This is what the Policy stands for. A change here first rewrites it as a
            KubeSchedulerConfiguration.
          </Notice>
        )}
        <div class="settings">
          <div>
            <label class="field">
              Scoring strategy
              <select
                disabled={disabled}
                value={strategy ?? ""}
                onChange={(event) => setStrategy(event.currentTarget.value)}
              >
                {!strategy && <option value="">None</option>}
                {Object.keys(STRATEGIES).map((type) => (
                  <option key={type}>{type}</option>
                ))}
              </select>
            </label>
            <p class="hint">
              {STRATEGIES[strategy as keyof typeof STRATEGIES] ??
                `${FIT} does not score here. A strategy makes it.`}
            </p>
          </div>
          <div>
            <span class="field">
              Percentage of nodes to score
              <NumberField
                label="Percentage of nodes to score"
                disabled={disabled}
                min={0}
                max={100}
                value={profile.percentageOfNodesToScore ?? configuration.percentageOfNodesToScore}
                onCommit={(share) => change(`Set the nodes to score to ${share}%`, { percentage: share })}
              />
            </span>
            <p class="hint">0 adapts to the cluster's size. Under 100 nodes, all are scored.</p>
          </div>
        </div>
        <Table label="Plugins" columns={["Plugin", "Weight", "What it does", "Runs at"]}>
          {rows.map((row) => {
            const { name, weight, points } = row;
            const on = enabled.has(name);
            const toggle = (event: Event) => {
              event.preventDefault(); // The switch shows what the run had.
              const key = keyOf(`plugin ${name}`);
              change(
                `Switched ${name} ${on ? "off" : "on"}`,
                { switch: row, on: !on, usual: defaults.get(name) },
                on ? { takes: { key, value: row } } : { returns: key },
              );
            };
            return (
              <tr key={name} class="plugin">
                <th scope="row">
                  <label class="field">
                    <input
                      type="checkbox"
                      role="switch"
                      checked={on}
                      aria-checked={on}
                      disabled={disabled || (on && isRequired(row))}
                      onClick={toggle}
                    />
                    {name}
                  </label>
                </th>
                <td>
                  {on && weight !== undefined && (
                    <NumberField
                      label={`Weight of ${name}`}
                      disabled={disabled}
                      min={1}
                      max={1000}
                      value={weight}
                      onCommit={(next) =>
                        change(`Set the weight of ${name} to ${next}`, { plugin: name, weight: next })
                      }
                    />
                  )}
                </td>
                <td class="hint">{PLUGIN_HELP.get(name)}</td>
                <td class="hint">{on ? mainOf(points).join(", ") : "off"}</td>
              </tr>
            );
          })}
        </Table>
        {configuration.extenders && (
          <Section title="Extenders" aside="The page calls none: a StandInExtender answers for each">
            {configuration.extenders.map(({ urlPrefix, weight }) => (
              <p key={urlPrefix}>
                <code>{urlPrefix}</code> <span class="hint">weight {weight}</span>
              </p>
            ))}
          </Section>
        )}
        <details>
          <summary>The whole effective configuration</summary>
          <pre class="code">{JSON.stringify(configuration, null, 2)}</pre>
        </details>
      </div>
    </Scroller>
  );
}
