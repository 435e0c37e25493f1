import { type ReactNode, useState } from "react";
import { type EnvelopePreview, type SampleReply, useCommand, useDebounced } from "../../api";
import { CodeEditor, Columns, Field, Hint, Loaded, Section, Stack, SteadyHeight, TextInput } from "../../components";
import { t } from "../../i18n";
import { useToolsetDraft } from "../../state";
import { VariableInput } from "../variables/VariableInput";
import { ReplyDetails, RequestDetails } from "./Details";
import { useEnvelopeForm } from "./editing";
import { LearnLink } from "./LearnLink";
import { ReadingPreview, RequestPreview } from "./Previews";

const COLUMN = 320;

export default function EnvelopeSections(): ReactNode {
  const { id, toolset } = useToolsetDraft();
  const [reply, setReply] = useState<SampleReply>({ status: 200, body: null });
  const edited = { id, toolset: useDebounced(toolset), reply: useDebounced(reply) };
  const query = useCommand("preview_envelope", edited, { keepPrevious: true });
  return (
    <Loaded query={query}>
      {(preview) => (
        <>
          <RequestSection preview={preview} />
          <ReplySection preview={preview}>
            <ReadingPreview call={preview.call} reply={reply} onChange={setReply} />
          </ReplySection>
        </>
      )}
    </Loaded>
  );
}

function RequestSection({ preview }: { preview: EnvelopePreview }): ReactNode {
  const { toolset, edit } = useToolsetDraft();
  const form = useEnvelopeForm(preview.envelope);
  return (
    <Section title={t("envelope-request")} description={t("envelope-request-about")} actions={<LearnLink />}>
      <Columns min={COLUMN}>
        <Stack>
          <Field {...form.field("body")} hint={t("envelope-body-hint", { names: preview.placeholders.join(", ") })}>
            <CodeEditor minHeight={140} value={form.envelope.body} onChange={(body) => form.change({ body })} />
          </Field>
          {preview.id_keys.map((key) => (
            <Field
              key={key}
              name={`ids.${key}`}
              label={<code>{`ids.${key}`}</code>}
              hint={key === "tenant" && t("envelope-tenant-hint")}
            >
              <VariableInput
                value={toolset.ids[key] ?? ""}
                onChange={(value) => edit({ ids: { ...toolset.ids, [key]: value } })}
              />
            </Field>
          ))}
          <RequestDetails form={form} />
        </Stack>
        <SteadyHeight>
          <RequestPreview preview={preview} />
        </SteadyHeight>
      </Columns>
    </Section>
  );
}

function ReplySection({ preview, children }: { preview: EnvelopePreview; children: ReactNode }): ReactNode {
  const form = useEnvelopeForm(preview.envelope);
  return (
    <Section title={t("envelope-reply")} description={t("envelope-reply-about")}>
      <Columns min={COLUMN}>
        <Stack>
          {(["result", "error"] as const).map((key) => (
            <Field key={key} {...form.field(key)} hint={t(`envelope-${key}-hint`)}>
              <TextInput code value={form.envelope[key]} onChange={(pointer) => form.change({ [key]: pointer })} />
            </Field>
          ))}
          {form.envelope.rows && <Hint>{t("envelope-inside-row")}</Hint>}
          <ReplyDetails form={form} />
        </Stack>
        {children}
      </Columns>
    </Section>
  );
}
