/** The difference between two pieces of plain data, so that the window is sent only what changed. */
export type Patch = { value: unknown } | { changed: Map<string, Patch>; removed: string[] }

type Keyed = Map<string, unknown> | Record<string, unknown>

const isKeyed = (value: unknown): value is Keyed =>
  typeof value === 'object' && value !== null && !Array.isArray(value)
const keysOf = (keyed: Keyed) => (keyed instanceof Map ? keyed.keys() : Object.keys(keyed))
const has = (keyed: Keyed, key: string) => (keyed instanceof Map ? keyed.has(key) : Object.hasOwn(keyed, key))
const get = (keyed: Keyed, key: string) => (keyed instanceof Map ? keyed.get(key) : keyed[key])

/** Undefined where the two are equal. Lists are replaced whole, and the order of a map's keys is not kept. */
export function diff(before: unknown, after: unknown): Patch | undefined {
  if (before === after) return undefined
  if (Array.isArray(before) && Array.isArray(after)) {
    return before.length === after.length && before.every((item, index) => !diff(item, after[index]))
      ? undefined
      : { value: after }
  }
  if (!isKeyed(before) || !isKeyed(after) || before instanceof Map !== after instanceof Map)
    return { value: after }
  let changed: Map<string, Patch> | undefined
  let removed: string[] | undefined
  for (const key of keysOf(after)) {
    const patch = diff(get(before, key), get(after, key))
    if (patch) (changed ??= new Map()).set(key, patch)
  }
  for (const key of keysOf(before)) if (!has(after, key)) (removed ??= []).push(key)
  return (changed ?? removed) && { changed: changed ?? new Map<string, Patch>(), removed: removed ?? [] }
}

/** Leaves `before` as it is, and shares with it whatever did not change. */
export function applyPatch<Value>(before: Value, patch: Patch): Value {
  if ('value' in patch) return patch.value as Value
  const entries = new Map<string, unknown>(before instanceof Map ? before : Object.entries(before as object))
  for (const key of patch.removed) entries.delete(key)
  for (const [key, inner] of patch.changed) entries.set(key, applyPatch(entries.get(key), inner))
  return (before instanceof Map ? entries : Object.fromEntries(entries)) as Value
}
