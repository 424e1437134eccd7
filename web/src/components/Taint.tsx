import { Ban } from "lucide-preact";

export function Taint({ taint }: { taint: string }) {
  return (
    <p class="taint" title={`Taint ${taint}`}>
      <Ban role="img" aria-label="Taint" />
      <span>{taint.split(/(?=:)/).map((part) => [part, <wbr key={part} />])}</span>
    </p>
  );
}
