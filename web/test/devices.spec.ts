import { expect } from "@playwright/test";
import { completionsIn, expressionIn } from "../src/editor/expression";
import { NO_WORDS } from "../src/engine/words";
import { inputs, test } from "./page";

const CLASS = "apiVersion: resource.k8s.io/v1\nkind: DeviceClass\nmetadata: {name: mine}\n";
const SELECTOR = `${CLASS}spec:\n  selectors:\n    - cel:\n        expression: `;
const GPU = 'device.attributes["gpu.example.com"]';

test("a node shows its devices, and who holds them", async ({ playground }) => {
  await playground.run(inputs("devices.yaml"));
  await expect(playground.summary).toHaveText("1 placed 1 Pending");
  await expect(playground.node("worker-0")).toContainText(/gpu devices2 \/ 3nic devices1 \/ 1/);
  await expect(playground.node("worker-1")).not.toContainText("gpu devices");

  await playground.node("worker-0").getByRole("button", { name: "worker-0", exact: true }).click();
  const devices = playground.region("Devices");
  await expect(devices).toContainText("Partitions of card have taken memory 20Gi of 40Gi");
  await expect(devices).toContainText(/pool fabric · 1 of 1 device in use\s*Network-attached/);
  await expect(devices.locator("tbody tr")).toHaveText([
    /^whole.*No room.*firmware semver\("1.2.0"\).*A partition of card: memory 40Gi/,
    /^half.*notebook claim notebook-both-/,
    /^hot.*example.com\/hot:NoSchedule.*Free/,
    /^link.*notebook.*bandwidth 4G.*May be shared: bandwidth 4G of 10G taken/,
  ]);

  await devices.getByRole("button", { name: "notebook" }).first().click();
  await expect(playground.region("Claims of the pod").locator("tbody tr")).toHaveText(
    /^both.*from the template half-and-link.*gpu: 1 of class gpu.*half for gpu.*link \(bandwidth 4G\) for nic/,
  );
});

test("a step that frees a device shows in the devices after it, and not before", async ({ playground }) => {
  const text = String(inputs("devices.yaml")["devices.yaml"]);
  await playground.run({ "all.yaml": text.replace("---", "steps: [{delete: {pod: notebook}}]\n---") });
  await playground.node("worker-0").getByRole("button", { name: "worker-0", exact: true }).click();
  const whole = playground.region("Devices").getByRole("row", { name: /^whole/ });
  await expect(whole).toContainText("train claim large");
  await playground.button("Previous step").click();
  await expect(whole).toContainText("No room");
});

test("a Pending pod's claims say what turned each device down", async ({ playground }) => {
  await playground.run(inputs("devices.yaml"));
  const claims = playground.region("Claims");
  await expect(claims.locator("tbody tr")).toHaveText(/^card.*large.*gpu: 1 of class gpu\s*None$/);
  const point = claims.getByRole("listitem").filter({ has: playground.page.locator("code") });
  await expect(point.first()).toContainText(/profile == "large".*"small"/);
  await point.first().getByRole("button").click();
  await expect(playground.editor.locator(".cm-marked")).toContainText('profile == "large"');
});

test("completion knows the kinds of devices, and what the slices have", async ({ playground, page }) => {
  await playground.run({ ...inputs("devices.yaml"), "more.yaml": "# More\n" });
  await playground.show("more.yaml");
  const claim = "kind: ResourceClaim\nspec:\n  devices:\n";
  const cases: [string, string[]][] = [
    [`${claim}    requests:\n      - exactly: {deviceClassName: `, ["gpu", "nic"]],
    [`${claim}    constraints:\n      - matchAttribute: bus`, ["bus.example.com/root"]],
    [
      "kind: ResourceSlice\nspec:\n  devices:\n    - attributes: {model: {",
      ["bool", "int", "string", "version"],
    ],
    ["kind: Pod\nspec:\n  resourceClaims:\n    - resourceClaimTemplateName: ", ["half-and-link"]],
    [`${SELECTOR}device.attributes["`, ["bus.example.com", "gpu.example.com"]],
    [`${SELECTOR}device.capacity["nic.example.com"].`, ["bandwidth"]],
    [`${SELECTOR}|\n          true &&\n          ${GPU}.`, ["firmware", "profile"]],
  ];
  const options = page.getByRole("listbox").getByRole("option");
  for (const [text, offered] of cases) {
    await page.keyboard.press("Escape");
    await playground.write(text);
    await page.keyboard.press("Control+Space");
    await expect(options, text).toHaveText(offered);
  }

  await page.keyboard.press("Escape");
  await playground.write(SELECTOR);
  for (const [keys, choice] of Object.entries({
    "device.": "attributes",
    "[": '"gpu.example.com"',
    ".": "profile",
    ' == "': "small",
  })) {
    await page.keyboard.type(keys, { delay: 60 });
    await options.getByText(choice, { exact: true }).click();
  }
  expect(await playground.text()).toBe(`${SELECTOR}${GPU}.profile == "small"`);
});

