/* Lays out shared memory in slots of shared_slot_bytes: a gap, each static variable, a gap, and the dynamic memory.
   Only the kernels are compiled with -fno-weak, so only their static variables are COMMON. */
SECTIONS {
    .shared_slots (NOLOAD) : ALIGN(0x20000) {
        cuimg_shared_memory_begin = .;
        . += 0x20000;
        *(COMMON)
        . = ALIGN(0x20000);
        . += 0x20000;
        cuimg_dynamic_shared_memory = .;
        _ZN5cuimg7kernels14dynamic_memoryE = .;  /* The kernels' name for it. */
        . += 0x20000;
    }
} INSERT AFTER .bss;

ASSERT(ALIGNOF(.bss) < 0x20000, "a shared variable has internal linkage, so the simulator cannot guard it")
