/* The process's memory. */
#pragma once

/* Left alone, glibc gives the memory of each band, tile or sheet back to the system and faults it
 * in again for the next, which takes a fifth of the time. This has it keep up to 32 MB. */
void dye_heap_keep_freed (void);

/* GLib aborts when it gets no memory, thread or descriptor. After this call the process instead
 * says so, drops its unfinished files, and exits with status 1. */
void dye_heap_refuse_when_exhausted (void);

/* Ends the process in that way, for lack of memory. */
_Noreturn void dye_heap_give_up (void);
