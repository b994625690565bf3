import { spawnSync } from 'node:child_process'
import fs from 'node:fs'
import { homedir } from 'node:os'
import { delimiter, dirname, join } from 'node:path'
import { Home } from './home.js'
import { execute } from './process.js'

export const VERSION = process.env.SKILLTRAY_OPENCLAW_VERSION ?? '2026.9.6'
const CLAWHUB_VERSION = '0.23.3'

const CACHE = join(
  process.env.XDG_CACHE_HOME ?? join(homedir(), '.cache'),
  'skilltray',
  `openclaw-${VERSION}`,
)
export const PACKAGE = join(CACHE, 'node_modules/openclaw')
const CLAWHUB = join(CACHE, 'node_modules/clawhub/bin/clawdhub.js')
const INDEX = join(CACHE, 'functions.json')

/** The internals that the comparisons call, since the command line shows neither the prompt nor slash names. */
const FUNCTIONS =
  `loadCliDotEnv ensureOpenClawCliOnPath getRuntimeConfig listAgentIds resolveAgentWorkspaceDir buildSkillSnapshot
  buildWorkspaceSkillStatus listSkillCommandsForWorkspace parseSkillFrontmatter
  resolveSkillManifestMetadata resolveSkillInvocationPolicy prepareSkillsForPrompt`.split(/\s+/)

export function installOpenClaw() {
  if (
    VERSION !== 'latest' &&
    fs.existsSync(INDEX) &&
    FUNCTIONS.every((name) => name in JSON.parse(fs.readFileSync(INDEX)))
  )
    return
  fs.mkdirSync(CACHE, { recursive: true })
  fs.writeFileSync(join(CACHE, 'package.json'), '{ "private": true }')
  const args = [
    'install',
    '--ignore-scripts',
    '--no-audit',
    '--no-fund',
    `openclaw@${VERSION}`,
    `clawhub@${CLAWHUB_VERSION}`,
  ]
  if (spawnSync('npm', args, { cwd: CACHE, stdio: 'inherit' }).status !== 0)
    throw new Error('OpenClaw could not be installed.')

  const index = {}
  for (const file of fs.readdirSync(join(PACKAGE, 'dist')).filter((name) => name.endsWith('.mjs'))) {
    const text = fs.readFileSync(join(PACKAGE, 'dist', file), 'utf8')
    const exported = text.slice(text.lastIndexOf('\nexport {'))
    for (const name of FUNCTIONS)
      if (exported.includes(` ${name} as `) && text.includes(`function ${name}(`)) index[name] ??= file
  }
  fs.writeFileSync(INDEX, JSON.stringify(index))
}

export async function internal(name) {
  const file = JSON.parse(fs.readFileSync(INDEX))[name]
  return Object.values(await import(join(PACKAGE, 'dist', file))).find((value) => value?.name === name)
}

/** A scratch home with the real `openclaw` and `clawhub` on its PATH. */
export function realHome(description) {
  const home = new Home(description)
  home.env.PATH += delimiter + dirname(process.execPath)
  fs.mkdirSync(home.path('bin'), { recursive: true })
  fs.symlinkSync(join(PACKAGE, 'openclaw.mjs'), home.path('bin/openclaw'))
  fs.symlinkSync(CLAWHUB, home.path('bin/clawhub'))
  return home
}

/** `npm run test:parity` puts the whole run in a network namespace with only loopback, where it can. */
export const openclaw = (home, ...args) =>
  execute([home.path('bin/openclaw'), ...args], { env: home.env, cwd: home.dir })

export async function openclawJson(home, ...args) {
  const { stdout, stderr } = await openclaw(home, ...args, '--json')
  if (!stdout.trim()) throw new Error(`openclaw ${args.join(' ')} printed nothing:\n${stderr}`)
  return JSON.parse(stdout)
}

export async function internalsOf(home) {
  const script = join(import.meta.dirname, 'openclaw-internals.js')
  const env = { ...home.env, XDG_CACHE_HOME: dirname(dirname(CACHE)), SKILLTRAY_OPENCLAW_VERSION: VERSION }
  const { stderr, code } = await execute([process.execPath, script, home.path('internals.json')], {
    env,
    cwd: home.dir,
  })
  if (code !== 0) throw new Error(stderr.slice(-1000))
  return JSON.parse(home.read('internals.json'))
}
