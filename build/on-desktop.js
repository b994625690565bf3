// Runs a command that needs Electron and a desktop.
import { onDesktop, runAndExit } from './toolchain.js'

runAndExit(onDesktop(process.argv.slice(2)))
