// Zod probes for `eval` when its first schema is made, which the content security policy reports as a violation.
import { config } from 'zod';

config({ jitless: true });
