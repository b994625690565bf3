import { defineConfig } from 'vitest/config'

export default defineConfig({
  test: {
    projects: [
      { test: { name: 'unit', include: ['test/unit/**/*.test.js'], testTimeout: 60_000 } },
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
