import fs from 'node:fs'
import { delimiter, dirname } from 'node:path'
import { CONFIG, MANAGED, RAISED_LIMITS } from '../support/home.js'
import { realHome } from '../support/openclaw.js'
import { seeded } from '../support/random.js'

export const SIZES = {
  usual: { skills: 150, agents: 3 },
  large: { skills: 2000, agents: 10 },
  huge: { skills: 10_000, agents: 20 },
  ...(process.env.SKILLTRAY_CORPUS && { corpus: { skills: 0, agents: 3 } }),
}

const WORDS =
  'report invoice calendar mail search note image audio deploy review ticket chart backup translate summary weather budget contact recipe travel'.split(
    ' ',
  )

/** The skill that the benchmarks switch and save. It sorts first, so its row is on screen. */
export const PROBE = { name: '0-probe', path: `${MANAGED}/0-probe/SKILL.md` }
export const probeText = (mark) => `---\nname: ${PROBE.name}\ndescription: Probe ${mark}.\n---\n`

/** About 4 KB, with the mix of metadata styles and gates that published skills have. */
function skillText(random, name) {
  const words = (count) => Array.from({ length: count }, () => random.pick(WORDS)).join(' ')
  const requires = random.pick([
    {},
    { bins: [`tool-${random.below(150)}`] },
    { bins: ['sh'] },
    { env: [`KEY_${random.below(150)}`] },
  ])
  const metadata = { openclaw: { emoji: '🧰', requires, install: [{ kind: 'brew', formula: name }] } }
  const style = random.pick([
    '',
    '',
    '',
    `metadata: ${JSON.stringify(metadata)}\n`,
    `metadata: ${JSON.stringify(metadata)}\n`,
    `metadata:\n${JSON.stringify(metadata, null, 2).replace(/^/gm, '  ')}\n`,
  ])
  const body = Array.from({ length: 12 }, () => `## ${words(2)}\n\n${words(45)}`).join('\n\n')
  return `---\nname: ${name}\ndescription: Use for ${words(10 + random.below(20))}.\n${style}---\n\n${body}\n`
}

/** Half of the skills are shared, the rest are spread over the workspaces, and a quarter have a scripts folder. */
export function benchHome(size) {
  const { skills, agents } = SIZES[size]
  const random = seeded(Number(process.env.SKILLTRAY_SEED ?? 1))
  const ids = Array.from({ length: agents }, (_, index) => `agent-${index + 1}`)
  const home = realHome({ files: { [PROBE.path]: probeText(0) } })
  // On an older Node, OpenClaw would lose time in starting itself again.
  home.env.PATH = dirname(process.execPath) + delimiter + home.env.PATH
  home.write(CONFIG, {
    gateway: { mode: 'local' },
    agents: { ownership: 'explicit', entries: Object.fromEntries(ids.map((id) => [id, {}])) },
    skills: { limits: RAISED_LIMITS },
  })
  for (let index = 0; index < skills; index++) {
    const name = `${random.pick(WORDS)}-${random.pick(WORDS)}-${index}`
    const dir = `${index % 2 ? MANAGED : `.openclaw/workspace-${ids[(index / 2) % agents]}/skills`}/${name}`
    home.write(`${dir}/SKILL.md`, skillText(random, name))
    if (random.chance(0.25)) home.write(`${dir}/scripts/run.sh`, '')
  }
  if (size === 'corpus') fs.cpSync(process.env.SKILLTRAY_CORPUS, home.path(MANAGED), { recursive: true })
  return { home, ids }
}
