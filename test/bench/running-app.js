import { execFileSync, spawn } from 'node:child_process'
import { once } from 'node:events'
import fs from 'node:fs'
import { setTimeout as sleep } from 'node:timers/promises'
import { chromium } from '@playwright/test'
import { appEnv, sandboxFlags } from '../support/app.js'

const readProc = (pid, name) =>
  fs.existsSync(`/proc/${pid}`) ? fs.readFileSync(`/proc/${pid}/${name}`, 'utf8') : ''

/** Starts an app with no debugger attached, and connects only after `waitMs`, so that the start is undisturbed. */
export async function startApp(home, [program, ...args], waitMs, dataDir = 'app-data') {
  const flags = [...sandboxFlags, '--remote-debugging-port=0', `--user-data-dir=${home.path(dataDir)}`]
  const startedAt = Date.now()
  const child = spawn(program, [...flags, ...args], {
    env: appEnv(home),
    cwd: home.dir,
    detached: true,
    stdio: ['ignore', 'ignore', 'pipe'],
  })
  const address = await new Promise((found, failed) => {
    child
      .once('exit', failed)
      .stderr.on('data', (chunk) => /ws:\S+/.test(chunk) && found(/ws:\S+/.exec(chunk)[0]))
  })
  await sleep(waitMs)
  const browser = await chromium.connectOverCDP(address)
  const [context] = browser.contexts()
  const page = context.pages()[0] ?? (await context.waitForEvent('page'))
  const painted = await page.waitForFunction(
    () =>
      performance.getEntriesByName('painted').map(({ startTime }) => performance.timeOrigin + startTime)[0],
  )

  const pids = () =>
    execFileSync('pgrep', ['-g', String(child.pid)], { encoding: 'utf8' })
      .trim()
      .split('\n')
  const total = (name, read) => pids().reduce((sum, pid) => sum + (read(readProc(pid, name)) || 0), 0)
  const cpuMs = () =>
    10 *
    total('stat', (stat) =>
      stat
        .split(') ')[1]
        ?.split(' ')
        .slice(11, 13)
        .reduce((sum, ticks) => sum + Number(ticks), 0),
    )
  return {
    page,
    launchMs: (await painted.jsonValue()) - startedAt,
    memoryMb: () => total('smaps_rollup', (text) => Number(/^Pss:\s+(\d+)/m.exec(text)?.[1])) / 1024,
    async cpuMsOver(seconds) {
      const before = cpuMs()
      await sleep(seconds * 1000)
      return cpuMs() - before
    },
    async closeWindow() {
      await page.close()
      await browser.close()
    },
    async stop() {
      process.kill(-child.pid, 'SIGKILL')
      await once(child, 'exit')
    },
  }
}
