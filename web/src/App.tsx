import { Tabs } from "./components/Tabs";
import { Toast } from "./components/toast";
import { DropZone } from "./input/DropZone";
import { InputPane } from "./input/InputPane";
import { ResultPane } from "./results/ResultPane";
import { Masthead } from "./shell/Masthead";
import { Notices } from "./shell/Notices";
import { Splitter, split } from "./shell/Splitter";
import { pane } from "./state/project";

const PANES = [
  { id: "input", label: "Edit" },
  { id: "result", label: "Result" },
] as const;

export function App() {
  return (
    <>
      <Masthead />
      <Notices />
      <main id="panes" class={`shows-${pane.value}`} style={{ "--split": `${split.value}%` }}>
        <InputPane />
        <Splitter />
        <ResultPane />
      </main>
      <nav class="pane-switch" aria-label="Panes">
        <Tabs
          label="Pane"
          panel="panes"
          tabs={[...PANES]}
          chosen={pane.value}
          onChoose={(id) => {
            pane.value = id;
          }}
        />
      </nav>
      <Toast />
      <DropZone />
    </>
  );
}
