import { Plus } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { Envelope, EnvelopeRetry, Escapes, IdForm } from "../../api";
import {
  Checkbox,
  Columns,
  FAILURE_LIST,
  Field,
  Findings,
  LinkButton,
  NUMBER_LIST,
  NumberInput,
  ParsedInput,
  Row,
  Select,
  STATUS_LIST,
  Stack,
  TextInput,
} from "../../components";
import { t } from "../../i18n";
import type { EnvelopeForm } from "./editing";

const ESCAPES: readonly Escapes[] = ["minimal", "ascii", "dotnet"];
const ID_FORMS: readonly IdForm[] = ["uuid", "ulid", "digits", "number"];

/** Behind a link until one of its fields is in use, and then for good, so that clearing one does not hide it. */
function Details({ label, inUse, children }: { label: string; inUse: boolean; children: ReactNode }): ReactNode {
  const [opened, setOpened] = useState(false);
  if (inUse && !opened) setOpened(true);
  if (opened) return <Stack>{children}</Stack>;
  return (
    <Row>
      <LinkButton icon={Plus} onClick={() => setOpened(true)}>
        {label}
      </LinkButton>
    </Row>
  );
}

export function RequestDetails({ form: { envelope, change, field } }: { form: EnvelopeForm }): ReactNode {
  const { escapes, id_form, content_type } = envelope;
  const inUse = escapes !== "minimal" || id_form !== "uuid" || content_type !== "application/json";
  return (
    <Details label={t("envelope-request-more")} inUse={inUse}>
      <Columns min={150}>
        <Field {...field("id_form")}>
          <Select
            value={id_form}
            options={ID_FORMS.map((value) => ({ value, label: t(`envelope-id_form-${value}`) }))}
            onChange={(chosen) => change({ id_form: chosen })}
          />
        </Field>
        <Field {...field("escapes")}>
          <Select
            value={escapes}
            options={ESCAPES.map((value) => ({ value, label: t(`envelope-escapes-${value}`) }))}
            onChange={(chosen) => change({ escapes: chosen })}
          />
        </Field>
      </Columns>
      <Field {...field("content_type")}>
        <TextInput code value={content_type} onChange={(text) => change({ content_type: text })} />
      </Field>
    </Details>
  );
}

function hasReplyDetails({ failed, rows, success, retry, max_characters }: Envelope): boolean {
  const lists = [failed, success, retry.waits_s, retry.statuses, retry.except];
  return rows !== null || max_characters !== null || lists.some(({ length }) => length > 0);
}

export function ReplyDetails({ form: { envelope, change, field } }: { form: EnvelopeForm }): ReactNode {
  const { rows, retry } = envelope;
  const changeRetry = (patch: Partial<EnvelopeRetry>): void => change({ retry: { ...retry, ...patch } });
  return (
    <Details label={t("envelope-reply-more")} inUse={hasReplyDetails(envelope)}>
      <Field {...field("failed")} hint={t("envelope-failed-hint")}>
        <TextInput code value={envelope.failed} onChange={(failed) => change({ failed })} />
      </Field>
      <Checkbox
        label={t("envelope-field-rows")}
        hint={t("envelope-rows-hint")}
        checked={rows !== null}
        onChange={(on) => change({ rows: on ? { list: "/results", id: "/id" } : null })}
      />
      <Findings compact findings={field("rows").findings.filter((it) => it.field === "envelope.rows")} />
      {rows && (
        <Columns min={150}>
          {(["list", "id"] as const).map((key) => (
            <Field key={key} {...field(`rows.${key}`)}>
              <TextInput code value={rows[key]} onChange={(pointer) => change({ rows: { ...rows, [key]: pointer } })} />
            </Field>
          ))}
        </Columns>
      )}
      <Columns min={150}>
        <Field {...field("success")}>
          <ParsedInput
            placeholder="2xx"
            {...STATUS_LIST}
            refusal={t("ui-statuses-refused")}
            value={envelope.success}
            onChange={(success) => change({ success })}
          />
        </Field>
        <Field {...field("max_characters")}>
          <NumberInput
            optional
            placeholder={t("envelope-no-limit")}
            value={envelope.max_characters}
            onChange={(max_characters) => change({ max_characters })}
          />
        </Field>
      </Columns>
      <Field {...field("retry.waits_s")} hint={t("envelope-waits-hint")}>
        <ParsedInput
          placeholder={t("envelope-no-retries")}
          {...NUMBER_LIST}
          refusal={t("ui-numbers-refused")}
          value={retry.waits_s}
          onChange={(waits_s) => changeRetry({ waits_s })}
        />
      </Field>
      {retry.waits_s.length > 0 && (
        <Columns min={150}>
          {(["statuses", "except"] as const).map((key) => (
            <Field key={key} {...field(`retry.${key}`)}>
              <ParsedInput
                placeholder={t(`envelope-retry-${key}-empty`)}
                {...FAILURE_LIST}
                refusal={t("ui-failures-refused")}
                value={retry[key]}
                onChange={(statuses) => changeRetry({ [key]: statuses })}
              />
            </Field>
          ))}
        </Columns>
      )}
    </Details>
  );
}
