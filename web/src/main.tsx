import "./trusted-types";
import { render } from "preact";
import { App } from "./App";
import { warmUp } from "./engine/engine";
import { keepForOffline } from "./share/offline";
import { openArrivals } from "./share/opening";
import { restoreDrafts } from "./state/drafts";
import { followWithLab } from "./state/lab";
import { rerunOnChange } from "./state/outcome";
import { adoptOverrides } from "./state/overrides";
import "./styles/index.css";

// Not at the top level: a chunk that is loaded on the way imports this one, and would wait for it for ever.
async function start() {
  warmUp();
  await restoreDrafts();
  render(<App />, document.body);
  await openArrivals();
  rerunOnChange();
  followWithLab();
  adoptOverrides();
  keepForOffline();
}

void start();
