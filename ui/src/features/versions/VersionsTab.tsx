import { History, Undo2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import { type ToolId, type ToolVersion, useAction, useCommand } from "../../api";
import {
  Button,
  Callout,
  DiffView,
  Empty,
  ErrorState,
  Field,
  Loaded,
  Row,
  Section,
  Select,
  toast,
} from "../../components";
import { formatTime, t } from "../../i18n";
import { useDraft } from "../../state";

export default function VersionsTab(): ReactNode {
  const { id } = useDraft();
  const versions = useCommand("tool_versions", id === null ? null : { id });
  return (
    <Loaded query={versions}>
      {(known) =>
        id !== null && known[0] ? (
          <Comparison key={id} id={id} versions={known} newest={known[0].version} />
        ) : (
          <Empty icon={History} title={t("versions-none")}>
            {t("versions-none-about")}
          </Empty>
        )
      }
    </Loaded>
  );
}

interface ComparisonProps {
  id: ToolId;
  versions: readonly ToolVersion[];
  /** The one before the saved tool. */
  newest: number;
}

function Comparison({ id, versions, newest }: ComparisonProps): ReactNode {
  const { dirty } = useDraft();
  const [chosen, setChosen] = useState<number>();
  const version = chosen ?? newest;
  const changes = useCommand("version_changes", { id, version }, { keepPrevious: true });
  const restore = useAction("restore_version", {
    onSuccess: () => {
      toast(t("versions-restored", { version }));
      setChosen(undefined);
    },
  });
  const options = versions.map((earlier) => ({
    value: String(earlier.version),
    label: t("versions-option", { version: earlier.version, time: formatTime(earlier.replaced_at) }),
  }));
  return (
    <Section title={t("versions-earlier")} description={t("versions-about")}>
      <Field label={t("versions-version")}>
        <Row wrap>
          <Select value={String(version)} options={options} onChange={(value) => setChosen(Number(value))} />
          <Button
            icon={Undo2}
            busy={restore.pending}
            disabled={dirty}
            onClick={() => restore.run({ id, version, current_version: newest + 1 })}
          >
            {t("versions-restore")}
          </Button>
        </Row>
      </Field>
      {dirty && <Callout tone="warning">{t("versions-unsaved")}</Callout>}
      <ErrorState error={restore.error} />
      <Loaded query={changes}>
        {(lines) =>
          lines.length > 0 ? (
            <Field label={t("versions-changes")}>
              <DiffView lines={lines} label={t("versions-changes")} maxHeight={520} />
            </Field>
          ) : (
            <Callout>{t("versions-same")}</Callout>
          )
        }
      </Loaded>
    </Section>
  );
}
