import { join } from 'node:path'
import { launch } from './desktop/launch'

await launch(join(import.meta.dirname, '../..'))
