// The files of examples/policies/. Each starts with a title, a paragraph, and when it wins and loses.

const texts = import.meta.glob<string>("../../../examples/policies/*.yaml", {
  query: "?raw",
  import: "default",
  eager: true,
});

export const shelf = Object.entries(texts).map(([path, content]) => {
  const file = path.slice(path.lastIndexOf("/") + 1);
  const heading = (/^(#.*\n)*/.exec(content)?.[0] ?? "").replace(/^# ?/gm, "");
  const [title = "", about = "", wins = "", loses = ""] = heading
    .split(/\n+(?:Wins|Loses): |\n\n/)
    .map((part) => part.trim().replaceAll("\n", " "));
  return { name: `policies/${file}`, title, about, wins, loses, files: [{ name: file, content }] };
});

export type Policy = (typeof shelf)[number];
