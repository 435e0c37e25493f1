import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { type ReactNode, useEffect, useState } from "react";
import { commandQuery, type ShownIncoming } from "../../api";
import { ErrorState, Hint } from "../../components";
import { t } from "../../i18n";
import { LessonCard, type LessonChoices } from "../learning/LessonCard";

/** The search for a recipe is costly, so it is not begun for a request that a burst shows only for a moment. */
const SHOWN_FOR_MS = 300;

export function IncomingLesson({ shown: { row, revision } }: { shown: ShownIncoming }): ReactNode {
  const [choices, choose] = useState<LessonChoices>({});
  const [enabled, enable] = useState(Date.now() - row.started_at > 10 * SHOWN_FOR_MS);
  useEffect(() => {
    const timer = setTimeout(() => enable(true), SHOWN_FOR_MS);
    return () => clearTimeout(timer);
  }, []);
  // It follows the toolset, and not each new request.
  const { queryKey, ...query } = commandQuery("incoming_lesson", { id: row.id, choices }, { pure: true });
  const { data, error, isFetching } = useQuery({
    ...query,
    queryKey: [...queryKey, revision],
    enabled,
    placeholderData: keepPreviousData,
  });
  if (data) return <LessonCard lesson={data} stale={isFetching} choices={choices} onChoose={choose} />;
  return data === null && row.fit !== "matches" ? <Hint>{t("incoming-no-lesson")}</Hint> : <ErrorState error={error} />;
}
