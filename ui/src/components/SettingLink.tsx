import { createContext, type ReactNode, useContext } from "react";
import type { ToolsetId } from "../api";
import { t } from "../i18n";
import { usePlace } from "../state/place";
import { type About, openPlace, type SettingPlace, settingOf } from "../state/settings";
import { type ButtonProps, LinkButton } from "./Button";

/** The toolset that the messages inside are about. Null where no link is wanted: in a dialog, or at the setting itself. */
export const SettingsOf = createContext<{ toolset: ToolsetId | null } | null>(null);

export function settingLabel({ view }: SettingPlace): string {
  return t(view === "signature" ? "ui-open-doctor" : "ui-open-setting");
}

/** Draws nothing unless the message is about a setting on another screen. */
export function SettingLink({ about, size }: { about: About } & Pick<ButtonProps, "size">): ReactNode {
  const [scope, place] = [useContext(SettingsOf), settingOf(about)];
  const isThere = usePlace(({ view }) => view === place?.view);
  if (!place || !scope || isThere || (place.view !== "settings" && scope.toolset === null)) return null;
  return (
    <LinkButton size={size} style={{ minHeight: 0 }} onClick={() => openPlace(place, scope.toolset)}>
      {settingLabel(place)}
    </LinkButton>
  );
}
