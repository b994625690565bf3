<script lang="ts">
  import type { Message } from '../../shared/words/message'
  import { app } from '../state/app.svelte'

  const { message }: { message: Message } = $props()
</script>

{#each app.words.spans(message) as { text, code }, index (index)}{#if code}<code>
      {text}
    </code>{:else}{text}{/if}{/each}
