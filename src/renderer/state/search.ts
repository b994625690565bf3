import fuzzysort, { type Prepared } from 'fuzzysort'
import type { Skill } from '../../shared/snapshot'
import type { Message } from '../../shared/words/message'
import type { Translator } from '../../shared/words/translator'
import { sticky } from './sticky'

/** A long text holds almost any letters in order, so it has to match more closely than a name. */
const NAME_THRESHOLD = 0.3
const PROSE_THRESHOLD = 0.5

const preparedSkills = new WeakMap<Skill, [Prepared, Prepared]>()
const preparedReasons = new WeakMap<Message, [Translator, Prepared]>()

export function prepareSkill(skill: Skill): [name: Prepared, description: Prepared] {
  const prepared = preparedSkills.get(skill) ?? [
    fuzzysort.prepare(skill.name),
    fuzzysort.prepare(skill.description.slice(0, 2000)),
  ]
  preparedSkills.set(skill, prepared)
  return prepared
}

function prepareReason(reason: Message, words: Translator): Prepared {
  const known = preparedReasons.get(reason)
  if (known?.[0] === words) return known[1]
  const prepared = fuzzysort.prepare(words.say(reason))
  preparedReasons.set(reason, [words, prepared])
  return prepared
}

/** Returns a function that gives the rows that match: by name, best first, and then by description or reason. */
export function searchFor<Row extends { skill: Skill }>(
  query: string,
  reasonsOf: (row: Row) => (Message | undefined)[],
  words: Translator,
): (rows: Row[]) => Row[] {
  const wanted = query.trim()
  if (!wanted) return (rows) => rows
  const score = (target: Prepared) => fuzzysort.single(wanted, target)?.score ?? 0
  const matchesProse = sticky<Row>(
    (row) =>
      score(prepareSkill(row.skill)[1]) >= PROSE_THRESHOLD ||
      reasonsOf(row).some((reason) => reason && score(prepareReason(reason, words)) >= PROSE_THRESHOLD),
  )
  return (rows) => {
    const byName: [Row, number][] = []
    const byProse: Row[] = []
    for (const row of rows) {
      const nameScore = score(prepareSkill(row.skill)[0])
      if (nameScore >= NAME_THRESHOLD) byName.push([row, nameScore])
      else if (matchesProse(row)) byProse.push(row)
    }
    return [...byName.sort((a, b) => b[1] - a[1]).map(([row]) => row), ...byProse]
  }
}
