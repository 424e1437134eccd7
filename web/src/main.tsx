import "./trusted-types";
import { render } from "preact";
import { App } from "./App";
import { warmUp } from "./engine/engine";
import { keepForOffline } from "./share/offline";
import { openArrivals } from "./share/opening";
import { restoreDrafts } from "./state/drafts";
import { rerunOnChange } from "./state/outcome";
import { adoptOverrides } from "./state/overrides";
import "./styles/index.css";

warmUp();
await restoreDrafts();
render(<App />, document.body);
await openArrivals();
rerunOnChange();
adoptOverrides();
keepForOffline();
