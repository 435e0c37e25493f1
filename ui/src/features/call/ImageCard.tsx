import { type ReactNode, useState } from "react";
import { Card } from "../../components";
import { t } from "../../i18n";
import styles from "./call.module.css";

interface Props {
  title: string;
  mimeType: string;
  base64: string;
}

export function ImageCard({ title, mimeType, base64 }: Props): ReactNode {
  const [broken, setBroken] = useState<string>();
  return (
    <Card title={`${title} · ${mimeType}`}>
      {broken === base64 ? (
        <span className="muted">{t("call-image-broken")}</span>
      ) : (
        <img
          className={styles.image}
          alt={title}
          src={`data:${mimeType};base64,${base64}`}
          onError={() => setBroken(base64)}
        />
      )}
    </Card>
  );
}
