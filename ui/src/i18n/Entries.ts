import { FluentBundle, FluentResource } from "@fluent/bundle";

const ENTRY_START = /^([a-zA-Z][\w-]*) *=/gm;
const REFERENCE = /\{\s*([a-zA-Z][\w-]*)\s*\}/g;

/** A language's Fluent entries. Each is parsed at its first use: a start needs a hundred of four thousand. */
export class Entries {
  private bundle: FluentBundle;
  private source: string;
  /** Where each entry that has not been parsed yet starts and ends. */
  private unparsed = new Map<string, [number, number]>();

  constructor(language: string, files: readonly string[] = []) {
    this.bundle = new FluentBundle(language, { useIsolating: false });
    this.source = files.join("\n");
    let last: [number, number] = [0, 0];
    for (const match of this.source.matchAll(ENTRY_START)) {
      last[1] = match.index;
      last = [match.index, this.source.length];
      if (!this.unparsed.has(match[1] as string)) this.unparsed.set(match[1] as string, last);
    }
  }

  private parse(id: string): void {
    const place = this.unparsed.get(id);
    if (!place) return;
    this.unparsed.delete(id);
    const entry = this.source.slice(...place);
    this.bundle.addResource(new FluentResource(entry));
    for (const [, other] of entry.matchAll(REFERENCE)) this.parse(other as string);
  }

  text(id: string, args?: Record<string, string | number>): string | undefined {
    this.parse(id);
    const pattern = this.bundle.getMessage(id)?.value;
    return pattern ? this.bundle.formatPattern(pattern, args, []) : undefined;
  }
}
