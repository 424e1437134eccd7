import { Download } from "lucide-preact";
import { useState } from "preact/hooks";
import type { ShareOptions } from "schedlab";
import { CopyButton } from "../components/CopyButton";
import { Dialog } from "../components/Dialog";
import { download } from "../components/download";
import { Notice } from "../components/Notice";
import { Working } from "../components/Working";
import { countOf, formatBytes, formatNumber, shortName } from "../format";
import { useLongAnswer } from "../state/answers";
import { outcome } from "../state/outcome";
import { input } from "../state/project";
import { sharedView, subject } from "../state/selection";
import type { Made } from "./requests";

type Hide = NonNullable<ShareOptions["hide"]>;

/** With `cut`, it opens with only what the selected pod needs. */
export function ShareDialog({ onClose, cut = false }: { onClose: () => void; cut?: boolean }) {
  const [hide, setHide] = useState<Hide>("secrets");
  const [wantsLeast, setWantsLeast] = useState(cut);
  const given = input.value;
  const view = sharedView();
  const selectedPod = view?.name !== "Lab" && subject.value?.kind === "pod" ? subject.value.id : undefined;
  const page = location.origin + location.pathname;
  // The cut is of how things end, so it is not for an earlier step.
  const mayCut = selectedPod !== undefined && !outcome.value?.cut;
  const only = wantsLeast && mayCut ? selectedPod.replace("/", "/pod/") : undefined;
  const asked = useLongAnswer(
    (api) => api.share(given, only ? { page, hide, only } : { page, hide, selectedPod, view }),
    [given, hide, only, selectedPod, JSON.stringify(view)],
  );
  // What was made for another choice may hide less, so it is never on offer.
  const made = asked.pending ? undefined : asked.value;

  return (
    <Dialog title="Share" onClose={onClose}>
      <div class="share">
        <p class="hint">
          Nothing is uploaded. The link itself holds the files, the release, the seed and what is in view.
        </p>
        <Choice
          label="Hide what may be secret"
          checked={hide !== "nothing"}
          onChange={(on) => setHide(on ? "secrets" : "nothing")}
        >
          Only what scheduling reads is kept. All else becomes a token, or is left out.
        </Choice>
        <Choice
          label="Replace names too"
          checked={hide === "names"}
          onChange={(on) => setHide(on ? "names" : "secrets")}
        >
          Of nodes, workloads, namespaces, labels, images and files.
        </Choice>
        {mayCut && (
          <Choice
            label={`Only what ${shortName(selectedPod)} needs`}
            checked={wantsLeast}
            onChange={setWantsLeast}
          >
            A short link, with the least that gives this pod the same explanation.
          </Choice>
        )}
        <div class="share-made" aria-live="polite">
          <Working asked={{ ...asked, value: undefined }} doing="Making the link" />
          {made && <Verdict made={made} hide={hide} />}
          {made && <Link made={made} />}
        </div>
        {made && <Preview made={made} />}
        {made && <Exports made={made} />}
      </div>
    </Dialog>
  );
}

function Choice(props: {
  label: string;
  checked: boolean;
  onChange: (on: boolean) => void;
  children: string;
}) {
  return (
    <label class="share-choice">
      <input
        type="checkbox"
        checked={props.checked}
        onChange={(event) => props.onChange(event.currentTarget.checked)}
      />
      <strong>{props.label}</strong> <span class="hint">{props.children}</span>
    </label>
  );
}

function Verdict({ made: { hidden, differences, cut }, hide }: { made: Made; hide: Hide }) {
  const done = [cut, hidden].filter(Boolean).join("; ");
  const what = done && <p class="sentence">{done}.</p>;
  if (differences.length > 0) {
    return (
      <Notice tone="warning">
        <strong>The shared form has a different outcome.</strong>
        <ul>
          {differences.map((sentence) => (
            <li key={sentence}>{sentence}</li>
          ))}
        </ul>
        {what}
      </Notice>
    );
  }
  if (hide === "nothing")
    return <Notice tone="warning">Whoever has the link can read all of your files.</Notice>;
  return (
    <Notice tone="good">
      <strong>
        {cut
          ? "What is left was run, and gives the same explanation."
          : hidden
            ? "The hidden form was run, and has the same outcome."
            : "There was nothing to hide."}
      </strong>
      {what}
    </Notice>
  );
}

function Link({ made: { link, long, file } }: { made: Made }) {
  const offer = { label: "Save as a file", run: () => download("scenario.json", file) };
  return (
    <>
      {link && (
        <div class="share-link">
          <input
            type="text"
            readOnly
            aria-label="Link"
            value={link}
            onFocus={(event) => event.currentTarget.select()}
          />
          <CopyButton text={link} label="Copy link" />
        </div>
      )}
      {long && (
        <Notice tone="warning" action={offer}>
          {link
            ? `The link has ${formatNumber(link.length)} characters, and chat tools may cut it.`
            : "No link can hold this much."}{" "}
          Send a file of {formatBytes(file.size)} instead: this page and the command both open it.
        </Notice>
      )}
    </>
  );
}

function Preview({ made: { preview, kubernetes, seed } }: { made: Made }) {
  return (
    <details>
      <summary>
        What is shared: {countOf(preview.length, "file")}, Kubernetes {kubernetes}, seed {seed}
      </summary>
      {preview.map(({ name, text, more }) => (
        <section key={name} class="share-file">
          <h3>{name}</h3>
          <pre class="code">{text}</pre>
          {more > 0 && <p class="hint">And {countOf(more, "more character")}. Save the file to read them.</p>}
        </section>
      ))}
    </details>
  );
}

function Exports({ made }: { made: Made }) {
  return (
    <div class="share-exports">
      <CopyButton text={made.markdown} label="Copy Markdown for an issue" />
      <button type="button" onClick={() => download("result.json", made.json)}>
        <Download />
        Result as JSON
      </button>
      <button type="button" onClick={() => download("scenario.json", made.file)}>
        <Download />
        Scenario file
      </button>
      {!made.markdownHasLink && (
        <p class="hint">
          The Markdown has no link, as an issue cannot hold one so long. Attach the scenario file.
        </p>
      )}
    </div>
  );
}
