import { render } from "preact";
import { App } from "./App";
import { rerunOnChange } from "./state/outcome";
import { explainChosenPod } from "./state/selection";
import "./styles/theme.css";
import "./styles/layout.css";
import "./styles/input.css";
import "./styles/results.css";
import "./styles/nodes.css";

rerunOnChange();
explainChosenPod();
render(<App />, document.body);
