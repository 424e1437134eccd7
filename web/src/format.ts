export const formatNumber = (value: number) => value.toLocaleString("en");

/** "1 pod", "5,000 pods". */
export const countOf = (count: number, noun: string) =>
  `${formatNumber(count)} ${noun}${count === 1 ? "" : "s"}`;

export function formatBytes(bytes: number): string {
  return bytes < 1e6 ? `${Math.ceil(bytes / 1e3)} kB` : `${(bytes / 1e6).toFixed(1)} MB`;
}

export const messageOf = (error: unknown) => (error instanceof Error ? error.message : String(error));
