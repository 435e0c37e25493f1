import { ChevronDown, Stethoscope } from "lucide-react";
import { type ReactNode, useEffect } from "react";
import {
  type Lesson,
  type LessonItem,
  type LessonStanding,
  type LessonSubject,
  type Message,
  useAction,
} from "../../api";
import {
  Badge,
  Button,
  Callout,
  Card,
  ErrorState,
  Facts,
  Findings,
  LinkButton,
  Menu,
  Row,
  SettingLink,
  type Tone,
  toast,
} from "../../components";
import { say, t } from "../../i18n";
import { openView, toolsetDraftAddress, useToolset } from "../../state";
import { restoreDraft, useHasEdits } from "../../state/edits";
import { settingOf } from "../../state/settings";
import styles from "./LessonCard.module.css";

/** The places that the user chose. Start with `{}`, and read the lesson again with each new value. */
export type LessonChoices = Partial<Record<LessonSubject, string | null>>;

const TONES: Record<LessonStanding, Tone> = { proved: "success", guessed: "neutral", in_doubt: "warning" };

interface Props {
  lesson: Lesson;
  /** It is being read again, so what is drawn may not be what the user has chosen. */
  stale: boolean;
  choices: LessonChoices;
  onChoose: (choices: LessonChoices) => void;
}

/** What a request teaches the open toolset, and the button that adopts it. */
export function LessonCard({ lesson, stale, choices, onChoose }: Props): ReactNode {
  const { id: toolset } = useToolset();
  const adopt = useAction("adopt_lesson");
  useEffect(() => void restoreDraft(toolsetDraftAddress(toolset)).catch(toast.error), [toolset]);
  const hasEdits = useHasEdits(toolsetDraftAddress(toolset));
  const toSettings = <LinkButton onClick={() => openView("toolset")}>{t("lesson-open-settings")}</LinkButton>;

  return (
    <Card className={styles.card} data-lesson={lesson.title.code}>
      <Row spread className={styles.head}>
        <Row role="status">
          <Stethoscope aria-hidden />
          <strong>{say(lesson.title)}</strong>
        </Row>
        {lesson.adoptable ? (
          <Button
            variant="primary"
            busy={adopt.pending || stale}
            onClick={() => adopt.run({ toolset, adoption: lesson.adoption })}
          >
            {t("lesson-adopt")}
          </Button>
        ) : (
          adopt.data !== undefined && <Badge tone="success">{t("lesson-adopted")}</Badge>
        )}
      </Row>
      <ErrorState error={adopt.error} />
      <dl className={styles.lines}>
        {lesson.items.map((item) => (
          <Line key={item.subject} item={item} onChoose={(place) => onChoose({ ...choices, [item.subject]: place })} />
        ))}
      </dl>
      {lesson.advice && (
        <Callout
          tone="warning"
          actions={
            settingOf({ message: lesson.advice }) ? <SettingLink about={{ message: lesson.advice }} /> : toSettings
          }
        >
          {say(lesson.advice)}
        </Callout>
      )}
      {hasEdits && <Callout actions={toSettings}>{t("lesson-unsaved")}</Callout>}
      <Findings findings={lesson.findings} compact />
      {lesson.adoptable && lesson.adoption.envelope && (
        <details className={styles.envelope}>
          <summary>{t("lesson-envelope")}</summary>
          <pre>{lesson.adoption.envelope.body}</pre>
          <Facts
            items={Object.entries(lesson.adoption.ids).map(([key, id]) => [
              <code key={key}>{`{ids.${key}}`}</code>,
              id,
            ])}
          />
        </details>
      )}
    </Card>
  );
}

function Line({ item, onChoose }: { item: LessonItem; onChoose: (place: string | null) => void }): ReactNode {
  const label = say(item.label);
  const options = item.candidates.map(({ place, text }) => ({
    label: say(text),
    checked: place === item.place,
    onSelect: () => onChoose(place),
  }));
  const trigger = (
    <button type="button" className={styles.place} aria-label={`${label}: ${say(item.text)}`}>
      <Words message={item.text} />
      <ChevronDown aria-hidden />
    </button>
  );
  return (
    <div className={styles.line} data-subject={item.subject} data-standing={item.standing}>
      <dt>{label}</dt>
      <dd className={styles.finding}>
        {options.length > 1 ? <Menu align="start" items={options} trigger={trigger} /> : <Words message={item.text} />}
        {item.details.length > 0 && (
          <span className={styles.details}>
            {item.details.map((detail, index) => (
              <Words key={index} message={detail} />
            ))}
          </span>
        )}
      </dd>
      <dd className={styles.grounds}>
        <Badge tone={TONES[item.standing]}>{say(item.reason)}</Badge>
      </dd>
    </div>
  );
}

/** Stands for the argument `code` while its message is worded. */
const MARK = "\uE000";

function Words({ message }: { message: Message }): ReactNode {
  const [before, after] = say({ ...message, args: { ...message.args, code: MARK } }).split(MARK);
  return (
    <span>
      {before}
      {after !== undefined && <code>{message.args.code}</code>}
      {after}
    </span>
  );
}
