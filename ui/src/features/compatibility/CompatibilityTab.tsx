import { ChevronDown, ChevronRight, Wrench } from "lucide-react";
import { type ReactNode, useState } from "react";
import { type Finding, type LintVerdict, type Remark, type SchemaFix, useCommand } from "../../api";
import { Badge, Button, Dialog, DiffView, Findings, Hint, Loaded, Stack, type Tone, toast } from "../../components";
import { say, t } from "../../i18n";
import { useDraft } from "../../state";
import styles from "./compatibility.module.css";
import { useVerdicts } from "./verdicts";

interface Offer {
  fix: SchemaFix;
  about: string;
}

export default function CompatibilityTab(): ReactNode {
  const verdicts = useVerdicts(0);
  const [offer, setOffer] = useState<Offer>();
  return (
    <Stack>
      <Hint>{t("compatibility-about")}</Hint>
      <Loaded query={verdicts}>
        {(all) => all.map((verdict) => <Verdict key={verdict.target} verdict={verdict} onOffer={setOffer} />)}
      </Loaded>
      {offer && <FixDialog offer={offer} onClose={() => setOffer(undefined)} />}
    </Stack>
  );
}

function standing({ accepted, remarks }: LintVerdict): [Tone, string] {
  const count = (severity: Finding["severity"]): number =>
    remarks.filter(({ finding }) => finding.severity === severity).length;
  if (!accepted) return ["danger", t("compatibility-refuses", { count: count("error") })];
  const warnings = count("warning");
  return warnings > 0
    ? ["warning", t("compatibility-warns", { count: warnings })]
    : ["success", t("compatibility-accepts")];
}

function Verdict({ verdict, onOffer }: { verdict: LintVerdict; onOffer: (offer: Offer) => void }): ReactNode {
  const { target, label, remarks } = verdict;
  const [open, setOpen] = useState(true);
  const [tone, words] = standing(verdict);
  const fixable = remarks.filter(({ rewrite }) => rewrite?.safe).length;
  const Chevron = open ? ChevronDown : ChevronRight;

  function remedy({ finding, rewrite }: Remark): ReactNode {
    if (!rewrite) return null;
    const about = say(rewrite.message);
    if (!rewrite.safe) return <span className={styles.remedy}>{t("compatibility-on-export", { change: about })}</span>;
    return (
      <Button
        size="small"
        icon={Wrench}
        className={styles.fix}
        onClick={() => onOffer({ fix: { target, finding }, about })}
      >
        {t("compatibility-fix")}
      </Button>
    );
  }

  return (
    <section className={styles.verdict} aria-label={label} data-target={target ?? "platform"}>
      <div className={styles.heading}>
        <h2>
          <button type="button" aria-expanded={open} disabled={remarks.length === 0} onClick={() => setOpen(!open)}>
            <Chevron aria-hidden />
            {label}
          </button>
        </h2>
        {target === null && <span className="muted small">{t("compatibility-own")}</span>}
        <Badge tone={tone}>{words}</Badge>
        {fixable > 1 && (
          <Button
            size="small"
            className={styles.fixAll}
            onClick={() =>
              onOffer({ fix: { target, finding: null }, about: t("compatibility-fix-all-about", { label }) })
            }
          >
            {t("compatibility-fix-all", { count: fixable })}
          </Button>
        )}
      </div>
      {open && remarks.length > 0 && (
        <>
          <Findings
            findings={remarks.map(({ finding }) => finding)}
            action={(finding) =>
              remedy(remarks.find((remark) => remark.finding === finding) ?? { finding, rewrite: null })
            }
          />
          {target === "gemini" && <Hint>{t("compatibility-gemini")}</Hint>}
        </>
      )}
    </section>
  );
}

function FixDialog({ offer, onClose }: { offer: Offer; onClose: () => void }): ReactNode {
  const { tool, edit } = useDraft();
  const fixed = useCommand("fix_schema", { schema: tool.input_schema, fix: offer.fix }, { pure: true });

  function apply(): void {
    if (!fixed.data) return;
    edit({ input_schema: fixed.data.schema });
    toast(t("compatibility-applied"));
    onClose();
  }

  return (
    <Dialog
      title={t("compatibility-fix-title")}
      description={offer.about}
      size="wide"
      onClose={onClose}
      onSubmit={apply}
      footer={
        <>
          <Button onClick={onClose}>{t("ui-cancel")}</Button>
          <Button type="submit" variant="primary" disabled={!fixed.data}>
            {t("compatibility-apply")}
          </Button>
        </>
      }
    >
      <Loaded query={fixed}>{({ diff }) => <DiffView lines={diff} />}</Loaded>
    </Dialog>
  );
}
