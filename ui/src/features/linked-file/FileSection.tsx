import type { ReactNode } from "react";
import { Button, Callout, CopyButton, Row, Section } from "../../components";
import { say, t } from "../../i18n";
import styles from "./linked.module.css";
import { linkItem, startLinking, useLinkedFile } from "./linking";

export default function FileSection(): ReactNode {
  const file = useLinkedFile();
  if (file === undefined) return null;
  const { label, icon, onSelect } = linkItem(file);
  return (
    <Section title={t("linkfile-section")} description={t(file ? "linkfile-about" : "linkfile-section-about")}>
      {file && (
        <Row>
          <code className={styles.path}>{file.path}</code>
          <CopyButton text={file.path} />
        </Row>
      )}
      {file?.problem && (
        <Callout tone="danger" title={t("linkfile-last-good")}>
          {say(file.problem)}
        </Callout>
      )}
      <Row wrap>
        {file && <Button onClick={startLinking}>{t("linkfile-link-other")}</Button>}
        <Button icon={icon} onClick={onSelect}>
          {label}
        </Button>
      </Row>
    </Section>
  );
}
