// Installs the Debian packages that the tests need. Run it as root.
import { DESKTOP_PACKAGES, ensureSystemPackages, RUNTIME_PACKAGES } from './toolchain.js'

process.exitCode = ensureSystemPackages([...RUNTIME_PACKAGES, ...DESKTOP_PACKAGES]) ? 0 : 1
