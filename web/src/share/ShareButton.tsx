import { Link2, Share2 } from "lucide-preact";
import { useState } from "preact/hooks";
import { Dialog } from "../components/Dialog";
import { lazy } from "../components/lazy";
import { Notice } from "../components/Notice";
import { refusal } from "./opening";
import "./share.css";

const ShareDialog = lazy(async () => (await import("./ShareDialog")).ShareDialog);

export function ShareButton() {
  const [open, setOpen] = useState(false);
  return (
    <>
      <button type="button" class="primary" onClick={() => setOpen(true)}>
        <Share2 />
        <span>Share</span>
      </button>
      {open && <ShareDialog onClose={() => setOpen(false)} />}
      {refusal.value && <Refusal {...refusal.value} />}
    </>
  );
}

/** For the selected pod. */
export function ShortLinkButton() {
  const [open, setOpen] = useState(false);
  return (
    <>
      <button type="button" onClick={() => setOpen(true)}>
        <Link2 />
        <span>Short link</span>
      </button>
      {open && <ShareDialog cut onClose={() => setOpen(false)} />}
    </>
  );
}

function Refusal({ what, why }: { what: string; why: string }) {
  const close = () => {
    refusal.value = undefined;
  };
  return (
    <Dialog title={`${what} could not be opened`} onClose={close}>
      <div class="share">
        <Notice tone="error">
          <p class="sentence">{why}.</p>
        </Notice>
        <p class="hint">What you had open is unchanged.</p>
      </div>
    </Dialog>
  );
}
