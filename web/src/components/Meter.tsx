import { formatAmount } from "../format";

interface Props {
  resource: string;
  requested: number;
  allocatable: number;
}

/** Three cells of a `.meters` grid. */
export function Meter({ resource, requested, allocatable }: Props) {
  const share = requested > 0 ? requested / allocatable : 0;
  return (
    <>
      <span class="meter-name" title={resource}>
        {resource.replace(/.*\/|\..*(?= devices$)/, "")}
      </span>
      <span class={share > 1 ? "meter error" : share >= 0.9 ? "meter warning" : "meter"}>
        <span style={{ width: `${Math.min(share, 1) * 100}%` }} />
      </span>
      <span class="meter-figures">
        {formatAmount(resource, requested)}
        <span> / {formatAmount(resource, allocatable)}</span>
      </span>
    </>
  );
}
