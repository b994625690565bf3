// Packages the app for this system. With the stand-in Electron it makes only a tar.gz to test, marked as such.
import { ensureElectron, ensureSystemPackages, runAndExit, STAND_IN } from './toolchain.js'

ensureElectron()
const standsIn = process.env.ELECTRON_OVERRIDE_DIST_PATH === STAND_IN.dir
if (standsIn && ensureSystemPackages(['p7zip-full'])) process.env.ELECTRON_BUILDER_7ZIP_PATH = '/usr/bin/7za'

const forTesting = [
  ...['--linux', 'tar.gz'],
  `-c.electronDist=${STAND_IN.dir}`,
  `-c.electronVersion=${STAND_IN.version}`,
  '-c.compression=store',
  '-c.artifactName=skilltray-NOT-FOR-RELEASE.${ext}',
]
runAndExit([
  'electron-builder',
  '--publish',
  'never',
  ...(standsIn ? forTesting : []),
  ...process.argv.slice(2),
])
