import { type Finding, findingsIn, type HttpBinding } from "../../api";
import { useDraft } from "../../state";

interface BindingForm {
  binding: HttpBinding;
  change: (patch: Partial<HttpBinding>) => void;
  findingsAt: (field: keyof HttpBinding) => Finding[];
}

export function useBinding(): BindingForm {
  const { tool, edit, findings } = useDraft();

  function change(patch: Partial<HttpBinding>): void {
    // The engine leaves out what is empty. Doing the same here makes an undone edit count as none.
    const { arguments: places, fixed, auth, ...rest } = { ...tool.http, ...patch };
    const hasPlaces = Object.keys(places ?? {}).length > 0;
    edit({
      http: {
        ...rest,
        ...(hasPlaces && { arguments: places }),
        ...(fixed?.length ? { fixed } : {}),
        ...(auth && { auth }),
      },
    });
  }

  return { binding: tool.http, change, findingsAt: (field) => findingsIn(findings, `http.${field}`) };
}
