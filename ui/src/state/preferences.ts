import { create } from "zustand";
import { persist } from "zustand/middleware";
import { dressWindow, type Language, SYSTEM_LANGUAGE } from "../api";
import { loadLanguage } from "../i18n";

export type Theme = "system" | "light" | "dark";

interface Preferences {
  language: Language;
  theme: Theme;
  /** The test panel's width, in percent of the window's. */
  panelWidth: number;
}

/** Kept by the webview, since the screen that unlocks the vault needs them. */
export const usePreferences = create<Preferences>()(
  persist((): Preferences => ({ language: SYSTEM_LANGUAGE, theme: "system", panelWidth: 32 }), {
    name: "preferences",
  }),
);

const systemIsDark = matchMedia("(prefers-color-scheme: dark)");

function applyTheme(): void {
  const { theme } = usePreferences.getState();
  const system = systemIsDark.matches ? "dark" : "light";
  document.documentElement.dataset.theme = theme === "system" ? system : theme;
}

/** Applies the preferences, now and whenever they change. */
export function followPreferences(): Promise<void> {
  const dress = ({ language, theme }: Preferences): Promise<void> =>
    dressWindow(language, theme === "system" ? null : theme);
  systemIsDark.addEventListener("change", applyTheme);
  usePreferences.subscribe((now, before) => {
    applyTheme();
    if (now.language !== before.language || now.theme !== before.theme) void dress(now);
    if (now.language !== before.language) void loadLanguage(now.language);
  });

  const first = usePreferences.getState();
  applyTheme();
  if (first.language !== SYSTEM_LANGUAGE || first.theme !== "system") void dress(first);
  return loadLanguage(first.language);
}
