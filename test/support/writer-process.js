import { join } from 'node:path'
import { build } from 'vite'
import { PROJECT } from './process.js'

const source = (path) => JSON.stringify(join(PROJECT, 'src/main', path))

/** A script, `PREFIX COUNT`, that switches off that many keys through the real writer and prints each once saved. */
export async function buildWriter(home) {
  home.write(
    'writer/source.js',
    `import { writeSync } from 'node:fs'
    import { draftEdit } from ${source('edits/draft.ts')}
    import { switchOps } from ${source('edits/intents.ts')}
    import { writeConfig } from ${source('edits/writer.ts')}
    import { currentHost } from ${source('openclaw/host.ts')}
    const [prefix, count, pauseMs = 0] = process.argv.slice(2)
    for (let index = 0; index < count; index++) {
      await writeConfig(currentHost('caller'), (configuration) => draftEdit(configuration, switchOps([prefix + index], false)))
      writeSync(1, prefix + index + '\\n')
      if (pauseMs) await new Promise((resolve) => setTimeout(resolve, pauseMs))
    }`,
  )
  await build({
    configFile: false,
    logLevel: 'error',
    ssr: { noExternal: true },
    build: { ssr: home.path('writer/source.js'), outDir: home.path('writer/out'), rolldownOptions: { output: { entryFileNames: 'writer.mjs' } } },
  })
  return home.path('writer/out/writer.mjs')
}
