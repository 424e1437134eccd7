import { useEffect, useRef } from "preact/hooks";

interface Props {
  lines: string[];
  /** Without it, they have no numbers. */
  firstLine?: number;
  marked?: number;
}

/** An indented key with its colon, and the rest of the line. */
const KEY = /^([\s-]*)("[^"]*"|[\w./-]+)(?=:(?:\s|$))(.*)/;

function Line({ text }: { text: string }) {
  if (/^\s*#/.test(text)) return <span class="comment">{text}</span>;
  const [, lead, key, rest] = KEY.exec(text) ?? [];
  return key ? (
    <>
      {lead}
      <span class="key">{key}</span>
      {rest}
    </>
  ) : (
    text
  );
}

/** Text that looks as it does in the editor. */
export function Listing({ lines, firstLine, marked }: Props) {
  const listing = useRef<HTMLPreElement>(null);
  useEffect(() => {
    listing.current?.querySelector(".marked")?.scrollIntoView({ block: "center" });
  }, [lines, marked]);
  const digits = String((firstLine ?? 0) + lines.length).length;
  return (
    <pre ref={listing} class="listing" style={{ "--digits": digits }}>
      {lines.map((text, i) => {
        const line = firstLine && firstLine + i;
        return (
          <span key={i} data-line={line} class={line && line === marked ? "marked" : undefined}>
            <Line text={text} />
            {"\n"}
          </span>
        );
      })}
    </pre>
  );
}
