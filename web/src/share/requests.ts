// The worker's requests that make links and open them.

import { LinkError, type SharedScenario, type ShareOptions } from "schedlab";
import type { Input } from "../engine/input";
import { session, withRun } from "../engine/session";

/** How much of each file the dialog shows. */
const PREVIEW_CHARACTERS = 20_000;

const NO_LINK = "\nThe scenario is too large for a link here. Ask for it as a file.\n";

export const sharing = {
  share: (input: Input, options: ShareOptions) =>
    withRun(input, async (run) => {
      const { file, json, ...share } = await (await session.workspace).share(run, options);
      const { files, kubernetes, seed }: SharedScenario = JSON.parse(file);
      const markdownHasLink = share.link !== undefined && share.markdown.includes(new URL(share.link).hash);
      return {
        ...share,
        markdownHasLink,
        markdown: share.markdown + (markdownHasLink ? "" : NO_LINK),
        kubernetes,
        seed,
        file: new Blob([file, "\n"], { type: "application/json" }),
        json: new Blob([json, "\n"], { type: "application/json" }),
        preview: files.map(({ name, text }) => ({
          name,
          text: text.slice(0, PREVIEW_CHARACTERS),
          more: Math.max(text.length - PREVIEW_CHARACTERS, 0),
        })),
      };
    }),

  isShared: async (start: Uint8Array) => (await session.workspace).isShared(start),

  /** The reason is returned if it cannot be opened, since to throw would end the worker. */
  async openShared(source: Blob): Promise<SharedScenario | string> {
    try {
      return await (await session.workspace).openShared(new Uint8Array(await source.arrayBuffer()));
    } catch (error) {
      if (error instanceof LinkError) return error.message;
      throw error;
    }
  },
};

export type Made = Awaited<ReturnType<typeof sharing.share>>;
