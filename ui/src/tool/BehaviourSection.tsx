import type { ReactNode } from "react";
import type { AppLink, Hints, Operation, Permission } from "../api";
import { Checkbox, CodeEditor, Columns, Field, Findings, Row, Section, Select, TextInput } from "../components";
import { t } from "../i18n";
import { useToolForm } from "./form";

const PERMISSIONS: readonly Permission[] = ["always_allow", "needs_approval", "blocked"];
const OPERATIONS: readonly (Operation | "unset")[] = ["unset", "explain", "read", "transform", "trigger", "write"];
const HINTS: readonly (keyof Hints)[] = ["read_only", "destructive", "idempotent", "open_world"];
const HINT_VALUES = { unset: null, yes: true, no: false } as const;

export function BehaviourSection(): ReactNode {
  const { tool, edit, fromServer, has, at, staysUnless } = useToolForm();
  return (
    <Section title={t("form-behaviour")}>
      <Columns min={260}>
        <Field
          label={t("form-permission")}
          note={staysUnless(has("permission"))}
          hint={t(`form-permission-${tool.permission}-hint`)}
        >
          <Select
            value={tool.permission}
            options={PERMISSIONS.map((value) => ({ value, label: t(`form-permission-${value}`) }))}
            onChange={(permission) => edit({ permission })}
          />
        </Field>
        <Field label={t("form-operation")} note={staysUnless(has("hints"))} hint={t("form-operation-hint")}>
          <Select
            value={tool.operation ?? "unset"}
            options={OPERATIONS.map((value) => ({ value, label: t(`form-operation-${value}`) }))}
            onChange={(operation) => edit({ operation: operation === "unset" ? null : operation })}
          />
        </Field>
      </Columns>
      <Checkbox
        label={t("form-destructive")}
        checked={tool.destructive}
        onChange={(destructive) => edit({ destructive })}
      />
      {has("hints") && <DeclaredHints />}
      {(has("hints") || tool.output_schema !== null) && (
        <Field
          label={t("form-output_schema")}
          note={staysUnless(has("hints")) ?? t("form-optional")}
          {...at("output_schema")}
        >
          <CodeEditor
            minHeight={31}
            maxHeight={240}
            readOnly={fromServer}
            value={tool.output_schema ?? ""}
            onChange={(text) => edit({ output_schema: text || null })}
          />
        </Field>
      )}
    </Section>
  );
}

function DeclaredHints(): ReactNode {
  const { tool, edit, fromServer } = useToolForm();
  const choices = Object.keys(HINT_VALUES) as (keyof typeof HINT_VALUES)[];
  return (
    <Columns min={140}>
      {HINTS.map((hint) => (
        <Field key={hint} label={t(`form-hint-${hint}`)}>
          <Select
            disabled={fromServer}
            value={choices.find((choice) => HINT_VALUES[choice] === tool.hints[hint]) ?? "unset"}
            options={choices.map((value) => ({ value, label: t(`form-hint-${value}`) }))}
            onChange={(choice) => edit({ hints: { ...tool.hints, [hint]: HINT_VALUES[choice] } })}
          />
        </Field>
      ))}
    </Columns>
  );
}

/** On a platform without apps it shows only if an import brought something that it holds. */
export function AppSection(): ReactNode {
  const { tool, saved, edit, has, at, staysUnless } = useToolForm();
  const set = (patch: Partial<AppLink>): void => edit({ app: { ...tool.app, ...patch } });
  if (!has("app") && saved.app.visible_to_model && !saved.app.resource_uri) return null;
  const ofUri = at("app.resource_uri");
  return (
    <Section title={t("form-app")} note={staysUnless(has("app"))}>
      <Field label={t("form-app-uri")} note={t("form-optional")} {...ofUri}>
        <TextInput
          code
          readOnly={tool.synced}
          placeholder={tool.synced ? undefined : "ui://shop/order-card"}
          value={tool.app.resource_uri}
          onChange={(resource_uri) => set({ resource_uri })}
        />
      </Field>
      <Row wrap style={{ gap: "4px 20px" }}>
        {(["visible_to_model", "visible_to_app"] as const).map((audience) => (
          <Checkbox
            key={audience}
            label={t(`form-${audience}`)}
            disabled={tool.synced}
            checked={tool.app[audience]}
            onChange={(visible) => set({ [audience]: visible })}
          />
        ))}
      </Row>
      <Findings compact findings={at("app").findings.filter((finding) => !ofUri.findings.includes(finding))} />
    </Section>
  );
}
