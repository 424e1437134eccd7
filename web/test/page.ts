import { readFileSync } from "node:fs";
import { type Browser, test as base, expect, type Page } from "@playwright/test";

export const nodePool = (count: number, cpu: number, more = "") => `apiVersion: schedlab/v1
kind: NodePool
metadata: {name: pool}
count: ${count}
allocatable: {cpu: ${cpu}, memory: 8Gi}
${more}
`;

export const ZONES = "zones: [zone-a, zone-b]";

export const podYaml = (name: string, cpu: number | string, more = "") => `---
apiVersion: v1
kind: Pod
metadata: {name: ${name}}
spec:
  containers: [{name: app, image: app, resources: {requests: {cpu: ${cpu}}}}]
${more}
`;

export const deployment = (name: string, replicas: number, cpu: number | string) => `---
apiVersion: apps/v1
kind: Deployment
metadata: {name: ${name}}
spec:
  replicas: ${replicas}
  selector: {matchLabels: {app: ${name}}}
  template:
    metadata: {labels: {app: ${name}}}
    spec:
      containers: [{name: app, image: app, resources: {requests: {cpu: ${cpu}}}}]
`;

export const SCENARIO = "apiVersion: schedlab/v1\nkind: Scenario\n";
export const CONFIGURATION = "apiVersion: kubescheduler.config.k8s.io/v1\nkind: KubeSchedulerConfiguration\n";

/** Files of inputs/, by name. */
export const inputs = (...names: string[]) =>
  Object.fromEntries(
    names.map((name) => [name, readFileSync(new URL(`inputs/${name}`, import.meta.url), "utf8")]),
  );

/** Objects as kubectl prints those of a cluster. */
export const stored = {
  node: (name: string, cpu = "4", { labels = {}, taints = [] as object[] } = {}) => ({
    apiVersion: "v1",
    kind: "Node",
    metadata: { name, uid: name, labels: { "kubernetes.io/hostname": name, ...labels } },
    spec: { taints },
    status: { allocatable: { cpu, memory: "1Ti", pods: "9999" } },
  }),
  pod: (name: string, cpu: string, nodeName?: string) => ({
    apiVersion: "v1",
    kind: "Pod",
    metadata: { name, namespace: "shop", uid: name },
    spec: { nodeName, containers: [{ name: "app", image: "app", resources: { requests: { cpu } } }] },
    status: { phase: nodeName ? "Running" : "Pending" },
  }),
  /** It makes its file too large for the editor. */
  ballast: {
    apiVersion: "v1",
    kind: "ConfigMap",
    metadata: { name: "big" },
    data: { a: "a".repeat(600_000) },
  },
  list: (...items: object[]) => JSON.stringify({ apiVersion: "v1", kind: "List", items }, null, 4),
};

export class Playground {
  /** Matches the faults that the test causes on purpose. */
  expectedFault?: RegExp;

  constructor(readonly page: Page) {}

  get editor() {
    return this.page.getByRole("textbox", { name: "Text of the file" });
  }
  get summary() {
    return this.page.getByRole("status", { name: "Summary" });
  }
  get diagnostics() {
    return this.region("Diagnostics");
  }
  get details() {
    return this.region("Details");
  }
  get toast() {
    return this.region("Last action");
  }
  get notices() {
    return this.region("Notices");
  }
  get title() {
    return this.page.getByRole("textbox", { name: "Title" });
  }
  /** "Saved", or why not. */
  get standing() {
    return this.page.locator(".draft-title .hint");
  }
  get tabs() {
    return this.page.getByRole("tablist", { name: "Files" }).getByRole("tab");
  }
  region(name: string) {
    return this.page.getByRole("region", { name, exact: true });
  }
  button(name: string | RegExp) {
    return this.page.getByRole("button", { name, exact: true });
  }
  pod(name: string) {
    return this.region("Nodes and pods").getByRole("button", { name: `default/${name}`, exact: true });
  }
  node(name: string) {
    return this.page.getByRole("listitem", { name, exact: true });
  }

