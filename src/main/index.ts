import { join } from 'node:path'
import { launch } from './desktop/launch'

launch(join(import.meta.dirname, '../..'))
