/** Which setting a message is about, and the way to it. */
import type { Finding, ToolsetId } from "../api";
import { openToolset, openView, usePlace } from "./place";

export interface SettingPlace {
  view: "toolset" | "settings" | "signature";
  /** The `data-field` to go to. */
  field?: string;
}

/** As a field, it adds the first environment, which is chosen for calls once it is saved. */
export const NEW_ENVIRONMENT = "environments.new";

const TOOLSET_FIELDS =
  /^(auth|base_url|command|dashboard_url|envelope|envelope_variant|environments|fixed|folder|ids|secret|signing|variables)(\.|$)/;

/** The messages that have no field, or are shown at another than the one to change. */
export const PLACES_BY_MESSAGE: Record<string, SettingPlace> = {
  "call-signature-assumed": { view: "signature" },
  "call-unsigned": { view: "toolset", field: "secret" },
  "health-recovery-unsaved": { view: "settings", field: "protection" },
  "http-base-url-missing": { view: "toolset", field: "base_url" },
  "http-recipe-missing": { view: "toolset", field: "signing" },
  "known-backup": { view: "settings", field: "backups" },
  "learning-store-secret": { view: "toolset", field: "secret" },
  "model-key-lost": { view: "settings", field: "models" },
  "model-none": { view: "settings", field: "models" },
  "program-hidden-argument": { view: "toolset", field: "command" },
  "program-not-allowed": { view: "toolset", field: "command" },
  "proof-fix-valid-assumed": { view: "signature" },
  "proof-fix-valid-no-secret": { view: "toolset", field: "secret" },
  "proof-fix-valid-key-refused": { view: "toolset", field: "secret" },
  "proof-fix-valid-refused": { view: "toolset", field: "secret" },
  "proof-handler-assumed": { view: "signature" },
  "send-certificate": { view: "settings", field: "certificates" },
  "url-not-public": { view: "toolset", field: "environments" },
};

export type About = Pick<Finding, "message"> & Partial<Pick<Finding, "field">>;

export function settingOf({ message, field }: About): SettingPlace | undefined {
  return (
    PLACES_BY_MESSAGE[message.code] ?? (field && TOOLSET_FIELDS.test(field) ? { view: "toolset", field } : undefined)
  );
}

/** The field, or else the nearest one that holds it or that it holds. */
function drawnField(field: string): Element | null {
  const name = CSS.escape(field);
  const found = document.querySelector(`main :is([data-field="${name}"], [data-field^="${name}."])`);
  return found ?? (field.includes(".") ? drawnField(field.replace(/\.[^.]*$/, "")) : null);
}

function reveal(place: Element): void {
  place.scrollIntoView({ block: "center" });
  const first = (selector: string): HTMLElement | null => place.querySelector(selector);
  (first("input, textarea, select, .cm-content") ?? first("button"))?.focus({ preventScroll: true });
}

/** Opens a setting of a toolset, by default the open one, or of the app. */
export function openPlace({ view, field }: SettingPlace, toolset?: ToolsetId | null): void {
  const isOther = view !== "settings" && typeof toolset === "number" && toolset !== usePlace.getState().toolset;
  // A tool's form shows the secret that its calls use, which may be its own.
  const inForm = field === "secret" && !isOther && drawnField(field);
  if (inForm) {
    reveal(inForm);
    return;
  }
  if (isOther) openToolset(toolset);
  openView(view, field);
  if (!field) return;
  // The sections load one by one, and each pushes down those after it.
  const whenDrawn = (): void => {
    if (usePlace.getState().view !== view) return;
    if (!document.querySelector(`main [data-settings="${view}"]`) || document.querySelector("main [data-loading]")) {
      requestAnimationFrame(whenDrawn);
      return;
    }
    const place = drawnField(field);
    if (place) reveal(place);
  };
  requestAnimationFrame(whenDrawn);
}

/** Opens the toolset's settings at a field. */
export function openSetting(field: string): void {
  openPlace({ view: "toolset", field });
}
