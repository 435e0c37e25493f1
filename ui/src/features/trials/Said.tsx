import type { ReactNode } from "react";
import type { Message } from "../../api";
import { say } from "../../i18n";

/** The arguments of a message that hold tools' names. */
const NAMES = ["tool", "tools", "expected", "chosen"];
const MARK = "\uE000";

/** A message with the tools' names set as code. */
export function Said({ message }: { message: Message }): ReactNode {
  const marked = Object.entries(message.args).map(([key, value]) => [
    key,
    NAMES.includes(key) ? MARK + value + MARK : value,
  ]);
  return say({ ...message, args: Object.fromEntries(marked) })
    .split(MARK)
    .map((part, index) => (index % 2 ? <code key={index}>{part}</code> : part));
}
