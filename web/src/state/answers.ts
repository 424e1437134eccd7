import { proxy } from "comlink";
import { createContext } from "preact";
import { useContext, useLayoutEffect, useMemo, useState } from "preact/hooks";
import type { Questions } from "schedlab";
import { type Api, ask, askLong, askOfMoment } from "../engine/engine";
import type { Input } from "../engine/input";
import type { OnProgress } from "../engine/what-if";
import { messageOf } from "../format";
import { type Outcome, outcome } from "./outcome";

export interface Asked<T> {
  /** The last to arrive. It stays until the next one does, so that typing causes no flicker. */
  value?: T;
  /** The value is not yet for these dependencies. */
  pending: boolean;
  progress?: { done: number; total: number };
  error?: string;
}

/** Around the parts that show a moment of the lab, it is that moment's run. They then offer no edits. */
export const MomentContext = createContext<Outcome | undefined>(undefined);

export const useIsMoment = () => useContext(MomentContext) !== undefined;

type Request<T> = (signal: AbortSignal, report: OnProgress) => Promise<T>;

function useRequest<T>(request: Request<T> | undefined, dependencies: unknown[]): Asked<T> {
  const asking = useMemo(() => new AbortController(), [outcome.value, !request, ...dependencies]);
  const [state, setState] = useState<Omit<Asked<T>, "pending"> & { answered?: AbortController }>({});
  // Not after the paint, which would cost the answer a frame.
  useLayoutEffect(() => {
    const { signal } = asking;
    const set: typeof setState = (next) => signal.aborted || setState(next);
    request?.(signal, (done, total) => set((old) => ({ ...old, progress: { done, total } }))).then(
      (value) => set({ value, answered: asking }),
      (error) => set({ error: messageOf(error), answered: asking }),
    );
    return () => asking.abort();
  }, [asking]);
  return request ? { ...state, pending: state.answered !== asking } : { pending: false };
}

/** Asks about the run in view, and again when that or a dependency changes. */
export function useAnswer<T>(request: ((api: Api) => Promise<T>) | undefined, dependencies: unknown[] = []) {
  const moment = useContext(MomentContext);
  return useRequest(request && (() => (moment ? askOfMoment : ask)(request)), [moment, ...dependencies]);
}

/** The same for a question that takes many runs. It is stopped once nobody waits for it. */
export const useLongAnswer = <T>(
  request: ((api: Api, report: OnProgress) => Promise<T>) | undefined,
  dependencies: unknown[] = [],
) =>
  useRequest<T>(
    request && ((signal, report) => askLong(signal, (api) => request(api, proxy(report)))),
    dependencies,
  );

/** Any of the package's questions about one run, for `useLongAnswer`. */
export const askQuestion = <Name extends keyof Questions>(
  api: Api,
  name: Name,
  input: Input,
  question: Parameters<Questions[Name]>[0],
  report: OnProgress,
) => api.question(name, input, question, report) as Promise<ReturnType<Questions[Name]>>;
