import { FileText, LockKeyhole } from "lucide-react";
import type { ReactNode } from "react";
import type { Finding, Linked } from "../../api";
import { Card, Columns, Row } from "../../components";
import { t } from "../../i18n";

/** What linking reported, less what the cards say. */
export function warningsOf({ findings }: Linked): Finding[] {
  return findings.filter(({ message }) => message.code !== "linked-plain-text");
}

export function WhatGoesWhere(): ReactNode {
  const places = [
    ["file", FileText],
    ["vault", LockKeyhole],
  ] as const;
  return (
    <Columns min={180}>
      {places.map(([place, Icon]) => (
        <Card
          key={place}
          title={
            <Row gap={6}>
              <Icon aria-hidden />
              {t(`linkfile-in-${place}`)}
            </Row>
          }
        >
          <p>{t(`linkfile-in-${place}-list`)}</p>
        </Card>
      ))}
    </Columns>
  );
}
