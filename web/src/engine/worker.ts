import { expose } from "comlink";
import { sharing } from "../share/requests";
import { browsing } from "./browsing";
import { running } from "./running";
import { whatIf } from "./what-if";

const api = { ...running, ...browsing, ...whatIf, ...sharing };

export type WorkerApi = typeof api;
expose(api);
