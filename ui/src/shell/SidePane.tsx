import type { ReactNode } from "react";
import { Boundary, Splitter } from "../components";
import { t } from "../i18n";
import { usePreferences } from "../state";
import styles from "./shell.module.css";

/** The right-hand pane, an unpadded flex column. It has one width on every screen. */
export function SidePane({ label, children }: { label: string; children: ReactNode }): ReactNode {
  const width = usePreferences((preferences) => preferences.panelWidth);
  const onChange = (panelWidth: number): unknown => usePreferences.setState({ panelWidth });
  return (
    <section className={styles.side} style={{ width: `${width}vw` }} aria-label={label} data-pane>
      <Splitter label={t("tool-panel-width")} value={width} min={20} max={60} onChange={onChange} />
      <Boundary>{children}</Boundary>
    </section>
  );
}
