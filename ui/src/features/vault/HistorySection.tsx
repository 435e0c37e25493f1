import type { ReactNode } from "react";
import { type HistorySize, useAction, useCommand } from "../../api";
import { Button, confirm, Field, Loaded, Row, Section, Select, toast } from "../../components";
import { formatBytes, t } from "../../i18n";

const LIMITS = [10, 50, 200, 1000].map((mebibytes) => mebibytes * 1024 ** 2);

export default function HistorySection(): ReactNode {
  const size = useCommand("history_size", {});
  return (
    <Section title={t("vault-ui-history")}>
      <Loaded query={size}>{(known) => <Controls size={known} />}</Loaded>
    </Section>
  );
}

function Controls({ size }: { size: HistorySize }): ReactNode {
  const setLimit = useAction("set_history_limit", { onError: toast.error });
  const clear = useAction("clear_history", { onError: toast.error });
  const agreed = (title: string, body: string): Promise<boolean> =>
    confirm({ title: t(title), body: t(body), action: t("ui-delete"), danger: true });

  async function chooseLimit(choice: string): Promise<void> {
    const bytes = choice === "" ? null : Number(choice);
    const drops = bytes !== null && bytes < size.bytes;
    if (!drops || (await agreed("vault-ui-trim-title", "vault-ui-trim-about"))) await setLimit.run({ bytes });
  }

  async function clearAll(): Promise<void> {
    if (await agreed("vault-ui-clear-title", "vault-ui-clear-about")) await clear.run({ toolset: null });
  }

  // The command line can set a limit that is not among the usual ones.
  const limits = [...new Set([...LIMITS, size.limit_bytes ?? []].flat())].sort((first, second) => first - second);
  const options = limits.map((bytes) => ({ value: String(bytes), label: formatBytes(bytes) }));
  return (
    <Field
      label={t("vault-ui-limit")}
      hint={t("vault-ui-history-size", { count: size.runs, size: formatBytes(size.bytes) })}
    >
      <Row>
        <Select
          value={String(size.limit_bytes ?? "")}
          options={[{ value: "", label: t("vault-ui-no-limit") }, ...options]}
          disabled={setLimit.pending}
          onChange={chooseLimit}
        />
        <Button busy={clear.pending} disabled={size.runs === 0} onClick={clearAll}>
          {t("vault-ui-clear")}
        </Button>
      </Row>
    </Field>
  );
}
