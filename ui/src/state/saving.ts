import { Save } from "lucide-react";
import { useState } from "react";
import { type Finding, isProblem, type Rename, refresh } from "../api";
import { confirm, toast } from "../components";
import { say, t } from "../i18n";
import { usePaletteCommand } from "./commands";
import { type Editing, storeDrafts } from "./edits";

export interface Saving {
  /** Says whether it was saved. A failure has been shown to the user. */
  save: () => Promise<boolean>;
  saving: boolean;
}

export function focusField(field: string): void {
  const controls = "input, textarea, select, .cm-content";
  document
    .querySelector(`[data-field="${CSS.escape(field)}"]`)
    ?.querySelector<HTMLElement>(controls)
    ?.focus();
}

/** Save for a form. `write` gives what the user should know about the secrets that it set. */
export function useSaving<Value>(editing: Editing<Value>, write: () => Promise<Finding[]>): Saving {
  const [saving, setSaving] = useState(false);

  async function save(): Promise<boolean> {
    if (saving) return false;
    const overwrite = {
      title: t("draft-overwrite-title"),
      body: t("draft-overwrite-body"),
      action: t("draft-overwrite"),
    };
    if (editing.conflicts.length > 0 && !(await confirm(overwrite))) return false;
    setSaving(true);
    try {
      const findings = await write().finally(refresh);
      editing.markSaved();
      await storeDrafts();
      toast([t("draft-saved"), ...findings.map((finding) => say(finding.message))].join(" "));
      return true;
    } catch (error) {
      toast.error(error);
      if (isProblem(error) && error.field) focusField(error.field);
      return false;
    } finally {
      setSaving(false);
    }
  }

  usePaletteCommand({ id: "save", label: "ui-save", icon: Save, shortcut: "Mod+S", run: save });
  return { save, saving };
}

/** The rows of a list whose members own secrets under their names: environments and instances. */
export interface Rows {
  keys: string[];
  renames: Rename[];
  /** The present name of the row with that key, unless it has been removed. */
  nameOf: (key: string) => string | undefined;
}

export function rowsOf(names: string[], rowKeys: string[] | undefined): Rows {
  const keys = rowKeys?.length === names.length ? rowKeys : names;
  return {
    keys,
    renames: keys.map((from, index) => ({ from, to: names[index] ?? from })).filter(({ from, to }) => from !== to),
    nameOf: (key) => names[keys.indexOf(key)],
  };
}
