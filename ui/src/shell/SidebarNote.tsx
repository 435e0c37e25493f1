import type { LucideIcon } from "lucide-react";
import type { ReactNode } from "react";
import { openView, usePlace } from "../state";
import styles from "./shell.module.css";

/** A quiet line under the tool list, for a view that matters only now and then. */
export function SidebarNote({
  view,
  icon: Icon,
  children,
}: {
  view: string;
  icon: LucideIcon;
  children: ReactNode;
}): ReactNode {
  const isOpen = usePlace((place) => place.view === view);
  return (
    <button
      type="button"
      className={styles.note}
      aria-current={isOpen ? "page" : undefined}
      onClick={() => openView(view)}
    >
      <Icon aria-hidden />
      {children}
    </button>
  );
}
