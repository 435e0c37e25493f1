import { type ReactNode, useState } from "react";
import { type HeldText, useCommand } from "../../api";
import { Card, ErrorState, Loading } from "../../components";
import { t } from "../../i18n";
import styles from "./call.module.css";

interface Props {
  title: string;
  mimeType: string;
  /** Empty where it is `held`. */
  base64: string;
  held?: HeldText;
}

export function ImageCard({ title, mimeType, base64: given, held }: Props): ReactNode {
  const whole = useCommand("text_part", held ? { id: held.id, indented: false, characters: null } : null, {
    pure: true,
    brief: true,
  });
  const base64 = held ? whole.data?.text : given;
  const [broken, setBroken] = useState<string>();
  return (
    <Card title={`${title} · ${mimeType}`}>
      <ErrorState error={whole.error} />
      {base64 === undefined ? (
        !whole.error && <Loading />
      ) : broken === base64 ? (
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
