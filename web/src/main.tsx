import "./trusted-types";
import { render } from "preact";
import { App } from "./App";
import { keepForOffline } from "./share/offline";
import { openArrivals } from "./share/opening";
import { restoreDrafts } from "./state/drafts";
import { rerunOnChange } from "./state/outcome";
import "./styles/index.css";

await restoreDrafts();
render(<App />, document.body);
await openArrivals();
rerunOnChange();
keepForOffline();