  /** Chooses a file or a view. */
  async show(name: string) {
    await this.page.getByRole("tab").getByText(name, { exact: true }).click();
  }

  /** What the editor shows, which is all of a short file. */
  async text() {
    return (await this.editor.locator(".cm-line:not(:has(.cm-placeholder))").allTextContents()).join("\n");
  }

  async settled() {
    await expect(this.region("Result")).toHaveAttribute("aria-busy", "false");
  }

  /** Replaces the text of the file in view. */
  async write(text: string) {
    await this.editor.press("ControlOrMeta+a");
    await this.page.keyboard.insertText(text);
  }

  /** Adds a line at the end of the file in view. */
  async append(line: string) {
    await this.editor.press("ControlOrMeta+End");
    await this.page.keyboard.insertText(`${line}\n`);
  }

  async saved() {
    await expect(this.standing).toHaveText("Saved");
  }

  async drop(files: Record<string, string>) {
    const dataTransfer = await this.page.evaluateHandle((files) => {
      const transfer = new DataTransfer();
      for (const [name, text] of Object.entries(files)) transfer.items.add(new File([text], name));
      return transfer;
    }, files);
    await this.page.locator("body").dispatchEvent("drop", { dataTransfer });
  }

  async fileAction(name: string) {
    await this.button("File actions").click();
    await this.page.getByRole("menuitem", { name }).click();
  }

  /** Another tab of the same browser. */
  async newTab() {
    const other = new Playground(await this.page.context().newPage());
    await other.page.goto("./");
    await expect(other.summary).toContainText("placed");
    return other;
  }

  /** In place of an example that has not been edited, these start a new draft. */
  async open(files: Record<string, string | Buffer>) {
    await this.button("Open").click();
    const chooser = this.page.waitForEvent("filechooser");
    await this.button("Choose files").click();
    await (await chooser).setFiles(
      Object.entries(files).map(([name, text]) => ({
        name,
        mimeType: "text/plain",
        buffer: Buffer.from(text),
      })),
    );
    // The tab alone shows nothing, since the draft before may have one of that name.
    await expect(this.region("Input")).toHaveAttribute("aria-busy", "false");
    await expect(this.tabs.filter({ hasText: Object.keys(files)[0] })).toHaveCount(1);
  }

  /** Opens files, and waits for their result. */
  async run(files: Record<string, string>) {
    await this.open(files);
    await this.settled();
  }

  async example(title: string) {
    await this.button("Examples").click();
    await this.button(title).click();
    await this.settled();
  }

  async act(on: string, action: string) {
    await this.button(`Actions on ${on}`).click();
    await this.page.getByRole("menuitem", { name: action, exact: true }).click();
  }
}

export async function linkOf(playground: Playground, { hideNames = false } = {}) {
  await playground.button("Share").click();
  if (hideNames) await playground.page.getByRole("checkbox", { name: "Replace names too" }).check();
  const link = await playground.page.getByRole("textbox", { name: "Link" }).inputValue();
  await playground.page.keyboard.press("Escape");
  return link;
}

export async function visit(browser: Browser, link: string, width = 1440) {
  const visitor = new Playground(await browser.newPage({ viewport: { width, height: 740 } }));
  await visitor.page.goto(link);
  return visitor;
}

/** Opens the page. Any test fails if the page throws, or asks for something outside its own folder. */
export const test = base.extend<{ playground: Playground }>({
  playground: async ({ page, context, baseURL }, use) => {
    const faults: string[] = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (message) => /Content.Security/.test(message.text()) && faults.push(message.text()));
    context.on(
      "request",
      (request) =>
        request.url().startsWith(String(baseURL)) ||
        /^(blob|data):/.test(request.url()) ||
        faults.push(request.url()),
    );
    await page.goto("./");
    const playground = new Playground(page);
    await expect(playground.summary).toContainText("placed");
    await use(playground);
    expect(faults.filter((fault) => !playground.expectedFault?.test(fault))).toEqual([]);
  },
});
