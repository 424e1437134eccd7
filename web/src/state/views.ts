import type { ComponentType } from "preact";
import type { Outcome } from "./outcome";

export type Panel = ComponentType<{ outcome: Outcome }>;

const QUESTIONS = import.meta.glob<Panel>("../what-if/*.view.tsx", { import: "default" });

/** The views after Cluster, each with the way to fetch it. A file what-if/NAME.view.tsx is the view NAME. */
export const LATER_VIEWS: Record<string, () => Promise<Panel>> = {
  Timeline: async () => (await import("../timeline/Timeline")).Timeline,
  Profile: async () => (await import("../profile/ProfilePanel")).ProfilePanel,
  Lab: async () => (await import("../lab/Lab")).Lab,
  Compare: async () => (await import("../what-if/Compare")).Compare,
  ...Object.fromEntries(
    Object.entries(QUESTIONS).map(([path, load]) => [path.replace(/.*\/|\.view\.tsx$/g, ""), load]),
  ),
};

export const VIEWS = ["Cluster", ...Object.keys(LATER_VIEWS)];
