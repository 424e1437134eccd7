import { test as base, expect, type Page } from "@playwright/test";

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
