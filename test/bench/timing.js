export const median = (values) => values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)]

export async function time(action) {
  const start = performance.now()
  await action()
  return performance.now() - start
}

/** The median of what `measure` returns, over `count` runs one after another. */
export async function medianOf(count, measure) {
  const values = []
  for (let round = 0; round < count; round++) values.push(await measure(round))
  return median(values)
}
