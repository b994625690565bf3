import { defineConfig } from 'vitest/config'

// The other unit tests build their homes from shell scripts, FIFOs and file modes.
const UNIT_TESTS = process.platform === 'win32' ? '{splice,words}' : '*'

export default defineConfig({
  test: {
    projects: [
      { test: { name: 'unit', include: [`test/unit/${UNIT_TESTS}.test.js`], testTimeout: 60_000 } },
      {
        test: {
          name: 'parity',
          include: ['test/parity/**/*.test.js'],
          testTimeout: 600_000,
          maxConcurrency: 2,
        },
      },
    ],
  },
})
