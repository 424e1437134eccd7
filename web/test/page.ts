import { test as base, expect, type Page } from "@playwright/test";

export const nodePool = (count: number, cpu: number) => `apiVersion: schedlab/v1
kind: NodePool
metadata: {name: pool}
count: ${count}
allocatable: {cpu: ${cpu}, memory: 8Gi}
`;

export const podYaml = (name: string, cpu: number | string, more = "") => `---
apiVersion: v1
kind: Pod
metadata: {name: ${name}}
spec:
  containers: [{name: app, image: app, resources: {requests: {cpu: ${cpu}}}}]
${more}
`;

class Playground {
  /** Matches the faults that the test causes on purpose. */
  expectedFault?: RegExp;

  constructor(readonly page: Page) {}

  get editor() {
    return this.page.getByRole("textbox");
  }
  get summary() {
    return this.page.getByRole("status");
  }
  get diagnostics() {
    return this.page.getByRole("region", { name: "Diagnostics" });
  }
  get pods() {
    return this.page.getByRole("list", { name: "Pods" }).locator("> li");
  }
  get tabs() {
    return this.page.getByRole("navigation", { name: "Files" }).locator("[aria-current]");
  }
  pod(name: string) {
    return this.page.getByRole("listitem", { name: `default/${name}`, exact: true });
  }
  node(name: string) {
    return this.page.getByRole("listitem", { name, exact: true });
  }

  async write(text: string) {
    await this.editor.press("ControlOrMeta+a");
    await this.page.keyboard.insertText(text);
  }

  async open(files: Record<string, string | Buffer>) {
    const chooser = this.page.waitForEvent("filechooser");
    await this.page.getByRole("button", { name: "Open files" }).click();
    await (await chooser).setFiles(
      Object.entries(files).map(([name, text]) => ({
        name,
        mimeType: "text/plain",
        buffer: Buffer.from(text),
      })),
    );
  }
}

/** Opens the page. Any test fails if the page throws, or asks for something outside its own folder. */
export const test = base.extend<{ playground: Playground }>({
  playground: async ({ page, context, baseURL }, use) => {
    const faults: string[] = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on(
      "console",
      (message) => message.text().includes("Content Security") && faults.push(message.text()),
    );
    context.on(
      "request",
      (request) => request.url().startsWith(String(baseURL)) || faults.push(request.url()),
    );
    await page.goto("./");
    const playground = new Playground(page);
    await expect(playground.summary).toContainText("scheduled");
    await use(playground);
    expect(faults.filter((fault) => !playground.expectedFault?.test(fault))).toEqual([]);
  },
});
