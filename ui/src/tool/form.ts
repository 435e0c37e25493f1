import { type Finding, findingsIn, type ToolField as ProfileField, type ShownProfile } from "../api";
import { optionalText, t } from "../i18n";
import { type OpenToolset, type ToolDraft, useDraft, useToolset } from "../state";

export interface ToolForm extends ToolDraft {
  open: OpenToolset;
  /** Whether the platform's own console has the field. */
  has: (field: ProfileField) => boolean;
  /** Whether a server, not the user, says what the tool is. */
  fromServer: boolean;
  /** The console's own name for something, where it has one. */
  word: (id: string, args?: Record<string, string>) => string;
  /** The note for a field that the console lacks. */
  staysUnless: (inConsole: boolean) => string | undefined;
  /** What a `ToolField` needs to show the findings about a path in the tool. */
  at: (path: string) => { name: string; findings: Finding[] };
}

/** The platform has a form of its own for a tool, with only some of the form's fields. */
export function hasConsole({ hosted, fields }: ShownProfile): boolean {
  return hosted || fields.includes("drupal_plugin");
}

export function useToolForm(): ToolForm {
  const draft = useDraft();
  const open = useToolset();
  return {
    ...draft,
    open,
    has: (field) => open.profile.fields.includes(field),
    fromServer: draft.tool.synced || open.profile.fields.includes("drupal_plugin"),
    word: (id, args) => optionalText(`form-${id}-${open.profile.id}`, args) ?? t(`form-${id}`, args),
    staysUnless: (inConsole) => (inConsole || !hasConsole(open.profile) ? undefined : t("form-stays")),
    at: (name) => ({ name, findings: findingsIn(draft.findings, name) }),
  };
}
