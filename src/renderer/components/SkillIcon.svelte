<script lang="ts">
  import FileText from '@lucide/svelte/icons/file-text'

  const { emoji, size = 20 }: { emoji?: string; size?: number } = $props()

  // The field is free text, and only its first emoji is drawn.
  const first = $derived(emoji && /^\p{RGI_Emoji}|^\p{Extended_Pictographic}/v.exec(emoji.trim())?.[0])
</script>

<span class="fixed muted" aria-hidden="true" style:width="{size + 4}px" style:font-size="{size - 2}px">
  {#if first}{first}{:else}<FileText size={size - 2} strokeWidth={1.6} />{/if}
</span>

<style>
  span {
    display: grid;
    place-items: center;
    line-height: 1;
  }
</style>
