import { createRequire } from 'node:module'
import { _electron } from '@playwright/test'
import { PROJECT } from './process.js'

const DESKTOP_VARIABLES = [
  'DISPLAY',
  'XAUTHORITY',
  'DBUS_SESSION_BUS_ADDRESS',
  'SystemRoot',
  'USERPROFILE',
  'TEMP',
]

export const electronPath = () => createRequire(import.meta.url)('electron')

export const sandboxFlags = process.getuid?.() === 0 || process.env.CI ? ['--no-sandbox'] : []

export const appEnv = (home) => ({
  ...Object.fromEntries(
    DESKTOP_VARIABLES.filter((name) => process.env[name]).map((name) => [name, process.env[name]]),
  ),
  SHELL: '/bin/sh',
  LANG: 'en_US.UTF-8',
  ...home.env,
})

export const appArguments = (home, ...more) => [
  ...sandboxFlags,
  `--user-data-dir=${home.path('app-data')}`,
  PROJECT,
  ...more,
]

/** The real app, in a scratch home. */
export async function launchApp(home, ...args) {
  const app = await _electron.launch({
    executablePath: electronPath(),
    args: appArguments(home, ...args),
    env: appEnv(home),
    cwd: home.dir,
    colorScheme: null,
  })
  return { app, page: args.includes('--hidden') ? undefined : await app.firstWindow() }
}

export const resize = (app, width, height) =>
  app.evaluate(
    ({ BrowserWindow }, size) => BrowserWindow.getAllWindows()[0].setContentSize(...size),
    [width, height],
  )

/** Makes a request as the page does. */
export const request = (page, channel, payload) =>
  page.evaluate((args) => window.skilltray.request(...args), [channel, payload])
