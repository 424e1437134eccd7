// The content security policy lets no string become markup or a script. This allows the page's own workers.

declare const trustedTypes:
  | { createPolicy(name: string, rules: { createScriptURL(url: string): string | null }): unknown }
  | undefined;

if (typeof trustedTypes !== "undefined") {
  trustedTypes.createPolicy("default", {
    createScriptURL: (url) =>
      new URL(url, location.href).href.startsWith(`${location.origin}/`) ? url : null,
  });
}

export {};
