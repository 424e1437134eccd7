import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";

const DELAY_MILLISECONDS = 300;

/** For a sign of waiting: a short wait shows none, and costs no frame. */
export function Delayed({ children }: { children: ComponentChildren }) {
  const [isDue, setDue] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => setDue(true), DELAY_MILLISECONDS);
    return () => clearTimeout(timer);
  }, []);
  return isDue ? children : null;
}
