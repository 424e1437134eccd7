// Each call of toLocaleString would make its formatter anew.
const toDecimals = (maximumFractionDigits: number) =>
  new Intl.NumberFormat("en", { maximumFractionDigits }).format;
const toTenths = toDecimals(1);
const toHundredths = toDecimals(2);

export const formatNumber = toDecimals(0);

/** node-2 comes before node-10. */
export const compareNames = new Intl.Collator("en", { numeric: true }).compare;

/** "1 pod", "5,000 pods". */
export const countOf = (count: number, noun: string) =>
  `${formatNumber(count)} ${noun}${count === 1 ? "" : "s"}`;

export function formatBytes(bytes: number): string {
  return bytes < 1e6 ? `${Math.ceil(bytes / 1e3)} kB` : `${(bytes / 1e6).toFixed(1)} MB`;
}

/** To the cent, or to three places below 10, as the command has it. */
export const formatCost = (amount: number) => amount.toFixed(amount < 10 ? 3 : 2);

export const formatCostChange = (change: number) =>
  `${formatCost(Math.abs(change))} ${change < 0 ? "less" : "more"} an hour`;

export const formatShare = (share: number) => `${Math.round(share * 100)}%`;

export const messageOf = (error: unknown) => (error instanceof Error ? error.message : String(error));

const BINARY_UNITS = ["", "Ki", "Mi", "Gi", "Ti", "Pi", "Ei"];
const rounded = (value: number) => (value < 10 ? toHundredths : toTenths)(value);

/** An amount in the core's units, which are thousandths for cpu, rounded for the eye. */
export function formatAmount(resource: string, amount: number): string {
  if (resource === "cpu") return amount > 0 && amount < 1000 ? `${amount}m` : rounded(amount / 1000);
  if (!/^(memory|ephemeral-storage|hugepages-)/.test(resource)) return formatNumber(amount);
  const power = Math.max(
    BINARY_UNITS.findLastIndex((_, i) => amount >= 1024 ** i),
    0,
  );
  return rounded(amount / 1024 ** power) + BINARY_UNITS[power];
}

/** "memory 20Gi, cores 3". */
export const formatAmounts = (amounts: Record<string, string>) =>
  Object.entries(amounts)
    .map((entry) => entry.join(" "))
    .join(", ");

/** "0s", "5m 30s", "2h". */
export function formatSeconds(seconds: number): string {
  const parts = [
    [Math.floor(seconds / 3600), "h"],
    [Math.floor(seconds / 60) % 60, "m"],
    [seconds % 60, "s"],
  ];
  return (
    parts
      .filter(([count]) => count)
      .map((part) => part.join(""))
      .join(" ") || "0s"
  );
}

/** "a, b, c and 4 more". */
export function formatSome(names: string[], most = 4, count = names.length): string {
  const named = names.slice(0, most);
  return named.join(", ") + (count > named.length ? ` and ${formatNumber(count - named.length)} more` : "");
}

/** Without the namespace, where that is the usual one. */
export const shortName = (id: string) => id.replace(/^default\//, "");
