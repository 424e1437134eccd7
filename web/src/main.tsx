import { render } from "preact";
import { App } from "./App";
import { restoreDrafts } from "./state/drafts";
import { rerunOnChange } from "./state/outcome";
import "./styles/index.css";

await restoreDrafts();
rerunOnChange();
render(<App />, document.body);
