export interface Example {
  name: string;
  title: string;
  text: string;
}

const texts = import.meta.glob<string>("../../../fixtures/examples/*.yaml", {
  query: "?raw",
  import: "default",
  eager: true,
});

const FIRST = "pending-pod.yaml";

/** The page opens on the first. */
export const examples: Example[] = Object.entries(texts)
  .map(([path, text]) => {
    const name = path.slice(path.lastIndexOf("/") + 1);
    return { name, text, title: /^#\s*(.+?)\.?$/m.exec(text)?.[1] ?? name };
  })
  .sort((a, b) => Number(b.name === FIRST) - Number(a.name === FIRST));
