/** On Save the engine gives new rows their lasting ids. Edits made during that save still have the first ones. */
import type { Tool, Toolset } from "../api";
import type { Draft } from "./draft";

/** Gives the saved id for a sent one. A row whose id has gone is known by the name that it was sent with. */
function savedIds(sent: { id: string; name: string }[], saved: typeof sent): (id: string) => string {
  return (id) => {
    if (saved.some((row) => row.id === id)) return id;
    const name = sent.find((row) => row.id === id)?.name;
    return saved.find((row) => row.name === name)?.id ?? id;
  };
}

export function withSavedFixedUids(draft: Draft<Tool>, sent: Tool, saved: Tool): Draft<Tool> {
  const rows = ({ http }: Tool) => (http.fixed ?? []).map((row) => ({ id: row.uid, name: `${row.place} ${row.name}` }));
  const savedUid = savedIds(rows(sent), rows(saved));
  const inPart = ({ http, ...rest }: Partial<Tool>): Partial<Tool> => {
    const fixed = http?.fixed?.map((row) => ({ ...row, uid: savedUid(row.uid) }));
    return http ? { ...rest, http: fixed ? { ...http, fixed } : http } : rest;
  };
  const secrets = draft.secrets.map(({ kind, ...secret }) => ({
    ...secret,
    kind: kind.type === "protected" && kind.instance === "" ? { ...kind, key: savedUid(kind.key) } : kind,
  }));
  return { ...draft, changes: inPart(draft.changes), base: inPart(draft.base), secrets };
}

export function withSavedEnvironmentIds(draft: Draft<Toolset>, sent: Toolset, saved: Toolset): Draft<Toolset> {
  const savedId = savedIds(sent.environments, saved.environments);
  const inPart = ({ environments, ...rest }: Partial<Toolset>): Partial<Toolset> =>
    environments ? { ...rest, environments: environments.map((row) => ({ ...row, id: savedId(row.id) })) } : rest;
  const secrets = draft.secrets.map(({ owner, ...secret }) => ({
    ...secret,
    owner: owner?.type === "environment" ? { ...owner, id: savedId(owner.id) } : owner,
  }));
  return { ...draft, changes: inPart(draft.changes), base: inPart(draft.base), secrets };
}
