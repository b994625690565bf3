import type { Skill } from '../../shared/snapshot'

/** A test that a row which has once passed goes on passing, so that no row vanishes while it is being edited. */
export function sticky<Row extends { skill: Skill }>(test: (row: Row) => boolean): (row: Row) => boolean {
  const passed = new Set<string>()
  return (row) => passed.has(row.skill.id) || (test(row) && Boolean(passed.add(row.skill.id)))
}
