/** The form of a regular noun that follows the count: `key` for 1, and otherwise `keys`. */
export function plural(count: number, noun: string): string {
  return count === 1 ? noun : `${noun}s`;
}
