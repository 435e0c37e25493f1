// biome-ignore-all lint/style/noRestrictedImports: this is the one wrapper.
import { type ComponentType, type ReactNode, memo as reactMemo } from "react";
import { useTranslations } from "../i18n";

/** React's `memo`, but drawn again when the language changes. */
export function memo<Props extends object>(draw: (props: Props) => ReactNode): ComponentType<Props> {
  return reactMemo(function Worded(props: Props): ReactNode {
    useTranslations();
    return draw(props);
  });
}
