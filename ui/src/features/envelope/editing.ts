import { type Envelope, type Finding, findingsIn } from "../../api";
import { t } from "../../i18n";
import { useToolsetDraft } from "../../state";

export interface EnvelopeForm {
  envelope: Envelope;
  change: (patch: Partial<Envelope>) => void;
  /** What a `Field` needs for a key of the envelope. */
  field: (key: string) => { label: string; name: string; findings: Finding[] };
}

/** `inForce` is what the toolset sends until it has an envelope of its own. */
export function useEnvelopeForm(inForce: Envelope): EnvelopeForm {
  const { toolset, findings, edit } = useToolsetDraft();
  const envelope = toolset.envelope ?? inForce;
  return {
    envelope,
    change: (patch) => edit({ envelope: { ...envelope, ...patch } }),
    field: (key) => ({
      label: t(`envelope-field-${key.replace(".", "-")}`),
      name: `envelope.${key}`,
      findings: findingsIn(findings, `envelope.${key}`),
    }),
  };
}
