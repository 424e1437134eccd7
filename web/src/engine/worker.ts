import { expose } from "comlink";
import { editing } from "../edits/requests";
import { sharing } from "../share/requests";
import { browsing } from "./browsing";
import { lab } from "./lab";
import { running } from "./running";
import { timeline } from "./timeline";
import { whatIf } from "./what-if";

const api = { ...running, ...browsing, ...timeline, ...editing, ...whatIf, ...lab, ...sharing };

export type WorkerApi = typeof api;
expose(api);
