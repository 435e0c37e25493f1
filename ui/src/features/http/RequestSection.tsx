import type { ReactNode } from "react";
import type { BodyKind } from "../../api";
import { Field, LinkButton, Row, Section, Select } from "../../components";
import { t } from "../../i18n";
import { openSetting, useDraft, useToolset } from "../../state";
import { Secrets } from "../../tool/EndpointSection";
import { AuthChoice } from "../../toolset/AuthFields";
import { useBinding, useRequestEdit } from "./binding";

const BODIES: BodyKind[] = ["none", "json", "form", "multipart", "text", "binary"];

export default function RequestSection(): ReactNode {
  const { binding, change, findingsAt } = useBinding();
  const editRequest = useRequestEdit();
  const { check } = useDraft();
  const { toolset, profile } = useToolset();
  const lacksRecipe = (binding.auth ?? toolset.auth).type === "signature" && !toolset.signing;
  return (
    <Section title={t("form-http")}>
      <AuthChoice
        profile={profile}
        auth={binding.auth}
        inherited={toolset.auth}
        findings={findingsAt("auth")}
        onChange={(auth) => change({ auth })}
        before={
          <Field label={t("http-body")} name="http.body" findings={findingsAt("body")}>
            <Select
              value={binding.body}
              options={BODIES.map((value) => ({ value, label: t(`http-body-kind-${value}`) }))}
              onChange={(body) => editRequest({ body })}
            />
          </Field>
        }
      />
      {check?.secret_kind && <Secrets kind={check.secret_kind} scope={check.secret_scope} />}
      {lacksRecipe && (
        <Row>
          <LinkButton onClick={() => openSetting("signing")}>{t("http-choose-recipe")}</LinkButton>
        </Row>
      )}
    </Section>
  );
}
