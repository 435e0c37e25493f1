import { create } from "zustand";
import type { Bilingual, Language, Message } from "../api";
import { Entries } from "./Entries";

export const LANGUAGES: readonly Language[] = ["en", "ru"];
export const LANGUAGE_NAMES: Record<Language, string> = { en: "English", ru: "Русский" };

const translations = { en: () => import("./en"), ru: () => import("./ru") };

/** The translations in use. The whole window is drawn again when they change, so `t` need not be a hook. */
export const useTranslations = create<{ language: Language; entries: Entries }>(() => ({
  language: "en",
  entries: new Entries("en"),
}));

export async function loadLanguage(language: Language): Promise<void> {
  const entries = new Entries(language, Object.values((await translations[language]()).default));
  document.documentElement.lang = language;
  useTranslations.setState({ language, entries });
}

export function language(): Language {
  return useTranslations.getState().language;
}

/** The entry's text, or undefined where the language has none. */
export function optionalText(id: string, args?: Record<string, string | number>): string | undefined {
  return useTranslations.getState().entries.text(id, args);
}

export function t(id: string, args?: Record<string, string | number>): string {
  return optionalText(id, args) ?? `⟦${id}⟧`;
}

/** Words a message that was made in Rust. */
export function say(message: Message): string {
  const args = message.args as Record<string, string>;
  const typed = Object.entries(args).map(([name, value]) => [name, /(^|_)count$/.test(name) ? Number(value) : value]);
  const text = t(message.code, Object.fromEntries(typed));
  return args.on_line === undefined ? text : t("on-line", { line: args.on_line, text });
}

/** The version in the window's language, or else the other one. */
export function localText(text: Bilingual): string {
  return text[language()].trim() || text.en.trim() || text.ru.trim();
}

const formats = new Map<string, unknown>();

/** Making one of `Intl`'s formats takes a hundred times as long as using it. */
function keptFormat<Format, Options>(
  Kind: new (language: string, options: Options) => Format,
  options: Options,
): Format {
  const key = `${language()} ${JSON.stringify(options)}`;
  if (!formats.has(key)) formats.set(key, new Kind(language(), options));
  return formats.get(key) as Format;
}

function withUnit(value: number, unit: string): string {
  const format = keptFormat(Intl.NumberFormat, { maximumFractionDigits: value < 10 ? 1 : 0 });
  return t(`unit-${unit}`, { value: format.format(value) });
}

export function formatBytes(bytes: number): string {
  if (bytes < 1024) return withUnit(bytes, "bytes");
  return bytes < 1024 ** 2 ? withUnit(bytes / 1024, "kib") : withUnit(bytes / 1024 ** 2, "mib");
}

export function formatDuration(milliseconds: number): string {
  if (milliseconds < 1000) return withUnit(milliseconds, "ms");
  if (milliseconds < 60_000) return withUnit(milliseconds / 1000, "s");
  return milliseconds < 3_600_000 ? withUnit(milliseconds / 60_000, "min") : withUnit(milliseconds / 3_600_000, "h");
}

export function formatTime(
  epochMilliseconds: number,
  styles: Intl.DateTimeFormatOptions = { dateStyle: "medium", timeStyle: "medium" },
): string {
  return keptFormat(Intl.DateTimeFormat, styles).format(epochMilliseconds);
}
