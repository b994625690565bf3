import MarkdownIt from 'markdown-it'
import { reveal, webAddress } from '../../../shared/untrusted-text'

const FRONTMATTER = /^---[^\S\n]*\n(?:[^]*?\n)?---[^\S\n]*(?:\n|$)/
const WORTH_MARKING = /‹U\+[0-9A-F]+›|&lt;!--[^]*?(?:--&gt;|$)|\{baseDir\}/g

/**
 * The model reads the source, so nothing that Markdown would normally swallow may vanish: raw HTML stays text,
 * reference definitions and entities stay as written, and a link shows its address.
 */
function createRenderer(tables: boolean) {
  const markdown = new MarkdownIt({ html: false }).disable([
    'image',
    'reference',
    'entity',
    ...(tables ? [] : ['table']),
  ])
  const { escapeHtml } = markdown.utils
  const marked = (text: string) => escapeHtml(text).replace(WORTH_MARKING, '<mark>$&</mark>')
  const { rules } = markdown.renderer
  markdown.normalizeLink = (url) => url
  rules.text = (tokens, index) => marked(tokens[index]?.content ?? '')
  rules.code_inline = (tokens, index) => `<code>${marked(tokens[index]?.content ?? '')}</code>`
  rules.fence = rules.code_block = (tokens, index) => {
    const { info = '', content = '' } = tokens[index] ?? {}
    return `<pre>${info && `<small>${marked(info)}</small>\n`}${marked(content)}</pre>`
  }
  rules.link_open = () => ''
  rules.link_close = (tokens, index) => {
    const opening = tokens.slice(0, index).findLast(({ type }) => type === 'link_open')
    const [address, title] = ['href', 'title'].map((name) => String(opening?.attrGet(name) ?? ''))
    const url = webAddress(address)
    const shown = url ? `<a href="${escapeHtml(url)}">${marked(address ?? '')}</a>` : marked(address ?? '')
    return ` <small>(${shown}${title ? ` ${marked(title)}` : ''})</small>`
  }
  // Headings of the skill must not join the window's own outline, and the page allows no inline styles.
  rules.heading_open = (tokens, index) => `<p class="heading ${tokens[index]?.tag ?? ''}">`
  rules.heading_close = () => '</p>'
  rules.th_open = rules.td_open = () => '<td>'
  rules.th_close = () => '</td>'
  return markdown
}

const cellCount = (line = '') =>
  line
    .trim()
    .replace(/^\||(?<!\\)\|$/g, '')
    .split(/(?<!\\)\|/).length

export function renderMarkdown(source: string): string {
  const text = reveal(source.replace(/^\ufeff/, '').replace(/\r\n?/g, '\n'))
  const body = text.replace(FRONTMATTER, '')
  const lines = body.split('\n')
  const markdown = createRenderer(true)
  const tokens = markdown.parse(body, {})
  // A table drops the cells that its header has no column for, and nesting has a depth past which text is lost.
  const dropsCells = tokens.some(
    ({ type, map }) =>
      type === 'table_open' &&
      map &&
      lines.slice(...map).some((line) => cellCount(line) > cellCount(lines[map[0]])),
  )
  if (tokens.some(({ level }) => level > 20)) return `<pre>${markdown.utils.escapeHtml(body)}</pre>`
  return (dropsCells ? createRenderer(false) : markdown).render(body)
}
