import { execFileSync } from 'node:child_process'
import fs from 'node:fs'
import { delimiter, dirname, join } from 'node:path'
import { expect, test } from '@playwright/test'
import { startApp } from '../bench/running-app.js'
import { appEnv, sandboxFlags } from '../support/app.js'
import { Home, skillsIn, WORKSPACE } from '../support/home.js'
import { execute, PROJECT } from '../support/process.js'

let home
test.beforeEach(() => (home = new Home({ config: '{}', files: skillsIn(WORKSPACE, 'notes') }).withPackage()))
test.afterEach(() => home.remove())

test('the tar.gz, unpacked elsewhere, serves the command line and toggles a skill in its window', async () => {
  const archive = fs.readdirSync(join(PROJECT, 'dist')).find((name) => name.endsWith('.tar.gz'))
  fs.mkdirSync(home.path('unpacked'))
  execFileSync('tar', [
    'xzf',
    join(PROJECT, 'dist', archive),
    '--strip-components=1',
    '-C',
    home.path('unpacked'),
  ])
  const program = home.path('unpacked/skilltray')
  const run = (args, env) => execute([program, ...sandboxFlags, ...args], { env: { ...home.env, ...env } })

  for (let index = 0; index < 190; index++)
    home.write(`${WORKSPACE}/s${index}/SKILL.md`, `---\ndescription: ${'long '.repeat(100)}\n---\n`)
  expect(JSON.parse((await run(['list', '--json'])).stdout).agents[0].skills).toHaveLength(194)
  expect((await run(['list', '--sample'])).stdout).toContain('weekly-report')
  expect((await run(['why'])).code).toBe(2)
  expect((await run(['-p', '6*7'], { ELECTRON_RUN_AS_NODE: '1' })).stdout).not.toContain('42')

  const app = await startApp(home, [program], 0)
  await app.page.getByRole('switch', { name: 'notes' }).click()
  await expect.poll(() => JSON.parse(home.read()).skills?.entries).toEqual({ notes: { enabled: false } })
  await app.stop()
})

for (const source of ['tarball', 'git']) {
  test(`installed with npm from a ${source}, it lists skills and opens the app`, async () => {
    const npm = (cwd, ...args) =>
      execFileSync('npm', args, { cwd, encoding: 'utf8', stdio: ['ignore', 'pipe', 'pipe'] })
    const packed = () =>
      home.path(npm(PROJECT, 'pack', '--silent', '--pack-destination', home.dir).trim().split('\n').at(-1))
    home.write('project/package.json', '{}')
    npm(home.path('project'), 'install', source === 'git' ? `git+file://${PROJECT}` : packed())

    // On the system's own Node, where it has one.
    const env = { ...home.env, PATH: home.env.PATH + delimiter + dirname(process.execPath) }
    const program = home.path('project/node_modules/.bin/skilltray')
    expect(await execute([program, 'list'], { env })).toMatchObject({
      code: 0,
      stdout: expect.stringContaining('notes'),
    })

    const { ELECTRON_OVERRIDE_DIST_PATH } = process.env
    const opened = execute([program], { env: { ...appEnv(home), ...env, ELECTRON_OVERRIDE_DIST_PATH } })
    const window = execFileSync('xdotool', ['search', '--sync', '--onlyvisible', '--name', '^Skilltray$'], {
      encoding: 'utf8',
      timeout: 120_000,
    })
    process.kill(Number(execFileSync('xdotool', ['getwindowpid', window.trim()])))
    expect((await opened).code).toBe(0)
  })
}
