import { effect, signal } from "@preact/signals";
import { Moon, Sun } from "lucide-preact";
import { recall, remember } from "../state/memory";

const system = matchMedia("(prefers-color-scheme: dark)");
const isDarkNow = () => (recall("theme") || (system.matches ? "dark" : "light")) === "dark";

export const isDark = signal(isDarkNow());

system.addEventListener("change", () => {
  isDark.value = isDarkNow();
});
effect(() => {
  document.documentElement.dataset.theme = isDark.value ? "dark" : "light";
});

// To choose what the system has is to follow the system again.
function toggle() {
  isDark.value = !isDark.value;
  remember("theme", isDark.value === system.matches ? "" : isDark.value ? "dark" : "light");
}

export function ThemeButton() {
  const label = isDark.value ? "Light theme" : "Dark theme";
  return (
    <button type="button" class="quiet icon" aria-label={label} title={label} onClick={toggle}>
      {isDark.value ? <Sun /> : <Moon />}
    </button>
  );
}
