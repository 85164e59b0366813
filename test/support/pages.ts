// Reading a report's page as a playtester would.

export const linksOf = (page: string): string[] => [...page.matchAll(/href="#([^"]+)"/g)].map(([, id]) => id);

/** Names, formulas, source lines and flags, outside the designer's own notes and the section that repeats the run. */
export function designerSpeak(page: string): string[] {
  const text = page
    .replace(/<style>[^]*?<\/style>|<section id="repeat">[^]*?<\/section>|<div class="note">[^]*?<\/div>/g, " ")
    .replace(/<[^>]*>/g, " ");
  return text.match(/\w+_\w+|[=!]=|&[lg]t;=|--[a-z]+|\b[Ll]ines? \d+|~\d|\[\d+, |\b(?:mean|chance)\(|so far”/g) ?? [];
}
