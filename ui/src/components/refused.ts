/** Goes to the first field whose text is refused, and says whether there is one. Nothing is saved or sent past it. */
export function focusRefused(within: ParentNode): boolean {
  const fields = within.querySelectorAll<HTMLInputElement | HTMLTextAreaElement>("input, textarea");
  const field = [...fields].find(({ validity }) => validity.customError);
  field?.closest("details")?.setAttribute("open", "");
  field?.focus();
  return field !== undefined;
}
