// The files of examples/policies/. Each starts with a title, a paragraph, and when it wins and loses.

const texts = import.meta.glob<string>("../../../examples/policies/*.yaml", {
  query: "?raw",
  import: "default",
  eager: true,
});

export const shelf = Object.entries(texts).map(([path, text]) => {
  const file = path.slice(path.lastIndexOf("/") + 1);
  const heading = /^(#.*\n)*/.exec(text)?.[0] ?? "";
  // The editor wraps lines by itself.
  const unwrapped = heading.replace(/(?<=[^#])\n#(?= (?!Wins:|Loses:))/g, "");
  const content = unwrapped + text.slice(heading.length);
  const [title = "", about = "", wins = "", loses = ""] =
    unwrapped.match(/(?<=^# (?:Wins: |Loses: )?)(?!Wins:|Loses:).+/gm) ?? [];
  return { name: `policies/${file}`, title, about, wins, loses, files: [{ name: file, content }] };
});

export type Policy = (typeof shelf)[number];
