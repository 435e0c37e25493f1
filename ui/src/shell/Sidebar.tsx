import { Search } from "lucide-react";
import { type ReactNode, useRef, useState } from "react";
import { Boundary, cx, Kbd, SearchInput } from "../components";
import { t } from "../i18n";
import { contributions, type View } from "../registry";
import { usePaletteCommand, usePlace, useToolset } from "../state";
import { ToolList } from "../tool/ToolList";
import { openDialog } from "./dialogs";
import { Parts } from "./Parts";
import { openOnceRead, readView } from "./readView";
import styles from "./shell.module.css";
import { ToolsetSwitcher } from "./ToolsetSwitcher";
import { resumedView } from "./ViewTabs";

export function Sidebar(): ReactNode {
  const [search, setSearch] = useState("");
  const input = useRef<HTMLInputElement>(null);
  const focusSearch = (): void => {
    input.current?.focus();
    input.current?.select();
  };
  function changeSearch(text: string): void {
    setSearch(text);
    // The new list may hide selected tools, which the next action would still reach.
    if (usePlace.getState().selection.length > 0) usePlace.setState({ selection: [] });
  }
  usePaletteCommand({ id: "search", label: "menu-search", icon: Search, shortcut: "Mod+P", run: focusSearch });
  return (
    <aside className={styles.sidebar} aria-label={t("sidebar-label")} data-pane>
      <div className={styles.top}>
        <ToolsetSwitcher />
        <Parts parts={contributions("toolsetLines", useToolset().profile)} />
        <div className={styles.search}>
          <SearchInput ref={input} label={t("sidebar-search")} value={search} onChange={changeSearch} />
          {!search && (
            <button type="button" title={t("menu-palette")} onClick={() => openDialog("palette")}>
              <span className="visually-hidden">{t("menu-palette")}</span>
              <Kbd keys="Mod+K" />
            </button>
          )}
        </div>
      </div>
      <ToolList search={search} searchInput={input} />
      <Views />
    </aside>
  );
}

function Views(): ReactNode {
  const open = usePlace((place) => place.view);
  const { id: toolset, profile } = useToolset();
  const all = contributions("views", profile);
  const resumed = (line: string): View =>
    all.find(({ id }) => id === resumedView(line)) ?? (all.find(({ id }) => id === line) as View);
  const current = all.find(({ id }) => id === open)?.tab?.of ?? open;
  const views = all.filter(({ id, unlisted, tab }) => !unlisted && (tab?.of ?? id) === id);
  return (
    <nav className={styles.views}>
      {views.map(({ id, label, icon: Icon, badge: Badge }) => (
        <button
          key={id}
          type="button"
          data-view={id}
          className={cx(styles.view, id === current && styles.current)}
          aria-current={id === current ? "page" : undefined}
          onPointerEnter={() => readView(resumed(id), toolset)}
          onClick={() => openOnceRead(resumed(id), toolset)}
        >
          <Icon aria-hidden />
          <span className="truncate">{t(label)}</span>
          <Boundary>{Badge && <Badge />}</Boundary>
        </button>
      ))}
    </nav>
  );
}
