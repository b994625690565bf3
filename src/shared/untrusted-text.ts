/**
 * Characters that draw nothing or reorder their neighbours. A joiner or a variation selector is left alone
 * where it builds an emoji or joins letters of a script that needs it.
 */
const HIDDEN =
  /(?![\t\n\r])(?!(?<=\p{Emoji})[\ufe0e\ufe0f])(?!(?<=[\p{Extended_Pictographic}\p{Emoji_Modifier}]\ufe0f?)\u200d\p{Extended_Pictographic})(?!(?<=[\p{sc=Arabic}\p{sc=Devanagari}])[\u200c\u200d])[\p{Cc}\p{Default_Ignorable_Code_Point}\u2028\u2029]/gu

const PLAIN = /^[ -~]*$/

const codePoint = (character: string) =>
  `‹U+${(character.codePointAt(0) ?? 0).toString(16).toUpperCase().padStart(4, '0')}›`

/** Spells out hidden characters, so that the user sees what the model reads and a terminal obeys none of them. */
export const reveal = (text: string) => text.replace(HIDDEN, codePoint)

export const hasHiddenCharacters = (text: string) => text.replace(/^\ufeff/, '').search(HIDDEN) >= 0

export const oneLine = (text: string) =>
  PLAIN.test(text) ? text : reveal(text).replace(/\s*[\t\n\r]\s*/g, ' ')

export function clip(text: string, length: number): string {
  return text.length <= length ? text : `${text.slice(0, length - 1).replace(/[\ud800-\udbff]$/, '')}…`
}

export function webAddress(text: string | undefined): string | undefined {
  if (!text || !URL.canParse(text)) return undefined
  const url = new URL(text)
  return url.protocol === 'https:' || url.protocol === 'http:' ? url.href : undefined
}
