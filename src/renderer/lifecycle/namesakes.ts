import type { InstallReview } from '../../shared/lifecycle'
import type { Message } from '../../shared/words/message'

export const namesakeNote = ({ root, filePath, wins }: InstallReview['namesakes'][number]): Message => ({
  kind: wins ? 'new.shadowed-by' : 'new.shadows',
  root: { kind: `root.${root}` },
  file: filePath,
})
