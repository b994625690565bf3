/** The difference between two pieces of plain data, so that the window is sent only what changed. */
export type Patch = { value: unknown } | { changed: Map<string, Patch>; removed: string[] }

type Fields = Record<string, unknown>

const isFields = (value: unknown): value is Fields =>
  typeof value === 'object' && value !== null && !Array.isArray(value) && !(value instanceof Map)

const patchOf = (changed?: Map<string, Patch>, removed?: string[]): Patch | undefined =>
  (changed ?? removed) && { changed: changed ?? new Map<string, Patch>(), removed: removed ?? [] }

function diffMaps(before: Map<string, unknown>, after: Map<string, unknown>): Patch | undefined {
  let changed: Map<string, Patch> | undefined
  let kept = 0
  for (const [key, value] of after) {
    const was = before.get(key)
    if (was !== undefined) kept++
    const patch = diff(was, value)
    if (patch) (changed ??= new Map()).set(key, patch)
  }
  const removed = kept < before.size ? [...before.keys()].filter((key) => !after.has(key)) : []
  return patchOf(changed, removed.length > 0 ? removed : undefined)
}

/** It runs for every verdict after every scan, so it allocates nothing where nothing differs. */
function diffFields(before: Fields, after: Fields): Patch | undefined {
  let changed: Map<string, Patch> | undefined
  let removed: string[] | undefined
  for (const key in after) {
    const patch = diff(before[key], after[key])
    if (patch) (changed ??= new Map()).set(key, patch)
  }
  for (const key in before) if (!(key in after)) (removed ??= []).push(key)
  return patchOf(changed, removed)
}

/** Undefined where the two are equal. Lists are replaced whole, and the order of a map's keys is not kept. */
export function diff(before: unknown, after: unknown): Patch | undefined {
  if (before === after) return undefined
  if (isFields(before) && isFields(after)) return diffFields(before, after)
  if (before instanceof Map && after instanceof Map)
    return diffMaps(before as Map<string, unknown>, after as Map<string, unknown>)
  const isSameList =
    Array.isArray(before) &&
    Array.isArray(after) &&
    before.length === after.length &&
    before.every((item, index) => !diff(item, after[index]))
  return isSameList ? undefined : { value: after }
}

/** Leaves `before` as it is, and shares with it whatever did not change. */
export function applyPatch<Value>(before: Value, patch: Patch): Value {
  if ('value' in patch) return patch.value as Value
  const entries = new Map<string, unknown>(before instanceof Map ? before : Object.entries(before as object))
  for (const key of patch.removed) entries.delete(key)
  for (const [key, inner] of patch.changed) entries.set(key, applyPatch(entries.get(key), inner))
  return (before instanceof Map ? entries : Object.fromEntries(entries)) as Value
}
