/**
 * Whether an `apply` callback is one of those with which Pulumi's generated packages convert values. They declare
 * nothing. The launcher of an installed SDK embeds this function's text, so it may use nothing outside itself.
 */
export function isPlumbing(callback: (value: never) => unknown): boolean {
  if (callback === JSON.stringify || callback.name.endsWith("ProvideDefaults")) return true;
  return /^\(?a\)? ?=> ?get\w+\(a, ?opts\)$/.test(callback.toString());
}
