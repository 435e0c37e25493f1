import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { type ReactNode, useEffect, useState } from "react";
import { commandQuery, type IncomingMarks, type ShownIncoming } from "../../api";
import { ErrorState, Hint } from "../../components";
import { t } from "../../i18n";
import { useToolset } from "../../state";
import { LessonCard, type LessonChoices } from "../learning/LessonCard";

/** The search for a recipe is costly, so it is not begun for a request that a burst shows only for a moment. */
const SHOWN_FOR_MS = 300;

/** What the request teaches, and its two sides with the places that were found marked too. */
export function useLesson({ row, request, revision, marks }: ShownIncoming): { card: ReactNode; marks: IncomingMarks } {
  const { profile } = useToolset();
  const [choices, choose] = useState<LessonChoices>({});
  const [hasStayed, stay] = useState(Date.now() - row.started_at > 10 * SHOWN_FOR_MS);
  useEffect(() => {
    const timer = setTimeout(() => stay(true), SHOWN_FOR_MS);
    return () => clearTimeout(timer);
  }, []);
  const canTeach =
    (profile.webhook || profile.settings.includes("signing")) && (request.body !== "" || row.fit !== "not_call");
  // It follows the toolset, and not each new request.
  const { queryKey, ...query } = commandQuery("incoming_lesson", { id: row.id, choices }, { pure: true });
  const { data, error, isFetching } = useQuery({
    ...query,
    queryKey: [...queryKey, revision],
    enabled: hasStayed && canTeach,
    placeholderData: keepPreviousData,
  });
  if (data) {
    return {
      ...data,
      card: <LessonCard lesson={data.lesson} stale={isFetching} choices={choices} onChoose={choose} />,
    };
  }
  const isMissed = data === null && row.fit !== "matches";
  return { marks, card: isMissed ? <Hint>{t("incoming-no-lesson")}</Hint> : <ErrorState error={error} /> };
}
