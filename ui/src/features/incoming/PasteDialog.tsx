import { type ReactNode, useState } from "react";
import { type Destination, type RunId, useAction } from "../../api";
import { Button, Dialog, ErrorState, Field, TextArea } from "../../components";
import { t } from "../../i18n";
import { useToolset } from "../../state";

interface Props {
  passTo: Destination | null;
  onAdded: (id: RunId) => void;
  onClose: () => void;
}

const EXAMPLE = 'POST /hooks/tools HTTP/1.1\nContent-Type: application/json\nX-Signature: …\n\n{"tool": …}';

export function PasteDialog({ passTo, onAdded, onClose }: Props): ReactNode {
  const { id: toolset } = useToolset();
  const [text, setText] = useState("");
  const paste = useAction("paste_request", {
    onSuccess: ({ id }) => {
      if (id !== null) onAdded(id);
      onClose();
    },
  });
  return (
    <Dialog
      title={t("incoming-paste")}
      description={t("incoming-paste-about")}
      size="wide"
      onClose={onClose}
      onSubmit={() => paste.run({ toolset, text, pass_to: passTo })}
      footer={
        <>
          <Button onClick={onClose}>{t("ui-cancel")}</Button>
          <Button type="submit" variant="primary" busy={paste.pending}>
            {t("incoming-paste-add")}
          </Button>
        </>
      }
    >
      <Field label={t("incoming-paste-field")}>
        <TextArea code rows={10} placeholder={EXAMPLE} value={text} onChange={setText} />
      </Field>
      <ErrorState error={paste.error} />
    </Dialog>
  );
}
