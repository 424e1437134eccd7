// How variants and amounts look in the plots.

import type { LabReport, LabSeries, LabVariant } from "schedlab";
import { formatSeconds } from "../format";

/** After Okabe and Ito, whose colours can be told apart with each common kind of colour blindness. */
const COLOURS = {
  light: ["#0072b2", "#d55e00", "#008c66", "#b8578f", "#a67500", "#3d4555"],
  dark: ["#56b4e9", "#f59342", "#2fc79b", "#e29cc4", "#f0e442", "#c9cfd9"],
};
/** There are five, so that thirty lines have each a pair of their own. */
const DASHES = [[], [7, 3], [2, 3], [10, 3, 2, 3], [4, 6]];

export interface Look {
  colour: string;
  dash: number[];
}

/** Whether several policies are each played with several values. A plot then shows one value at a time. */
export const isCrossed = ({ sweep, variants }: LabReport) =>
  sweep !== undefined && variants.some(({ policy }) => policy !== variants[0]?.policy);

/** A policy looks the same at each value of a sweep. */
export function lookOf(report: LabReport, variant: LabVariant, dark: boolean): Look {
  const index = isCrossed(report)
    ? report.variants.findIndex(({ policy }) => policy === variant.policy)
    : report.variants.indexOf(variant);
  const colours = COLOURS[dark ? "dark" : "light"];
  return {
    colour: colours[index % colours.length] as string,
    dash: DASHES[index % DASHES.length] as number[],
  };
}

const rounded = new Intl.NumberFormat("en", {
  maximumSignificantDigits: 3,
  roundingPriority: "morePrecision",
  maximumFractionDigits: 0,
}).format;

export function formatValue(value: number, unit: LabSeries["unit"]) {
  if (unit === "seconds") return formatSeconds(Math.round(value));
  return unit === "share" ? `${rounded(100 * value)}%` : rounded(value);
}
