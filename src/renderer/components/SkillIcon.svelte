<script lang="ts">
  const { emoji, size = 20 }: { emoji?: string; size?: number } = $props()

  // The field is free text, and only its first emoji is drawn. `\p{RGI_Emoji}` takes 25 ms to compile.
  const EMOJI = /^(\p{RI}{2}|[#*\d]\ufe0f?\u20e3|\p{ExtPict}(\p{EMod}|\ufe0f|\u200d\p{ExtPict}){0,8})/u
  const first = $derived(emoji && EMOJI.exec(emoji.trim())?.[0])
</script>

<span class="fixed muted" aria-hidden="true" style:width="{size + 4}px" style:font-size="{size - 2}px">
  {#if first}{first}{:else}<svg width={size - 2} height={size - 2}><use href="#icon-skill" /></svg>{/if}
</span>

<style>
  span {
    display: grid;
    place-items: center;
    line-height: 1;
  }
</style>
