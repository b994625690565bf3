/** A small seeded generator (mulberry32), so that a failing home can be built again from its number. */
export function seeded(seed) {
  let state = seed * 0x9e3779b9
  const next = () => {
    state = (state + 0x6d2b79f5) | 0
    let mixed = Math.imul(state ^ (state >>> 15), 1 | state)
    mixed = (mixed + Math.imul(mixed ^ (mixed >>> 7), 61 | mixed)) ^ mixed
    return ((mixed ^ (mixed >>> 14)) >>> 0) / 2 ** 32
  }
  const below = (limit) => Math.floor(next() * limit)
  const chance = (odds) => next() < odds
  return {
    below,
    chance,
    pick: (items) => items[below(items.length)],
    some: (items, odds = 0.5) => items.filter(() => chance(odds)),
  }
}
