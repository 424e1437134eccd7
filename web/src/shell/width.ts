import { signal } from "@preact/signals";

const phone = matchMedia("(width < 36rem)");

export const isNarrow = signal(phone.matches);

phone.addEventListener("change", () => {
  isNarrow.value = phone.matches;
});
