import { DropZone } from "./input/DropZone";
import { InputPane } from "./input/InputPane";
import { Toolbar } from "./input/Toolbar";
import { ResultPane } from "./results/ResultPane";

export function App() {
  return (
    <>
      <header class="masthead">
        <h1>
          <img src="./icon.svg" alt="" width="24" height="24" />
          schedlab
        </h1>
        <p>Where will these pods go, and why?</p>
        <Toolbar />
      </header>
      <main>
        <InputPane />
        <ResultPane />
      </main>
      <DropZone />
    </>
  );
}
