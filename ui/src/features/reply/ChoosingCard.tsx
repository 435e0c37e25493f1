import type { ReactNode } from "react";
import { ErrorState, Loading } from "../../components";
import { useDraft } from "../../state";
import { setChoosing, useIsChoosing } from "./choosing";
import { FieldTree } from "./FieldTree";
import { type ShownText, useHeld, useKept } from "./heldText";
import { ReplyCard } from "./ReplyCard";

interface Props {
  title: string;
  /** What the model read. */
  result: ShownText;
  /** The reply that it was taken from. */
  reply: ShownText;
  /** The tool has changed since, so the card shows what its fields as they now are would take. */
  outdated: boolean;
}

/** What the model reads in the test panel, on a platform where the user chooses that. */
export function ChoosingCard({ title, result, reply, outdated }: Props): ReactNode {
  const { keep } = useDraft().tool.reply;
  const isOpen = useIsChoosing();
  const { held: whole, error } = useHeld(reply);
  const kept = useKept(isOpen || outdated ? whole?.id : undefined, keep);
  // The page has none of the kept text, which starts with the same bracket as the reply.
  const ofDraft = keep ? kept.held && { text: reply.text.trimStart().slice(0, 1), held: kept.held } : reply;
  const content = whole ? (
    <FieldTree key={whole.id} whole={whole} kept={kept} />
  ) : error ? (
    <ErrorState error={error} />
  ) : (
    <Loading />
  );
  return (
    <ReplyCard
      title={title}
      read="whole"
      {...((outdated && ofDraft) || result)}
      fields={{ isOpen, setOpen: setChoosing, content }}
    />
  );
}
