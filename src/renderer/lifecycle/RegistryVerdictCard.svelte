<script lang="ts">
  import type { RegistryVerdict } from '../../shared/lifecycle'
  import type { Message } from '../../shared/words/message'
  import Callouts from '../components/Callouts.svelte'

  const { verdict }: { verdict: RegistryVerdict } = $props()
  const { passed, decision, reasons } = $derived(verdict)
  const headline = $derived<Message>(
    decision === '?'
      ? { kind: 'verify.unknown' }
      : { kind: passed ? 'verify.passed' : 'verify.failed', decision },
  )
</script>

<Callouts
  messages={[headline, ...reasons.map((text): Message => ({ kind: 'as-given', text }))]}
  tone={passed ? 'quiet' : 'bad'}
/>
