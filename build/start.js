// Opens the app, after getting Electron if there is a display to open it on.
import { ensureElectron, ensureSystemPackages, RUNTIME_PACKAGES, runAndExit } from './toolchain.js'

const args = process.argv.slice(2)
const hasDisplay = process.platform !== 'linux' || process.env.DISPLAY || process.env.WAYLAND_DISPLAY
const isDev = args[0] === '--dev'

if (hasDisplay) {
  ensureElectron()
  ensureSystemPackages(RUNTIME_PACKAGES)
}
runAndExit(
  isDev
    ? ['electron-vite', 'dev', ...(process.getuid?.() === 0 ? ['--noSandbox'] : [])]
    : [process.execPath, 'out/main/cli.js', ...args],
)
