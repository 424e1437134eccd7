import { expose } from "comlink";
import { browsing } from "./browsing";
import { running } from "./running";
import { whatIf } from "./what-if";

const api = { ...running, ...browsing, ...whatIf };

export type WorkerApi = typeof api;
expose(api);
