import { firstExample, readExample } from "./examples";

const texts = import.meta.glob<string>("../../../fixtures/examples/*.yaml", {
  query: "?raw",
  import: "default",
  eager: true,
});

/** An example is under the first that its file's name matches. */
const TOPICS = Object.entries({
  "Requests and room": /^(pending|memory|sidecar|daemon)/,
  "Spreading and rollouts": /^(spread|rollout)/,
  "Priority and preemption": /^(preemption|priority)/,
  "Nodes that come and go": /^(no-scale-up|node|upgrade)/,
  Volumes: /^(claim|volume)/,
  Devices: /^devices/,
  "The kubelet": /^kubelet/,
  "Plugins, extenders and old configurations": /./,
});

const rankOf = (name: string) =>
  name === firstExample.name ? -1 : TOPICS.findIndex(([, pattern]) => pattern.test(name));

export const examples = Object.entries(texts)
  .map(([path, text]) => readExample(path.slice(path.lastIndexOf("/") + 1), text))
  .sort((a, b) => rankOf(a.name) - rankOf(b.name))
  .map((example) => ({ ...example, topic: TOPICS.find(([, pattern]) => pattern.test(example.name))?.[0] }));
