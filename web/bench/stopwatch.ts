import type { Page } from "@playwright/test";

declare global {
  var lap: Promise<number>;
}

/**
 * In the page: the milliseconds from the browser's next key press or click until the frame is drawn in which nothing of
 * the result is busy any more.
 */
function arm() {
  globalThis.lap = new Promise((done) => {
    const armed = new AbortController();
    let start = 0;
    const begin = (event: Event) => {
      start = event.timeStamp;
    };
    for (const type of ["keydown", "click"])
      addEventListener(type, begin, { capture: true, signal: armed.signal });
    const observer = new MutationObserver(() => {
      if (!start || document.querySelector(".results[aria-busy=true], .results [aria-busy=true]")) return;
      observer.disconnect();
      armed.abort();
      // A message that is sent in a frame's callback arrives after its layout and paint.
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = () => done(performance.now() - start);
      requestAnimationFrame(() => port2.postMessage(null));
    });
    observer.observe(document.body, { subtree: true, attributeFilter: ["aria-busy"] });
  });
}

export async function time(page: Page, act: () => Promise<unknown>): Promise<number> {
  await page.evaluate(arm);
  await act();
  return page.evaluate(() => globalThis.lap);
}
