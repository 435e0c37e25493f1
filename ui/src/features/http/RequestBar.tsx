import { type ReactNode, useId } from "react";
import { Findings, Select } from "../../components";
import { t } from "../../i18n";
import { AuthLine } from "../../tool/AuthLine";
import { useToolForm } from "../../tool/form";
import { VariableInput } from "../variables/VariableInput";
import { useRequestEdit } from "./binding";
import styles from "./http.module.css";

const ABSOLUTE = /^[^/?#]*:\/\//;

/** The method and the URL, with the base URL that a relative one is added to. */
export default function RequestBar(): ReactNode {
  const { tool, edit, open, at } = useToolForm();
  const editRequest = useRequestEdit();
  const id = useId();
  const { method, auth } = tool.http;
  const base = ABSOLUTE.test(tool.url) ? "" : open.toolset.base_url.trim().replace(/\/*(\?.*)?$/, "");
  const findings = [...at("http.method").findings, ...at("url").findings];
  return (
    <div className={styles.request}>
      <div className={styles.address} data-field="url">
        <div className={styles.bar} data-invalid={findings.some(({ severity }) => severity === "error")}>
          <span className={styles.method} data-method={method} data-field="http.method">
            <Select
              aria-label={t("http-method")}
              value={method}
              options={[...new Set([...open.profile.methods, method])].map((value) => ({ value, label: value }))}
              onChange={(next) => editRequest({ method: next })}
            />
          </span>
          {base && (
            <label className={styles.base} htmlFor={id} title={base}>
              {base}
            </label>
          )}
          <VariableInput
            id={id}
            aria-label={t("form-url")}
            aria-describedby={`${id}-about`}
            title={t("form-url-hint-http")}
            placeholder={base ? "/orders/{id}" : "https://api.example.com/orders/{id}"}
            value={tool.url}
            onChange={(url) => edit({ url })}
          />
        </div>
        <Findings id={`${id}-about`} findings={findings} compact />
      </div>
      {(!auth || auth.type === "oauth2") && <AuthLine />}
    </div>
  );
}