test("an expression is found however YAML has it written, and ends where its scalar does", () => {
  const words = {
    ...NO_WORDS,
    drivers: [{ key: "a.io", values: [] }],
    deviceAttributes: [{ key: "a.io/v", values: ['semver("1.0.0")'] }],
    deviceCapacities: [{ key: "a.io/memory", values: ["8Gi"] }],
  };
  function offered(text: string) {
    const begun = expressionIn(text);
    return begun && completionsIn(begun, words)?.choices.map(({ word, closing = "" }) => word + closing);
  }
  const cases: [string, string[] | undefined][] = [
    [`${SELECTOR}device.driver == `, ['"a.io"']],
    [`${SELECTOR}"device.driver == `, ["'a.io'"]],
    [`${SELECTOR}"device.attributes[\\"a.io\\"].`, ["v"]],
    [`${SELECTOR}'device.attributes[''a.io''].v == `, ['semver("1.0.0")']],
    [`${SELECTOR}>-\n\n          device.capacity["a.io"]["`, ['memory"]']],
    [`${SELECTOR}device.capacity["a.io"].memory.compareTo(`, ['quantity("8Gi"))']],
    [`${SELECTOR}device.attributes["a.io"].v.`, ["compareTo", "isGreaterThan", "isLessThan"]],
    [`${CLASS}spec: {selectors: [{cel: {expression: 'device.capacity[`, ['"a.io"]']],
    [`${SELECTOR}device.driver.startsWith("de`, undefined],
    [`${SELECTOR}'true' `, undefined],
    [`${SELECTOR}"true"\n    - `, undefined],
    [`${SELECTOR}|\n          true\n  `, undefined],
    ["kind: Other\nexpression: device.", undefined],
  ];
  for (const [text, expected] of cases) expect(offered(text), text).toEqual(expected);
});

test("an error inside an expression is underlined at its place", async ({ playground }) => {
  for (const expression of [
    'devise.driver == "a"',
    '"\\"é😀\\" == devise.driver"',
    '>-\n          device.driver == "a" &&\n          devise.driver == "b"',
  ]) {
    await playground.write(`${SELECTOR}${expression}\n`);
    await playground.settled();
    await expect(playground.diagnostics).toContainText("devise");
    await expect(playground.editor.locator(".cm-lintRange-error"), expression).toHaveText("devise");
  }
});

test("the templates of a class, a slice and a claim give a pod its device", async ({ playground, page }) => {
  for (const kind of ["DeviceClass", "ResourceSlice", "ResourceClaim", "ResourceClaimTemplate"]) {
    await playground.button("New file").click();
    await playground.editor.press("Control+Space");
    await page.getByRole("option", { name: new RegExp(`^${kind} ?template$`) }).click();
  }
  await playground.button("New file").click();
  await playground.write(`apiVersion: v1
kind: Pod
metadata: {name: user}
spec:
  resourceClaims: [{name: gpu, resourceClaimTemplateName: one-gpu}]
  containers: [{name: app, image: app}]
`);
  await expect(playground.node("general-0")).toContainText(/gpu devices1 \/ 1.*user/);
  await expect(playground.diagnostics).toBeHidden();
});
