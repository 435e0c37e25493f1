import type { ReactNode } from "react";
import type { BodyKind } from "../../api";
import { Columns, Field, LinkButton, Row, Section, Select } from "../../components";
import { t } from "../../i18n";
import { openView, useToolset } from "../../state";
import { AuthChoice } from "../../toolset/AuthFields";
import { useBinding } from "./binding";

const METHODS = ["GET", "POST", "PUT", "PATCH", "DELETE", "HEAD", "OPTIONS"];
const BODIES: BodyKind[] = ["none", "json", "form", "text"];

/** The usual choices, and the present one if an import brought another. */
function including<Value>(usual: Value[], present: Value): Value[] {
  return usual.includes(present) ? usual : [...usual, present];
}

export default function RequestSection(): ReactNode {
  const { binding, change, findingsAt } = useBinding();
  const { toolset, profile } = useToolset();
  const lacksRecipe = (binding.auth ?? toolset.auth).type === "signature" && !toolset.signing;
  return (
    <Section title={t("form-http")}>
      <Columns min={160}>
        <Field label={t("http-method")} name="http.method" findings={findingsAt("method")}>
          <Select
            value={binding.method}
            options={including(METHODS, binding.method).map((value) => ({ value, label: value }))}
            onChange={(method) => change({ method })}
          />
        </Field>
        <Field label={t("http-body")} name="http.body" findings={findingsAt("body")}>
          <Select
            value={binding.body}
            options={including(BODIES, binding.body).map((value) => ({ value, label: t(`http-body-kind-${value}`) }))}
            onChange={(body) => change({ body })}
          />
        </Field>
      </Columns>

      <AuthChoice
        profile={profile}
        auth={binding.auth}
        inherited={toolset.auth}
        findings={findingsAt("auth")}
        onChange={(auth) => change({ auth })}
      />
      {lacksRecipe && (
        <Row>
          <LinkButton onClick={() => openView("toolset")}>{t("http-choose-recipe")}</LinkButton>
        </Row>
      )}
    </Section>
  );
}
