/* Tuning the C library's heap. */
#pragma once

/* Left alone, glibc gives the memory of each band, tile or sheet back to the system and faults it
 * in again for the next, which takes a fifth of the time. This has it keep up to 32 MB. */
void dye_heap_keep_freed (void);
