/** The text as one word of a command that a message suggests. It is quoted only if a shell needs that. */
export function shellWord(text: string): string {
  return /^[\w.:/-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`;
}
