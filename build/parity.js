// Runs the tests that use real OpenClaw, cut off from every network but loopback where that is possible.
import { installOpenClaw } from '../test/support/openclaw.js'
import { offline, onDesktop, runAndExit } from './toolchain.js'

installOpenClaw()
runAndExit(offline(onDesktop(process.argv.slice(2))))
